import type { Decision } from '#shared/run';

export type UnaskedDecision = Omit<Decision, 'at'> & { limit?: number };

/** Counted where it is recorded, because tasks that run side by side can reach the limit in the same instant. */
export function isWithinLimit({ option, subject, limit = Infinity }: UnaskedDecision, earlier: Decision[]): boolean {
  const sinceUser = earlier.slice(earlier.findLastIndex(({ by }) => by === 'user') + 1);
  // After a crash, this very decision may be among them.
  return sinceUser.filter((other) => other.option === option && other.subject !== subject).length < limit;
}
