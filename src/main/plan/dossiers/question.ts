import { type Dossier, STOP } from '#shared/dossier';
import type { Question } from '#shared/job-results';
import { count } from '#shared/text';

export function questionDossier(questions: Question[]): Dossier {
  const lines = questions.map(
    ({ question, recommended }, index) =>
      `${index + 1}. ${question}${recommended ? `\n   Recommended: ${recommended}` : ''}`,
  );
  return {
    form: 'blocked',
    gate: 'question',
    reason: 'missing_input',
    title: `The lead has ${count(questions.length, 'question')} before it can plan`,
    why: 'The repository does not hold the answer, and the plan depends on it.',
    unblock: 'Answer in a note, or let the lead use its own judgement. You still approve the plan.',
    output: lines.join('\n'),
    verified: [],
    options: [
      { id: 'answer', label: 'Answer', effect: 'The lead plans with your answer.', note: 'required' },
      { id: 'assume', label: 'Let the lead decide', effect: 'It plans on its recommended answers.' },
      STOP,
    ],
  };
}
