// Checks that failed while an override had made them warnings.
import type { GateEntry } from './run.ts';

const OF_THE_BRANCH = /^(Wave \d+|Final)$/;

export interface Warning {
  gate: string;
  name: string;
  /** No later run of the check has made it good. */
  stands: boolean;
}

/** Not the base, a bisection or an update, whose failures are facts that the engine goes by. */
export function isSoftenable(gate: string): boolean {
  return OF_THE_BRANCH.test(gate) || gate.startsWith('Task ');
}

/** Those of the work that reached the branch. `entries` is oldest first. */
export function listWarnings(entries: readonly GateEntry[]): Warning[] {
  const gated = entries.filter(({ gate }) => OF_THE_BRANCH.test(gate));
  const lastCommit = new Map(gated.flatMap(({ gate, commit }) => (commit ? [[gate, commit] as const] : [])));
  const clearedAt = new Map<string, number>();
  for (const [index, entry] of gated.entries()) {
    if (['passed', 'flaky', 'tolerated'].includes(entry.outcome)) clearedAt.set(subjectOf(entry), index);
  }
  return gated.flatMap((entry, index) => {
    const { gate, name, outcome, commit } = entry;
    if (outcome !== 'warned' || commit !== lastCommit.get(gate)) return [];
    return { gate, name, stands: (clearedAt.get(subjectOf(entry)) ?? -1) < index };
  });
}

/** A command judges the whole tree. The mutation and layout gates judge only their own Wave's work. */
function subjectOf({ gate, name, command }: GateEntry): string {
  if (/^(mutation|layout)\b/.test(name)) return JSON.stringify([gate, name, command]);
  return JSON.stringify([name.startsWith('verify ') ? 'verify' : name, command]);
}

export function standingWarnings(warnings: readonly Warning[]): string[] {
  return warnings.filter(({ stands }) => stands).map(({ gate, name }) => `${name} (${gate})`);
}
