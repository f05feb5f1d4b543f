// The commands of a gate, run in the gate lane.
import type { Check } from '#shared/config';
import type { Task } from '#shared/plan';
import type { Tolerated } from '#shared/progress';
import type { CheckResult } from '../runs/actions.ts';
import type { Flow } from '../runs/flow.ts';
import { perform } from '../runs/perform.ts';
import { GATE_LANE, type PlanRun } from './context.ts';

/** A project's check, or the verify command of `task`. */
export type GateCheck = Check & { task?: string };

export interface Ran {
  check: GateCheck;
  result: CheckResult;
}

/** A task that the engine added to fix a review's finding has no verify command. */
export function verifyChecks(tasks: Task[]): GateCheck[] {
  return tasks
    .filter(({ verify }) => verify)
    .map(({ id, verify }) => ({ name: `verify ${id}`, run: verify, task: id }));
}

export function checkBase(flow: Flow, { run }: PlanRun): Ran[] {
  if (run.settings.checks.length === 0) return [];
  perform(flow, 'lane', { ...GATE_LANE, at: run.base });
  return run.settings.checks.map((check) => runGateCheck(flow, 'Base', run.base, check, {}));
}

/** Runs checks in order until one fails. The gate lane must be at `commit`. */
export function runChecks(flow: Flow, gate: string, commit: string, checks: GateCheck[], tolerated: Tolerated): Ran[] {
  const ran: Ran[] = [];
  const verified = new Set<string>();
  for (const check of checks) {
    // Tasks often share a verify command.
    if (check.task && verified.has(check.run)) continue;
    if (check.task) verified.add(check.run);
    ran.push(runGateCheck(flow, gate, commit, check, tolerated));
    if (failureOf(ran)) break;
  }
  return ran;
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
    if (result.outcome === 'tolerated') remaining.set(check.name, result.failures);
  }
  return Object.fromEntries(remaining);
}

function runGateCheck(flow: Flow, gate: string, commit: string, check: GateCheck, tolerated: Tolerated): Ran {
  const { name, run: command, cwd, timeout: timeoutSeconds, task } = check;
  // A verify command is its task's definition of done, so nothing in it is ever tolerated.
  const known = !task && Object.hasOwn(tolerated, name) ? tolerated[name] : undefined;
  const request = { lane: GATE_LANE.name, gate, name, task, command, cwd, timeoutSeconds, commit, tolerated: known };
  return { check, result: perform(flow, 'check', request) };
}
