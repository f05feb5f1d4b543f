import type { driftInputs } from '#shared/api/drift';
import { describeDrift } from '#shared/drift';
import { UserError } from '#shared/errors';
import type { DirectInput } from '../../direct/context.ts';
import { isCheckedOut } from '../../git/worktree.ts';
import type { PlanInput } from '../../plan/revision.ts';
import type { ActiveRun } from '../../runs/active-run.ts';
import { refreshDrift } from '../../runs/drift.ts';
import { listKept } from '../../runs/publish/branch.ts';
import type { UpdateRequest } from '../../runs/update.ts';
import { findDrift } from '../../store/drifts.ts';
import { getRun, listRuns } from '../../store/runs.ts';
import type { HandlerContext, Handlers } from './context.ts';
import { workerOf } from './review.ts';
import { after, userName } from './runs.ts';

// Any other run is looked at when it is shown.
const LATEST_RUNS = 20;

export const driftHandlers: Handlers<keyof typeof driftInputs> = {
  refreshDrift: (context, { run, fetch }) => refresh(context, run, fetch),

  updateRun: async (context, { run: id }) => {
    const { project, runner } = context;
    requireUpdatable(runner.inspect(id));
    await refresh(context, id, true);
    const { run } = runner.inspect(id);
    const drift = findDrift(project.store, id);
    if (!drift) {
      throw new UserError('bad_input', `Run ${id} started from ${run.baseName}, which is not a branch to follow.`);
    }
    if (drift.isMerged || drift.behind === 0) {
      throw new UserError('bad_input', `There is nothing to update: ${describeDrift(drift)}.`);
    }
    if (drift.tip !== run.branchTip) {
      throw new UserError(
        'bad_input',
        `${run.branch} has commits of yours. Rebase it yourself: git rebase ${drift.name}`,
      );
    }
    if (await isCheckedOut(project.paths.root, run.branch)) {
      throw new UserError(
        'bad_input',
        `${run.branch} is checked out, so it cannot be moved. Switch to another branch.`,
      );
    }

    const [who, worker] = await Promise.all([userName(context), workerOf(context, run)]);
    const updating = runner.attend(id, (active) => {
      requireUpdatable(active);
      const subject = `Update onto ${drift.name}`;
      runner.recordUserDecision(id, { gate: 'run', subject, option: 'update', who, why: `${describeDrift(drift)}.` });
      const request = { from: active.run.base, onto: drift.target, name: drift.name, worker };
      return { input: withUpdate(active, request), status: 'running' };
    });
    return after(context, id, updating);
  },
};

async function refresh({ project, runner, announce }: HandlerContext, id?: string, fetch?: boolean): Promise<void> {
  const runs = id === undefined ? listRuns(project.store).slice(0, LATEST_RUNS) : [getRun(project.store, id)];
  // A pull request has a base of its own, which babysitting follows.
  const own = runs.filter(({ kind, visit }) => ['plan', 'lab', 'direct'].includes(kind) && !visit);
  const keptOf = (lab: string): string[] => listKept(runner.inspect(lab).progress).map(({ checked }) => checked);
  const followed = own.map((run) => ({ ...run, kept: run.kind === 'lab' ? keptOf(run.id) : [] }));
  for (const changed of await refreshDrift(project, followed, fetch)) announce(changed);
}

function requireUpdatable({ run }: ActiveRun): void {
  if (run.kind !== 'plan' && run.kind !== 'direct') {
    throw new UserError('bad_input', `A ${run.kind} run has no branch of its own to update.`);
  }
  if ((run.status !== 'done' && run.status !== 'partial') || !run.branchTip || run.branchTip === run.base) {
    throw new UserError('bad_input', `Run ${run.id} has no finished work to update. Let it end first.`);
  }
}

function withUpdate({ run }: ActiveRun, request: UpdateRequest): PlanInput | DirectInput {
  if (run.kind === 'direct') {
    const input = run.input as DirectInput;
    return { ...input, requests: [...input.requests, request] };
  }
  const { revision, ...input } = run.input as PlanInput;
  const updates = [...(revision.updates ?? []), { ...request, afterRequests: revision.requests.length }];
  return { ...input, revision: { ...revision, updates } };
}
