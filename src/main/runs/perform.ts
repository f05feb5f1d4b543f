// The steps that every kind of run is spelled with. Whatever blocks one of them becomes a dossier.
import type { Assignment } from '#shared/config';
import { type Answer, type Dossier, type DossierOption, STOP } from '#shared/dossier';
import { errorMessage } from '#shared/errors';
import { type WorkResult, workSchema } from '#shared/job-results';
import { count } from '#shared/text';
import type { Blocker, StepOutcome } from '../store/schema.ts';
import type { Checked } from '../support/typed-file.ts';
import type { ActionType, Job, JobResult, RequestOf, ResultOf } from './actions.ts';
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
  /** Called once the user has chosen to try again. */
  onRetry?: () => void;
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
    wayOut?.onRetry?.();
  }
}

/** Runs a job that must give a `result.json`. With none that is valid, it is blocked. */
export function attemptResult<Value>(
  flow: Flow,
  job: Job,
  check: (json: unknown) => Checked<Value>,
): StepOutcome<{ value: Value; terminal: string; by: Assignment }> {
  const outcome = bounceUntilValid(job, {
    run: (turn) => flow.attempt('job', turn),
    check: ({ output, cutShort }) => {
      const json = parseResult(output);
      if (cutShort) return { ok: false, problems: [cutShort.detail] };
      return json.ok ? check(json.value) : json;
    },
    sendBack: (problems, { output }) =>
      renderPrompt('invalid-result', { job: job.prompt() }, { problems, result: output ?? '' }),
  });
  if (!outcome.ok) return outcome;
  const { checked, terminal, tries, by } = outcome.result;
  if (checked.ok) return { ok: true, result: { value: checked.value, terminal, by } };
  const title = `${by.agent} gave no usable result for its ${job.job} job in ${count(tries, 'try', 'tries')}`;
  const unblock = 'Read its terminal to see why. If this agent cannot do the job, give the role to another.';
  return { ok: false, blocker: { title, unblock, output: checked.problems.join('\n'), terminal } };
}

interface Bouncing<Value> {
  run: (job: Job) => StepOutcome<JobResult>;
  check: (result: JobResult) => Checked<Value>;
  /** The prompt that asks for a correction. */
  sendBack: (problems: string, result: JobResult) => string;
}

/** A missing or invalid result goes back to the agent with the errors, a few times, unless it was cut short. */
export function bounceUntilValid<Value>(
  job: Job,
  { run, check, sendBack }: Bouncing<Value>,
): StepOutcome<{ checked: Checked<Value>; terminal: string; tries: number; by: Assignment }> {
  let turn = job;
  for (let tries = 1; ; tries++) {
    const outcome = run(turn);
    if (!outcome.ok) return outcome;
    const { result } = outcome;
    const checked = check(result);
    if (checked.ok || result.cutShort || tries > MAX_RESULT_BOUNCES) {
      return { ok: true, result: { checked, terminal: result.terminal, tries, by: result.standIn ?? job.assignment } };
    }
    turn = { ...job, fresh: false, prompt: () => sendBack(checked.problems.join('\n'), result) };
  }
}

/** A worker's result is optional, and proves nothing. */
export function parseWorkResult(output: string | null): WorkResult | undefined {
  const json = parseResult(output);
  return json.ok ? workSchema.safeParse(json.value).data : undefined;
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
