import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_FIXES } from '#shared/pull';
import { Simulator } from './testing/simulator.ts';
import type { Ci, Fault } from './testing/world.ts';

const RESULTS: Ci[] = [
  'code',
  'code',
  'code',
  'code',
  'analysis',
  'infrastructure',
  'infrastructure',
  'account',
  'pass',
  'pending',
  'none',
];
const FAULTS: Fault[] = ['crash-before', 'crash-after', 'outage-before', 'outage-after'];

/** What the world and the user may do between any two steps, a crashed one and its repeat included. */
const HAPPENINGS: ((simulator: Simulator, pick: <Item>(items: Item[]) => Item) => unknown)[] = [
  ({ world }) => world.someonePushes(),
  ({ world }) => world.someonePushes(world.commits.get(world.tip).parent ?? world.tip),
  ({ world }, pick) => world.baseMoves(pick([true, false])),
  ({ world }, pick) => world.setCi(pick(RESULTS)),
  ({ world }, pick) => world.thread(pick([true, true, false])),
  ({ world }, pick) => world.threads.length > 0 && pick(world.threads).comments++,
  ({ world }) => (world.lagging = world.lagging ? null : world.tip),
  (simulator) => (simulator.now += 3 * 3600_000),
  ...Array.from({ length: 4 }, () => (simulator: Simulator, pick) => {
    const options = simulator.open.at(-1)?.options.filter(({ id }) => id !== 'stop' && id !== 'end');
    if (options) simulator.answer(pick(options).id);
  }),
];

test('whatever happens and crashes, the cap holds, nothing is done twice and no commit is lost', async () => {
  const seen = { capped: 0, reruns: 0, resolved: 0, foreign: 0, cycles: 0 };
  const property = fc.asyncProperty(
    fc.array(fc.noBias(fc.nat(9999)), { minLength: 997, maxLength: 997 }),
    async (dice) => {
      let thrown = 0;
      const roll = (sides: number) => dice[thrown++ % dice.length] % sides;
      const pick = <Item>(items: Item[]) => items[roll(items.length)];
      const happens = (oneIn: number) => roll(oneIn) === 0;
      const simulator = new Simulator('merged');
      const { world } = simulator;
      world.ci = () => pick(RESULTS);
      world.fault = () => (happens(2) ? pick(FAULTS) : undefined);
      simulator.worker = () => ({ changes: !happens(8) });
      simulator.failsGate = () => happens(5);

      for (let turn = 0; turn < 220; turn++) {
        if (!(await simulator.step()) || happens(25)) pick(HAPPENINGS)(simulator, pick);
      }
      world.lagging = null;
      const { progress } = await simulator.settle();

      const fixes = world.pushes.flatMap((commit) => simulator.fixes.get(commit) ?? []);
      const byCycle = Map.groupBy(fixes, (cycle) => cycle);
      for (const pushed of byCycle.values()) expect(pushed.length).toBeLessThanOrEqual(MAX_FIXES);
      expect(progress.fixes).toBeGreaterThanOrEqual(byCycle.get(progress.cycle)?.length ?? 0);
      for (const done of [world.pushes, world.reruns, world.said.map(({ marker }) => marker)]) {
        expect(done).toEqual([...new Set(done)]);
      }
      const comments = world.said.filter(({ thread }) => !thread);
      expect(comments.length).toBeLessThanOrEqual(progress.cycle);
      const outsiders = world.threads.filter(({ isTrusted }) => !isTrusted).map(({ id }) => id);
      expect(world.said.filter(({ thread }) => outsiders.includes(thread))).toEqual([]);
      if (progress.status === 'ready')
        expect(await world.forge.look()).toMatchObject({ passed: ['test'], merge: 'clean', requests: [] });

      // It is never silently stuck, and a merge always ends it.
      for (let waits = 0; simulator.state.progress.status === 'open'; waits++) {
        expect(waits, simulator.state.progress.headline).toBeLessThan(10);
        simulator.now += 3 * 3600_000;
        await simulator.settle();
      }
      world.state = 'merged';
      expect(await simulator.settle()).toMatchObject({ ending: 'done', actions: [] });

      seen.capped += comments.length;
      seen.reruns += world.reruns.length;
      seen.resolved += world.threads.filter(({ isResolved }) => isResolved).length;
      seen.foreign += progress.events.filter(({ who }) => who === 'Someone else').length;
      seen.cycles += progress.cycle - 1;
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 40, endOnFailure: true });
  expect(Object.entries(seen).filter(([, times]) => times < 3)).toEqual([]);
});
