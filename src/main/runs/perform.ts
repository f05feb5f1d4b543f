// The steps that every kind of run is spelled with. Whatever blocks one of them becomes a dossier.
import { type Answer, type Dossier, type DossierOption, STOP } from '#shared/dossier';
import { errorMessage } from '#shared/errors';
import type { Blocker, StepOutcome } from '../store/schema.ts';
import type { Checked } from '../support/typed-file.ts';
import type { ActionType, Job, RequestOf, ResultOf } from './actions.ts';
import type { Flow } from './flow.ts';
import { renderPrompt } from './prompts.ts';

const MAX_RESULT_BOUNCES = 2;

const RETRY: DossierOption = { id: 'retry', label: 'Try again', effect: 'Repeats this step. It costs no repair.' };

/** A way past a blocked step besides trying again. */
export interface WayOut {
  option: DossierOption;
  take: () => never;
  task: string;
  lane: string;
  /** Called while the dossier is open. */
  onBlocked: (title: string) => void;
}

export function ask(flow: Flow, dossier: Dossier): Answer {
  const outcome = flow.attempt('dossier', { dossier });
  if (!outcome.ok) throw new Error(`A dossier could not be opened. ${outcome.blocker.output}`);
  return outcome.result;
}

export function perform<Type extends ActionType>(
  flow: Flow,
  type: Type,
  request: RequestOf<Type>,
  wayOut?: WayOut,
): ResultOf<Type> {
  return insist(flow, () => flow.attempt(type, request), wayOut);
}

/** Repeats an attempt for as long as it is blocked and the user says to try again. */
export function insist<Result>(flow: Flow, attempt: () => StepOutcome<Result>, wayOut?: WayOut): Result {
  for (;;) {
    const outcome = attempt();
    if (outcome.ok) return outcome.result;
    wayOut?.onBlocked(outcome.blocker.title);
    const { option } = ask(flow, blockedDossier(outcome.blocker, wayOut));
    if (option === wayOut?.option.id) wayOut.take();
  }
}

/** Runs a job that must give a result. A missing or invalid one goes back to the agent with the errors. */
export function attemptResult<Value>(
  flow: Flow,
  job: Job,
  check: (json: unknown) => Checked<Value>,
): StepOutcome<{ value: Value; terminal: string }> {
  let turn = job;
  for (let bounces = 0; ; bounces++) {
    const outcome = flow.attempt('job', turn);
    if (!outcome.ok) return outcome;
    const { output, terminal } = outcome.result;
    const json = parseResult(output);
    const checked = json.ok ? check(json.value) : json;
    if (checked.ok) return { ok: true, result: { value: checked.value, terminal } };

    const problems = checked.problems.join('\n');
    if (bounces === MAX_RESULT_BOUNCES) {
      const title = `${job.assignment.agent} gave no usable result for its ${job.job} job in ${bounces + 1} tries`;
      const unblock = 'Read its terminal to see why. If this agent cannot do the job, give the role to another.';
      return { ok: false, blocker: { title, unblock, output: problems, terminal } };
    }
    const prompt = (): string =>
      renderPrompt('invalid-result', { job: job.prompt() }, { problems, result: output ?? '' });
    turn = { ...job, fresh: false, prompt };
  }
}

export function parseResult(output: string | null): Checked<unknown> {
  if (output === null) return { ok: false, problems: ['There is no result.json in the outbox, or it is over 2 MB.'] };
  try {
    return { ok: true, value: JSON.parse(output) };
  } catch (error) {
    return { ok: false, problems: [`result.json is not valid JSON: ${errorMessage(error)}`] };
  }
}

function blockedDossier({ title, unblock, output, terminal }: Blocker, wayOut: WayOut | undefined): Dossier {
  return {
    form: 'blocked',
    gate: 'blocked',
    reason: 'missing_capability',
    title,
    why: 'This says nothing about the quality of the work, so there is nothing to recommend and no repair was spent.',
    unblock,
    output,
    verified: terminal ? [{ text: title, passed: false, terminal }] : [],
    task: wayOut?.task,
    lane: wayOut?.lane,
    options: [RETRY, ...(wayOut ? [wayOut.option] : []), STOP],
  };
}
