// The commands of a gate, run in the gate lane.
import type { Task } from '#shared/plan';
import type { Tolerated } from '#shared/progress';
import { type CheckSite, GATE_LANE, type GateCheck, type Ran, runChecksAt, runEveryCheck } from '../runs/checks.ts';
import type { Flow } from '../runs/flow.ts';
import { perform } from '../runs/perform.ts';
import type { PlannedRun, PlanRun } from './context.ts';
import { profileChecks } from './gates/profiles.ts';

export type { GateCheck, Ran };

/** A task that the engine added to fix a review's finding has no verify command. */
export function verifyChecks(tasks: Task[]): GateCheck[] {
  return tasks
    .filter(({ verify }) => verify)
    .map(({ id, verify }) => ({ name: `verify ${id}`, run: verify, task: id }));
}

/** The project's checks, then those of the tasks' verify profiles. */
export function checksFor({ run: { settings }, plan }: PlannedRun, tasks: Task[]): GateCheck[] {
  return [...settings.checks, ...profileChecks(tasks, plan, settings)];
}

export function checkBase(flow: Flow, { run }: PlanRun): Ran[] {
  if (run.settings.checks.length === 0) return [];
  perform(flow, 'lane', { ...GATE_LANE, at: run.base });
  return runEveryCheck(flow, { lane: GATE_LANE.name, gate: 'Base', commit: run.base }, run.settings.checks);
}

/** Runs checks in order until one fails. The gate lane must be at `commit`. */
export function runChecks(flow: Flow, site: Omit<CheckSite, 'lane'>, checks: GateCheck[], tolerated: Tolerated): Ran[] {
  return runChecksAt(flow, { ...site, lane: GATE_LANE.name }, checks, tolerated);
}

export function failureOf(ran: Ran[]): Ran | undefined {
  const last = ran.at(-1);
  return last?.result.outcome === 'failed' ? last : undefined;
}

/** A test that has started to pass is tolerated no longer. */
export function stillTolerated(tolerated: Tolerated, ran: Ran[]): Tolerated {
  const remaining = new Map(Object.entries(tolerated));
  for (const { check, result } of ran.filter((entry) => !entry.check.task)) {
    if (result.outcome === 'passed') remaining.delete(check.name);
    if (result.outcome === 'tolerated' && result.remark !== 'warned') remaining.set(check.name, result.failures);
  }
  return Object.fromEntries(remaining);
}
