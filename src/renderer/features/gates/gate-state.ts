import type { GateEntry } from '#shared/run';
import type { State } from '../../ui/mark.tsx';

export function gateState({ outcome }: GateEntry): State {
  return outcome === 'running' ? 'working' : outcome;
}

/** The latest attempt at each of a gate's checks. */
export function latestEntries(entries: GateEntry[], gate: string): GateEntry[] {
  const own = entries.filter((entry) => entry.gate === gate);
  return [...new Map(own.map((entry) => [entry.name, entry])).values()];
}
