// From each criterion to its tasks, their commits, and the check that passed on the run's latest work.
import type { Criterion } from './plan.ts';
import type { PlanProgress, TaskProgress } from './progress.ts';
import type { GateEntry } from './run.ts';

/**
 * `verified`: its tasks are done, and their verify commands pass on the latest work. `unverified`: they are done,
 * but one has not passed there. `unfinished`: a task is not done. `uncovered`: no task names it.
 */
export const TRACE_STATUSES = ['verified', 'unverified', 'unfinished', 'uncovered'] as const;

export interface Trace {
  criterion: Criterion;
  status: (typeof TRACE_STATUSES)[number];
  tasks: { state: TaskProgress; check: GateEntry | null }[];
}

export function traceCriteria({ plan, waves }: PlanProgress, gates: GateEntry[]): Trace[] {
  const work = waves.findLast(({ tasks }) => tasks.some(({ status }) => status === 'done'))?.tip;
  // A project's check is no task's. It may have the same command, and run it in another folder.
  const verifies = gates.filter(({ commit, task }) => commit === work && task !== null);
  // Tasks that share a verify command share its one run, and the latest run of a command stands.
  const latest = new Map(verifies.map((entry) => [entry.command, entry]));
  const covering = Map.groupBy(
    waves.flatMap(({ tasks }) =>
      tasks.flatMap((state) => [...new Set(state.task.criteria)].map((id) => ({ id, state }))),
    ),
    ({ id }) => id,
  );
  return (plan?.criteria ?? []).map((criterion) => {
    const tasks = (covering.get(criterion.id) ?? []).map(({ state }) => {
      const entry = state.status === 'done' ? latest.get(state.task.verify) : undefined;
      return { state, check: entry?.outcome === 'passed' || entry?.outcome === 'flaky' ? entry : null };
    });
    return { criterion, status: statusOf(tasks), tasks };
  });
}

function statusOf(tasks: Trace['tasks']): Trace['status'] {
  if (tasks.length === 0) return 'uncovered';
  if (tasks.some(({ state }) => state.status !== 'done')) return 'unfinished';
  return tasks.every(({ check }) => check) ? 'verified' : 'unverified';
}
