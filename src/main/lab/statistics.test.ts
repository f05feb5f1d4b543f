import { combinations } from 'simple-statistics';
import { expect, test } from 'vitest';
import { readNumber } from '../runs/effects/measure.ts';
import { chanceOfLead, summarise } from './statistics.ts';

const upTo = (size: number) => Array.from({ length: size }, (_item, index) => index + 1);

test('the rank test agrees with counting every ordering', () => {
  const all = upTo(11);
  const splits = combinations(all, 5).map((own) => ({ own, sum: own.reduce((sum, rank) => sum + rank) }));
  for (const { own, sum } of splits) {
    const others = all.filter((rank) => !own.includes(rank));
    expect(chanceOfLead(own, others, 'min')).toBeCloseTo(
      splits.filter((split) => split.sum <= sum).length / splits.length,
      12,
    );
  }
});

test('equal samples are no lead, and the most runs stay exact', () => {
  expect(chanceOfLead([1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1], 'max')).toBe(1);
  const higher = upTo(50).map((value) => value + 50);
  expect(1 / chanceOfLead(higher, upTo(50), 'max') / 1.008913445455642e29).toBeCloseTo(1, 9);
});

test.each([
  [6, 1, 6],
  [8, 1, 8],
  [9, 2, 8],
  [20, 6, 15],
  [50, 18, 33],
])('the 95% interval of %i samples runs from number %i to number %i', (size, low, high) => {
  expect(summarise(upTo(size).toReversed())).toMatchObject({ median: (size + 1) / 2, low, high });
});

test('the last line is the number, and nothing else is taken for one', () => {
  expect(['took 9\n 84.2 ', '-1e3', '.5'].map(readNumber)).toEqual([84.2, -1000, 0.5]);
  for (const output of ['', '84 ms', '1,234', '5\ndone', 'NaN', 'Infinity', '1e999', '0x10']) {
    expect(readNumber(output)).toContain('printed no number');
  }
});
