import type { Evidence } from '#shared/dossier';
import type { WorkResult } from '#shared/job-results';
import type { TaskProgress, TaskStatus } from '#shared/progress';
import type { FileChange } from '#shared/run';
import type { ActionType, CheckResult, RequestOf, ResultOf } from '../runs/actions.ts';
import type { Flow } from '../runs/flow.ts';
import { perform } from '../runs/perform.ts';
import { digest } from '../support/paths.ts';
import { MAX_REPAIRS } from '../runs/worker.ts';
import type { PlannedRun } from './context.ts';
import { skipOption } from './dossiers/options.ts';

/** A task while its Wave is under way. */
export interface Work {
  flow: Flow;
  run: PlannedRun;
  state: TaskProgress;
  lane: string;
  /** The commit that its lane was last opened at. Its next commit goes on top. */
  start: string;
  /** What its latest commit changes. */
  files: FileChange[];
  /** Repairs left before G3. */
  allowance: number;
  /** What the worker said of files outside its scope. */
  justifications: NonNullable<WorkResult['outside_scope']>;
  /** The `content` of each floor edit that the user has allowed. */
  approvedEdits: string[];
  /** Every failure so far, for the dossier. */
  history: Evidence[];
  /** Of those failures. */
  signatures: string[];
}

/** Something that is the work's own fault, and so may cost a repair. */
export interface Failure {
  source: 'verify' | 'gate' | 'review';
  /** One sentence. */
  summary: string;
  output: string;
  terminal: string;
  /** Of a check: the same when its failure has come back. */
  signature?: string;
}

/** Unwinds a task's branch from wherever it was skipped. */
export class Skipped extends Error {}

export function newWork(flow: Flow, run: PlannedRun, state: TaskProgress): Work {
  const lane = `${state.task.id}-r${run.input.revision.number}`;
  return {
    flow: flow.within(`task-${state.task.id}`),
    run,
    state,
    lane,
    start: run.progress.tip,
    files: [],
    allowance: MAX_REPAIRS,
    justifications: [],
    approvedEdits: [],
    history: [],
    signatures: [],
  };
}

export function checkFailure(source: Failure['source'], command: string, result: CheckResult): Failure {
  const where = source === 'gate' ? 'On the combined work in a clean lane, ' : '';
  return {
    source,
    summary: `${where}\`${command}\` ${result.detail}`,
    output: result.output,
    terminal: result.terminal,
    signature: digest(`${command}\n${gistOf(result)}`),
  };
}

/** The failing tests. Where none is named, the output without its times, counts and hashes. */
function gistOf({ failures, output }: CheckResult): string {
  if (failures.length > 0) return failures.toSorted().join('\n');
  return output.replaceAll(/\w+/g, (word) => (/\d/.test(word) ? '#' : word));
}

export function show({ state }: Work, status: TaskStatus, activity: string): void {
  state.status = status;
  state.activity = activity;
}

export function skip(why: string): never {
  throw new Skipped(why);
}

/** Like `perform`, but when the step is blocked the user may also skip the task. */
export function performFor<Type extends ActionType>(work: Work, type: Type, request: RequestOf<Type>): ResultOf<Type> {
  return perform(work.flow, type, request, {
    option: skipOption(work.run, work.state.task),
    task: work.state.task.id,
    lane: work.lane,
    onBlocked: (title) => {
      work.state.activity = title;
    },
    take: () => skip(`Skipped by you: ${work.state.activity}`),
  });
}
