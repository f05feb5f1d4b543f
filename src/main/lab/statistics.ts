// Rank statistics. They assume nothing about the shape of the noise, so one slow run cannot decide anything.
import { median } from 'simple-statistics';
import type { Measurement, Metric } from '#shared/lab';

export const SIGNIFICANCE = 0.01;
const INTERVAL_TAIL = 0.025;

export type Goal = Metric['goal'];

const distributions: Map<string, number[]> = new Map();

/** The interval is between two of the samples: the narrowest pair that holds the true median 95% of the time. */
export function summarise(samples: number[]): Measurement {
  const sorted = samples.toSorted((one, other) => one - other);
  const size = sorted.length;
  let trimmed = 0;
  let term = 0.5 ** size;
  for (let tail = term; ; trimmed++) {
    term *= (size - trimmed) / (trimmed + 1);
    tail += term;
    if (tail > INTERVAL_TAIL) break;
  }
  const inner = sorted.slice(trimmed, size - trimmed);
  return { median: median(sorted), low: Math.min(...inner), high: Math.max(...inner), samples };
}

/**
 * The chance that `samples` would look at least this much better than `others` if the two were alike: the exact,
 * one-sided Mann-Whitney test. Equal values count against the claim.
 */
export function chanceOfLead(samples: number[], others: number[], goal: Goal): number {
  const losses = samples.flatMap((sample) =>
    others.filter((other) => (goal === 'min' ? sample >= other : sample <= other)),
  ).length;
  return cumulativeChances(samples.length, others.length)[losses] ?? 1;
}

export function beats(samples: number[], others: number[], goal: Goal): boolean {
  return chanceOfLead(samples, others, goal) <= SIGNIFICANCE;
}

/** For each number of lost pairs, the share of all orderings that lose no more. */
function cumulativeChances(size: number, otherSize: number): number[] {
  const key = `${size} ${otherSize}`;
  const known = distributions.get(key);
  if (known) return known;

  // The counts are the coefficients of a Gaussian binomial. They pass 2^53, and the subtraction must be exact.
  const counts = Array.from({ length: size * otherSize + 1 }, (_count, losses): bigint => (losses === 0 ? 1n : 0n));
  const at = (losses: number): bigint => counts[losses] ?? 0n;
  for (let step = 1; step <= size; step++) {
    for (let losses = counts.length - 1; losses >= otherSize + step; losses--) {
      counts[losses] = at(losses) - at(losses - otherSize - step);
    }
    for (let losses = step; losses < counts.length; losses++) counts[losses] = at(losses) + at(losses - step);
  }
  const total = Number(counts.reduce((sum, count) => sum + count));
  let soFar = 0n;
  const chances = counts.map((count) => Number((soFar += count)) / total);
  distributions.set(key, chances);
  return chances;
}
