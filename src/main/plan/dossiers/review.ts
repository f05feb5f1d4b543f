// The stops about a whole Wave or the whole run.
import { type Dossier, type DossierOption, type Evidence, STOP } from '#shared/dossier';
import type { Advice } from '../adviser.ts';
import type { Failure } from '../work.ts';
import { REVISE } from './options.ts';

const CHECKS_HELD: Evidence = { text: 'No verify command or check found a new failure', passed: true };

const SEND_BACK: DossierOption = {
  id: 'retry',
  label: 'Send it back for repair',
  effect: 'The agents get the reviewer’s finding and your note.',
  note: 'optional',
};

const ACCEPT: DossierOption = {
  id: 'accept',
  label: 'Accept the work',
  effect: 'It lands as it is. The report says that you accepted it.',
  note: 'optional',
};

export function escalationDossier(gate: string, advice: Advice, why: string): Dossier {
  const passed = advice.verdict === 'pass' && advice.confidence !== 'low';
  const work = gate === 'Final' ? 'the finished work' : gate;
  return {
    form: 'recommendation',
    gate: 'G3',
    title: passed ? `Critical work needs your review: ${work}` : `The reviewer wants you to look at ${work}`,
    why,
    verified: [CHECKS_HELD, { text: `${advice.by} says ${advice.verdict}`, passed, terminal: advice.terminal }],
    risks: [],
    recommended: advice.verdict === 'pass' ? 'accept' : 'retry',
    confidence: advice.confidence,
    rationale: advice.rationale,
    options: [...(passed ? [ACCEPT, SEND_BACK] : [SEND_BACK, ACCEPT]), REVISE, STOP],
  };
}

export function acceptanceDossier(advice: Advice): Dossier {
  return {
    form: 'recommendation',
    gate: 'G4',
    title: 'Accept the finished work?',
    why: 'Under manual autonomy, the final review is yours too.',
    verified: [
      CHECKS_HELD,
      { text: `${advice.by} says ${advice.verdict}`, passed: advice.verdict === 'pass', terminal: advice.terminal },
    ],
    risks: [],
    recommended: 'accept',
    confidence: advice.confidence,
    rationale: advice.rationale,
    options: [
      { id: 'accept', label: 'Accept and finish', effect: 'Ends the run. Its branch is yours to merge.' },
      { ...REVISE, note: 'required' },
      STOP,
    ],
  };
}

export function finalFailureDossier(failure: Failure, exhausted: boolean, causes: string[]): Dossier {
  return {
    form: 'recommendation',
    gate: exhausted ? 'G3' : 'G4',
    title: exhausted ? 'The final gate still fails after two rounds of fixes' : 'The final gate failed',
    why: exhausted ? 'Its rounds of fixes are used up.' : 'Under manual autonomy, you decide before each fix.',
    verified: [
      { text: 'Each Wave passed its own gate', passed: true },
      { text: failure.summary, passed: false, terminal: failure.terminal },
    ],
    risks: causes,
    recommended: exhausted ? 'revise' : 'retry',
    confidence: 'medium',
    rationale: exhausted
      ? 'A fault that survives two fixes is more likely in the plan than in one edit.'
      : 'No agent has seen this failure yet.',
    output: failure.output || undefined,
    options: [
      {
        id: 'retry',
        label: 'Have it fixed',
        effect: 'Adds a Wave with one task that gets the failure and your note.',
        note: 'optional',
      },
      REVISE,
      { id: 'finish', label: 'Finish as it is', effect: 'The run ends partial, and the report names the failure.' },
      STOP,
    ],
  };
}
