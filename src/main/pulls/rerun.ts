import { shortSha, someOf } from '#shared/text';
import type { Flow } from '../runs/flow.ts';
import { perform } from '../runs/perform.ts';
import { ENGINE, type PullRun, type Round } from './cycle.ts';
import type { Failure } from './sight.ts';

export function rerun(flow: Flow, run: PullRun, failures: Failure[]): Round {
  const { cycle } = run;
  run.activity = 'Rerunning what did not finish';
  const workflowRuns = new Set(failures.flatMap(({ workflowRun }) => workflowRun ?? []));
  const started = new Set(
    [...workflowRuns].filter((workflowRun) => perform(flow, 'rerunWorkflow', { commit: cycle.head, workflowRun })),
  );
  const again = failures.filter(({ workflowRun }) => workflowRun !== null && started.has(workflowRun));
  const did = `reran ${someOf(again.map(({ name }) => name))} (${shortSha(cycle.head)})`;
  return {
    changes: {
      tried: [...cycle.tried, 'rerun'],
      rerunning: again.map(({ id }) => id),
      isOverdue: false,
      isCurrent: false,
    },
    events: again.length > 0 ? [{ who: ENGINE, did }] : [],
  };
}
