import type { Plan, Task } from '#shared/plan';
import type { PlanProgress, TaskProgress, WaveProgress } from '#shared/progress';
import { floorKind } from '../guard/floor-paths.ts';
import { GATE_LANE } from '../runs/checks.ts';
import type { Flow } from '../runs/flow.ts';
import type { RunState } from '../runs/kind.ts';
import { perform } from '../runs/perform.ts';
import { type PlanInput, revised, type RevisionRequest } from './revision.ts';

export const LEAD_LANE = { name: 'lead', title: 'Lead' };
export const REVIEW_LANE = { name: 'review', title: 'Reviewer' };
export const SHARED_LANES: string[] = [GATE_LANE.name, LEAD_LANE.name, REVIEW_LANE.name];

/** One replay of a plan run. `progress` is filled in on the way, and is what the window shows. */
export interface PlanRun extends RunState<PlanInput> {
  progress: PlanProgress;
}

/** A run that has its plan. */
export interface PlannedRun extends PlanRun {
  plan: Plan;
}

export function newWave(number: number, tasks: Task[]): WaveProgress {
  return {
    number,
    name: `Wave ${number}`,
    status: 'pending',
    tasks: tasks.map(newTask),
    tip: null,
    checkedAtTip: [],
    tolerated: {},
  };
}

function newTask(task: Task): TaskProgress {
  return {
    task,
    status: 'pending',
    activity: '',
    lane: null,
    repairs: 0,
    commits: [],
    attempt: null,
    added: 0,
    removed: 0,
    widened: [],
    summary: null,
  };
}

export function allTasks({ progress }: PlanRun): TaskProgress[] {
  return progress.waves.flatMap(({ tasks }) => tasks);
}

/** For a task that the engine adds: what the finished tasks were allowed to change, and these other `files`. */
export function finishedScope(run: PlanRun, files: string[] = []): string[] {
  const done = allTasks(run).filter(({ status }) => status === 'done');
  const named = [...done.flatMap(({ widened }) => widened.map(({ path }) => path)), ...files];
  // In a scope, a wildcard would let in other files, and a file on the human floor would count as approved.
  const plain = named.filter((path) => !/[*?{]/.test(path) && floorKind(path) === null);
  return [...new Set([...done.flatMap(({ task }) => task.scope), ...plain])];
}

/** Leaves this revision for the next. Every step that is under way is cancelled. */
export function revise(flow: Flow, run: PlanRun, request: RevisionRequest): never {
  perform(flow, 'amend', { input: revised(run.input, run.progress, request) });
  return flow.suspend();
}
