// The user's Update of a plan run that has ended. The final gate then judges the rebased work.
import type { Flow } from '../runs/flow.ts';
import { update, type Updated } from '../runs/update.ts';
import { verifyChecks } from './checks.ts';
import { allTasks, type PlannedRun } from './context.ts';
import type { Revision } from './revision.ts';

/** Takes the updates that wait at this place off the list, until one succeeds. Null when none waits. */
export function takeUpdate(flow: Flow, run: PlannedRun, waiting: Revision['updates'] = []): Updated | null {
  const { progress } = run;
  const [request] = waiting;
  const last = progress.waves.findLast(({ tasks }) => tasks.some(({ status }) => status === 'done'));
  if (!request || !last || request.afterRequests > progress.requests.answered) return null;
  waiting.shift();

  const done = allTasks(run).filter(({ status }) => status === 'done');
  const checks = [...verifyChecks(done.map(({ task }) => task)), ...run.run.settings.checks];
  const updated = flow.remember('update', (inner) =>
    update(inner, request, {
      run: run.run.id,
      tip: progress.tip,
      gate: { checks, tolerated: progress.tolerated },
      onActivity: (activity) => (progress.headline = activity),
    }),
  );
  if (!updated.commit) return takeUpdate(flow, run, waiting) ?? updated;
  progress.tip = updated.commit;
  Object.assign(last, { tip: updated.commit, isRebased: true, checkedAtTip: checks.map(({ name }) => name) });
  return updated;
}
