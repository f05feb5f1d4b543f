// The stops of a task that failed: G2 under manual autonomy, G3, and a lane that the user has taken over.
import { type Dossier, type DossierOption, type Evidence, STOP } from '#shared/dossier';
import type { Verdict } from '#shared/job-results';
import { riskOf } from '#shared/plan';
import { count } from '#shared/text';
import type { Advice } from '../adviser.ts';
import { claimedCauses } from '../loop.ts';
import { MAX_REPAIRS } from '../../runs/worker.ts';
import type { Failure, Work } from '../work.ts';
import { REVISE, skipOption } from './options.ts';

const TAKE_OVER: DossierOption = {
  id: 'takeover',
  label: 'Take over the terminal',
  effect: 'The lane is yours until you hand it back. Your work is then checked like an agent’s.',
};

const OVERRULE: DossierOption = {
  id: 'overrule',
  label: 'Overrule the reviewer',
  effect: 'The checks passed, so the work lands as it is. The report says that you overruled.',
  note: 'optional',
};

/** A failed check is never passed over, so an adviser that finds the work right is saying that the plan is wrong. */
const OPTION_FOR: Record<Verdict['verdict'], string> = {
  fix: 'retry',
  defer: 'skip',
  escalate: 'takeover',
  pass: 'revise',
};

export function failedGateDossier(work: Work, failure: Failure): Dossier {
  const retry = { id: 'retry', label: 'Send it back for repair', effect: `${count(work.allowance, 'repair')} left.` };
  return {
    ...about(work, failure, retry),
    gate: 'G2',
    title: `Task ${work.state.task.id} failed its gate`,
    why: 'Under manual autonomy, you decide before each repair.',
    recommended: 'retry',
    confidence: 'medium',
    rationale: 'The agent has not seen this failure yet. It gets the output, in the same conversation.',
  };
}

export function exhaustedDossier(work: Work, failure: Failure, advice: Advice | null, reason: string): Dossier {
  const effect = `The agent gets your note and the adviser’s, and up to ${MAX_REPAIRS} more repairs.`;
  const overrules = advice?.verdict === 'pass' && failure.source === 'review';
  return {
    ...about(work, failure, { id: 'retry', label: 'Retry with a note', effect }),
    gate: 'G3',
    title: `Task ${work.state.task.id} still fails after ${count(work.state.repairs, 'repair')}`,
    why: `Its repairs are used up. ${reason}`,
    recommended: overrules ? OVERRULE.id : OPTION_FOR[advice?.verdict ?? 'escalate'],
    confidence: advice?.confidence ?? 'low',
    rationale: advice
      ? `${[advice.rationale, advice.fix_instruction].filter(Boolean).join(' ')} — ${advice.by}`
      : 'The adviser gave no verdict, and the agent could not fix it alone. Look at it yourself.',
  };
}

export function takenOverDossier({ run, state: { task }, lane }: Work, failure: Failure, path: string): Dossier {
  return {
    form: 'blocked',
    gate: 'blocked',
    reason: 'missing_input',
    title: `You have the lane of task ${task.id}`,
    why: 'You took it over, so no agent is sent there until you hand it back.',
    unblock: `Work in its terminal (\`espalier attach ${run.run.id} ${lane}\`) or open ${path} in your editor. There is no need to commit.`,
    verified: [{ text: failure.summary, passed: false, terminal: failure.terminal }],
    task: task.id,
    lane,
    options: [
      {
        id: 'handback',
        label: 'Hand it back',
        effect: 'Espalier commits what is in the lane and verifies it. It costs no repair.',
      },
      skipOption(run, task),
      STOP,
    ],
  };
}

type Recommendation = Extract<Dossier, { form: 'recommendation' }>;

function about(
  work: Work,
  failure: Failure,
  retry: DossierOption,
): Pick<Recommendation, 'form' | 'verified' | 'risks' | 'output' | 'task' | 'lane' | 'options'> {
  const { run, lane, state } = work;
  const critical = run.plan.criteria.filter(({ id, risk }) => risk === 'critical' && state.task.criteria.includes(id));
  const isCritical = riskOf(state.task, run.plan) === 'critical';
  return {
    form: 'recommendation',
    verified: evidence(work, failure),
    risks: [
      ...critical.map(({ id, text }) => `${id} is critical: ${text}`),
      ...(isCritical && critical.length === 0 ? ['The task is critical'] : []),
      ...claimedCauses(work.state.analysis, work.signatures),
    ],
    output: failure.output || undefined,
    task: state.task.id,
    lane,
    options: [
      { ...retry, note: 'optional' },
      ...(failure.source === 'review' ? [OVERRULE] : []),
      TAKE_OVER,
      skipOption(run, state.task),
      REVISE,
      STOP,
    ],
  };
}

/** A failure that came back unchanged is listed once, with its latest log. */
function evidence({ history }: Work, failure: Failure): Evidence[] {
  const repeats = Map.groupBy(history, ({ text }) => text);
  const held = {
    verify: 'Its changes are inside its scope',
    gate: 'Its verify command passes in its own lane',
    review: 'Every check passes',
  };
  return [
    { text: held[failure.source], passed: true },
    ...[...repeats].map(([text, same]) => ({
      text: same.length > 1 ? `${text} (${same.length} times)` : text,
      passed: false,
      terminal: same.at(-1)?.terminal,
    })),
  ];
}
