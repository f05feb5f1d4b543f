// The commands of a gate, run in a lane that only the engine works in.
import type { Tolerated } from '#shared/progress';
import type { CheckRequest, CheckResult } from './actions.ts';
import type { Flow } from './flow.ts';
import type { GateCheck } from './gates/types.ts';
import { perform, type WayOut } from './perform.ts';

/** Only the engine works in the gate lane. No agent ever starts there. */
export const GATE_LANE = { name: 'gate', title: 'Gate', engineOnly: true };

export type { GateCheck };

export interface Ran {
  check: GateCheck;
  result: CheckResult;
}

/** Where checks run. The lane must be at `commit`. */
export interface CheckSite extends Pick<
  CheckRequest,
  'lane' | 'gate' | 'commit' | 'task' | 'setupIsProven' | 'keepsEdits' | 'isConfirmed'
> {
  wayOut?: WayOut;
  /** Something runs after the checks that needs what they build, so none is taken from the cache. */
  isFollowed?: boolean;
}

/** Runs every check, whatever fails, which is how the base's failures are learnt. */
export function runEveryCheck(flow: Flow, site: CheckSite, checks: GateCheck[]): Ran[] {
  return [...runInOrder(flow, site, checks, {})];
}

/** Runs checks in order until one fails. */
export function runChecksAt(flow: Flow, site: CheckSite, checks: GateCheck[], tolerated: Tolerated): Ran[] {
  // Tasks often share a verify command.
  const verified = new Set<string>();
  const distinct = checks.filter(({ task, run }) => !task || (!verified.has(run) && verified.add(run)));
  const ran: Ran[] = [];
  for (const each of runInOrder(flow, site, distinct, tolerated)) {
    ran.push(each);
    if (each.result.outcome === 'failed') break;
  }
  // A stop releases the lane, and with it what the earlier checks built.
  const hasLostBuild = site.lane === GATE_LANE.name && ran.slice(1).some(({ result }) => result.laneWasRebuilt);
  return hasLostBuild && ran.at(-1)?.result.outcome === 'failed' ? runChecksAt(flow, site, checks, tolerated) : ran;
}

function* runInOrder(flow: Flow, site: CheckSite, checks: GateCheck[], tolerated: Tolerated): Generator<Ran> {
  // A lab has lanes of its own, and measures what its checks build there.
  const mayCache = site.lane === GATE_LANE.name && !site.keepsEdits;
  const reusable: NonNullable<CheckResult['reusable']> = [];
  for (const [index, check] of checks.entries()) {
    // A verify command is its task's definition of done, so nothing in it is ever tolerated.
    const known = !check.task && Object.hasOwn(tolerated, check.name) ? tolerated[check.name] : undefined;
    const sequence = mayCache ? { checks, index, isFollowed: site.isFollowed ?? false } : undefined;
    const ran = runOne(flow, site, check, { tolerated: known, sequence, reuse: reusable.shift() });
    reusable.push(...(ran.result.reusable ?? []));
    yield ran;
  }
}

export function failuresOf(ran: Ran[]): Tolerated {
  const failed = ran.filter(({ result }) => result.outcome === 'failed');
  return Object.fromEntries(failed.map(({ check, result }) => [check.name, result.failures]));
}

export function runOne(
  flow: Flow,
  { wayOut, isFollowed: _isFollowed, ...site }: CheckSite,
  check: GateCheck,
  more: Partial<CheckRequest>,
): Ran {
  const { name, run: command, cwd, timeout: timeoutSeconds, task } = check;
  const request = { ...site, name, task: task ?? site.task, command, cwd, timeoutSeconds, ...more };
  return { check, result: perform(flow, 'check', request, wayOut) };
}
