import type { GateEntry, RunDetail } from '#shared/run';
import type { State } from '../../ui/mark.tsx';

export function gateState({ outcome }: GateEntry): State {
  return outcome === 'running' ? 'working' : outcome;
}

/** Leaves out what an earlier revision recorded under the same names. */
export function sinceApproval({ gates, decisions }: RunDetail): GateEntry[] {
  const approvedAt = decisions.findLast(({ gate }) => gate === 'G1')?.at ?? 0;
  return gates.filter(({ at }) => at >= approvedAt);
}

/** The latest attempt at each of a gate's checks. */
export function latestEntries(entries: GateEntry[], gate: string): GateEntry[] {
  const own = entries.filter((entry) => entry.gate === gate);
  return [...new Map(own.map((entry) => [entry.name, entry])).values()];
}
