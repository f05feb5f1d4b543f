// What outlasts G1: the contracts on the run's branch, and each task's commits after a rebase.
import { contractsOf } from '#shared/contract';
import type { Flow } from '../../runs/flow.ts';
import type { Added } from '../../runs/memory/actions.ts';
import { perform } from '../../runs/perform.ts';
import { allTasks, type PlannedRun } from '../context.ts';

export function keepContracts(flow: Flow, run: PlannedRun, folder: string, onto: string): Added {
  const contracts = contractsOf(run.plan);
  const hasWork = allTasks(run).some(({ status }) => status === 'done');
  if (contracts.surfaces.length === 0 || !hasWork) return { commit: onto, notes: [] };
  return perform(flow, 'commitContracts', { onto, folder, contracts, design: run.progress.design });
}

/** A task whose work the new base already has keeps the commits that it had. */
export function followRebase(flow: Flow, { run, progress }: PlannedRun): void {
  const rebased = Map.groupBy(
    perform(flow, 'listTaskCommits', { from: run.base, to: progress.tip }),
    ({ task }) => task,
  );
  for (const wave of progress.waves) {
    wave.tasks = wave.tasks.map((state) => ({
      ...state,
      commits: rebased.get(state.task.id)?.map(({ commit }) => commit) ?? state.commits,
    }));
  }
}
