// The lanes in which the engine checks and measures. Each commit has one to itself, with its own home, temp folder
// and caches, so nothing that one lane's code leaves behind can reach another's figures or the base's.
import type { Check, Settings } from '#shared/config';
import type { LabCheck } from '#shared/lab';
import type { Tolerated } from '#shared/progress';
import { headline } from '#shared/text';
import { type CheckSite, type Ran, runChecksAt, runEveryCheck } from '../runs/checks.ts';
import type { Flow } from '../runs/flow.ts';
import { perform, type WayOut } from '../runs/perform.ts';
import { type LabRun, lanesOf, type Trial } from './context.ts';

export const BASE_LANE = 'base';

/** The checks also build what the metric runs. */
export function prepareBase(flow: Flow, { run, input }: LabRun, gate: string): Ran[] {
  const site: CheckSite = { lane: BASE_LANE, gate, commit: run.base, keepsEdits: input.metric !== null };
  return withoutLosingBuild(() => {
    perform(flow, 'lane', { name: BASE_LANE, title: 'Base', engineOnly: true, at: run.base });
    return runEveryCheck(flow, site, checksOf(run.settings));
  });
}

export function prepareTrial(flow: Flow, trial: Trial, gate: string, tolerated: Tolerated, wayOut?: WayOut): Ran[] {
  const { lab, unit } = trial;
  const lane = lanesOf(trial.name).gate;
  const commit = unit.commit ?? lab.run.base;
  const site: CheckSite = {
    lane,
    gate,
    commit,
    task: unit.id,
    setupIsProven: true,
    keepsEdits: lab.input.metric !== null,
    wayOut,
  };
  const title = `Checks of ${headline(unit.id)}`;
  return withoutLosingBuild(() => {
    perform(flow, 'lane', { name: lane, title, task: unit.id, engineOnly: true, at: commit }, wayOut);
    return runChecksAt(flow, site, checksOf(lab.run.settings), tolerated);
  });
}

export function toLabChecks(ran: Ran[]): LabCheck[] {
  return ran.map(({ check: { name }, result: { outcome, detail, terminal } }) => ({ name, outcome, detail, terminal }));
}

/** A stop releases every lane. The checks then start over, because a later one may need what an earlier one built. */
function withoutLosingBuild(check: () => Ran[]): Ran[] {
  for (;;) {
    const ran = check();
    if (!ran.slice(1).some(({ result }) => result.laneWasRebuilt)) return ran;
  }
}

/** A lane is set up by its first check, so a project with none gets one that does nothing else. */
function checksOf({ checks, setup, copy, services }: Settings): Check[] {
  const needsSetup = setup !== null || services !== null || copy.length > 0;
  return checks.length === 0 && needsSetup ? [{ name: 'setup', run: 'true' }] : checks;
}
