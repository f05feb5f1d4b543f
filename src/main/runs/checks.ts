// The commands of a gate, run in a lane that only the engine works in.
import type { Check } from '#shared/config';
import type { Tolerated } from '#shared/progress';
import type { CheckRequest, CheckResult } from './actions.ts';
import type { Flow } from './flow.ts';
import { perform, type WayOut } from './perform.ts';

/** Only the engine works in the gate lane. No agent ever starts there. */
export const GATE_LANE = { name: 'gate', title: 'Gate', engineOnly: true };

/** A project's check, or the verify command of `task`. */
export type GateCheck = Check & { task?: string };

export interface Ran {
  check: GateCheck;
  result: CheckResult;
}

/** Where checks run. The lane must be at `commit`. */
export interface CheckSite extends Pick<
  CheckRequest,
  'lane' | 'gate' | 'commit' | 'task' | 'setupIsProven' | 'keepsEdits'
> {
  wayOut?: WayOut;
}

/** Runs every check, whatever fails, which is how the base's failures are learnt. */
export function runEveryCheck(flow: Flow, site: CheckSite, checks: GateCheck[]): Ran[] {
  return checks.map((check) => runOne(flow, site, check, {}));
}

/** Runs checks in order until one fails. */
export function runChecksAt(flow: Flow, site: CheckSite, checks: GateCheck[], tolerated: Tolerated): Ran[] {
  const ran: Ran[] = [];
  const verified = new Set<string>();
  for (const check of checks) {
    // Tasks often share a verify command.
    if (check.task && verified.has(check.run)) continue;
    if (check.task) verified.add(check.run);
    ran.push(runOne(flow, site, check, tolerated));
    if (ran.at(-1)?.result.outcome === 'failed') break;
  }
  return ran;
}

export function failuresOf(ran: Ran[]): Tolerated {
  const failed = ran.filter(({ result }) => result.outcome === 'failed');
  return Object.fromEntries(failed.map(({ check, result }) => [check.name, result.failures]));
}

function runOne(flow: Flow, { wayOut, ...site }: CheckSite, check: GateCheck, tolerated: Tolerated): Ran {
  const { name, run: command, cwd, timeout: timeoutSeconds, task } = check;
  // A verify command is its task's definition of done, so nothing in it is ever tolerated.
  const known = !task && Object.hasOwn(tolerated, name) ? tolerated[name] : undefined;
  const request = { ...site, name, task: task ?? site.task, command, cwd, timeoutSeconds, tolerated: known };
  return { check, result: perform(flow, 'check', request, wayOut) };
}
