// Whole labs with a noisy metric, on the code that decides.
import { expect, test } from 'vitest';
import { Simulator } from './testing/simulator.ts';

function seeded(seed: number) {
  let state = seed;
  const uniform = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}

function leadersOf(labs: number, lanes: number, metric: object, sample: (id: string | null) => number) {
  const hypotheses = Array.from({ length: lanes }, (_item, index) => ({ id: `h${index}`, text: 'An idea' }));
  const lab = { hypotheses, metric: { command: 'bench', ...metric } };
  return Array.from(
    { length: labs },
    () => new Simulator({ lab, sample, concurrency: 64 }).settle().now.progress.leader,
  );
}

function share(leaders: (string | null)[], chosen: (leader: string | null) => boolean) {
  return leaders.filter(chosen).length / leaders.length;
}

const { uniform, normal } = seeded(2027);

test.each([
  { noise: 'normal', labs: 300, lanes: 5, runs: 7, sample: () => 100 + 5 * normal() },
  { noise: 'normal', labs: 100, lanes: 20, runs: 6, sample: () => 100 + 5 * normal() },
  { noise: 'heavy-tailed', labs: 200, lanes: 3, runs: 6, sample: () => 100 / uniform() },
  { noise: 'coarse', labs: 200, lanes: 3, runs: 15, sample: () => Math.round(3 + normal()) },
])(
  '$lanes identical lanes under $noise noise name a leader at most 5% of the time',
  ({ labs, lanes, runs, sample }) => {
    expect(share(leadersOf(labs, lanes, { runs }, sample), (leader) => leader !== null)).toBeLessThanOrEqual(0.05);
  },
);

test.each([
  { goal: 'min', labs: 200, lanes: 5, runs: 6, gain: 0.8 },
  { goal: 'max', labs: 200, lanes: 5, runs: 7, gain: 1.2 },
  { goal: 'min', labs: 60, lanes: 20, runs: 7, gain: 0.8 },
])(
  'a 20% gain under 5% noise is found at least 95% of the time: $goal, $lanes lanes',
  ({ labs, lanes, gain, ...metric }) => {
    const leaders = leadersOf(labs, lanes, metric, (id) => (id === 'h2' ? gain : 1) * (100 + 5 * normal()));
    expect(share(leaders, (leader) => leader === 'h2')).toBeGreaterThanOrEqual(0.95);
  },
);

test('a lane that was only lucky is not confirmed', () => {
  let runs = 0;
  const sample = (id: string | null) => (id !== null && runs++ < 7 ? 50 : 100);
  const { progress } = new Simulator({ lab: { hypotheses: ['lucky'], metric: 'bench' }, sample }).settle().now;
  expect(progress).toMatchObject({ leader: null, headline: 'No clear winner', confirmation: { confirmed: false } });
  expect(progress.units[0]).toMatchObject({ measurement: { median: 50 }, againstBase: { verdict: 'within_noise' } });
});

test('ties are ties', () => {
  const costs: Record<string, number> = { a: 50, b: 50, c: 80, d: 120 };
  const lab = { hypotheses: Object.keys(costs), metric: 'bench' };
  const { progress } = new Simulator({ lab, sample: (id) => costs[id ?? ''] ?? 100 }).settle().now;
  expect(progress.units.map(({ rank, tied, againstBase }) => [rank, tied, againstBase?.verdict])).toEqual([
    [1, true, 'better'],
    [1, true, 'better'],
    [3, false, 'better'],
    [4, false, 'worse'],
  ]);
  expect(progress.conclusion).toContain('It ties with b');
});
