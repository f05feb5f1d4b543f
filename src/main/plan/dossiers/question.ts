import { type Dossier, type DossierOption, STOP } from '#shared/dossier';
import type { Question } from '#shared/job-results';
import { count } from '#shared/text';

const RECOMMENDED: DossierOption = {
  id: 'recommended',
  label: 'Take the recommended answers',
  effect: 'The lead goes on with them, and may ask more.',
};

const ASSUME: DossierOption = {
  id: 'assume',
  label: 'Just build it',
  effect: 'Ends the interview. The lead plans on its recommended answers.',
  note: 'optional',
};

export function questionDossier(questions: Question[], turn: number, turns: number): Dossier {
  const lines = questions.map(
    ({ question, recommended }, index) => `${index + 1}. ${question}${recommended ? `\n   → ${recommended}` : ''}`,
  );
  return {
    form: 'blocked',
    gate: 'question',
    reason: 'missing_input',
    title: `The lead has ${count(questions.length, 'question')} before it can plan`,
    why: `The repository does not hold the answer, and the plan depends on it. This is turn ${turn} of at most ${turns}.`,
    unblock: 'Answer in a note, or take the recommended answers, marked →. No file changes until the plan passes G1.',
    output: lines.join('\n'),
    verified: [],
    options: [
      { id: 'answer', label: 'Answer', effect: 'The lead plans with your answer.', note: 'required' },
      ...(questions.every(({ recommended }) => recommended) ? [RECOMMENDED] : []),
      ASSUME,
      STOP,
    ],
  };
}
