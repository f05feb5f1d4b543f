// From samples or verdicts to ranks.
import { median } from 'simple-statistics';
import type { LabUnit } from '#shared/lab';
import { beats, type Goal } from './statistics.ts';

/** A lane's samples, and those of the base that were taken between them. */
export interface Paired {
  samples: number[];
  base: number[];
}

export interface Ranked<Entry> {
  entry: Entry;
  rank: number;
  tied: boolean;
}

export function compareWithBase({ samples, base }: Paired, goal: Goal): NonNullable<LabUnit['againstBase']> {
  const reference = median(base);
  const ratio = reference === 0 ? null : (median(samples) - reference) / Math.abs(reference);
  if (beats(samples, base, goal)) return { verdict: 'better', ratio };
  return { verdict: beats(base, samples, goal) ? 'worse' : 'within_noise', ratio };
}

/** Positive when the lane's median is better than the base's. */
export function gainOf({ samples, base }: Paired, goal: Goal): number {
  return (median(base) - median(samples)) * (goal === 'min' ? 1 : -1);
}

/** Best first. Lanes of different heats differ only if they do so both as measured and relative to their bases. */
export function rankMeasured<Entry extends Paired>(entries: Entry[], goal: Goal): Ranked<Entry>[] {
  const relative = ({ samples, base }: Paired): number[] => samples.map((sample) => sample - median(base));
  return withRanks(
    entries.toSorted((one, other) => gainOf(other, goal) - gainOf(one, goal)),
    (head, entry) => beats(head.samples, entry.samples, goal) && beats(relative(head), relative(entry), goal),
  );
}

/** Best first: by the adviser's verdict, then the checks, then the adviser's confidence, then the smaller change. */
export function rankJudged(units: LabUnit[]): Ranked<LabUnit>[] {
  return withRanks(units.toSorted(compareJudged), (head, unit) => compareJudged(head, unit) < 0);
}

function compareJudged(one: LabUnit, other: LabUnit): number {
  const others = demerits(other);
  return demerits(one).reduce((order, value, index) => order || value - (others[index] ?? 0), 0);
}

function demerits({ verdict, checks, change }: LabUnit): number[] {
  return [
    verdict?.verdict === 'pass' ? 0 : 1,
    checks.filter(({ outcome }) => outcome !== 'passed').length,
    verdict?.verdict === 'pass' ? ['high', 'medium', 'low'].indexOf(verdict.confidence) : 0,
    change.added + change.removed,
  ];
}

/** An entry shares the rank of the first in its group, unless that one is clearly ahead of it. */
function withRanks<Entry>(sorted: Entry[], isAhead: (head: Entry, entry: Entry) => boolean): Ranked<Entry>[] {
  const groups: { head: Entry; rank: number; entries: Entry[] }[] = [];
  for (const [index, entry] of sorted.entries()) {
    const group = groups.at(-1);
    if (group && !isAhead(group.head, entry)) group.entries.push(entry);
    else groups.push({ head: entry, rank: index + 1, entries: [entry] });
  }
  return groups.flatMap(({ rank, entries }) => entries.map((entry) => ({ entry, rank, tied: entries.length > 1 })));
}
