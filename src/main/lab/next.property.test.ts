import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { added, changed, retried } from './input.ts';
import { type Behaviour, BEHAVIOURS, Simulator } from './testing/simulator.ts';

const CAN_RANK = new Set<Behaviour>(['sound', 'floor', 'asking']);
const OUTCOMES: Partial<Record<Behaviour, string>> = {
  silent: 'missing_report',
  timeout: 'timeout',
  crashed: 'crashed',
};

const labs = fc.record({
  lanes: fc.array(
    fc.record({ behaviour: fc.constantFrom('sound', ...BEHAVIOURS), cost: fc.constantFrom(50, 80, 100, 120) }),
    {
      minLength: 1,
      maxLength: 24,
      size: 'max',
    },
  ),
  concurrency: fc.integer({ min: 1, max: 4 }),
  hasMetric: fc.boolean(),
  seed: fc.integer({ min: 1, max: 1e9 }),
});

test('every rule holds over random lanes, orders, answers, amendments and stops', async () => {
  const property = fc.property(labs, ({ lanes, concurrency, hasMetric, seed }) => {
    let state = seed;
    const random = (below: number) => (state = (state * 48_271) % 2_147_483_647) % below;
    const laneOf = (id: string) => lanes[Number(id.slice(1)) % lanes.length];
    const simulator = new Simulator({
      lab: {
        hypotheses: lanes.map((_lane, index) => `h${index}`),
        metric: hasMetric ? 'bench' : null,
        protect: 'bench.js',
      },
      behaviourOf: (id) => laneOf(id).behaviour,
      sample: (id) => (id === null ? 100 : laneOf(id).cost),
      concurrency,
    });

    for (let steps = 0, interruptions = 0; !simulator.now.ending; steps++) {
      const { actions, progress } = simulator.now;
      expect(steps).toBeLessThan(5000);
      if (interruptions < 4 && random(60) === 0) {
        interruptions++;
        interrupt(simulator, progress.units[random(progress.units.length)].id, random(4));
        continue;
      }
      checkStep(simulator, concurrency, interruptions);
      const action = actions[random(actions.length)];
      const options = action.type === 'dossier' ? action.request.dossier.options.slice(0, -1) : [{ id: '' }];
      simulator.complete([action], options[random(options.length)].id);

      // Only the user takes a job away.
      const wanted = new Set(simulator.now.actions.map(({ key }) => key));
      const dropped = actions.filter((other) => other !== action && other.type === 'job' && !wanted.has(other.key));
      expect(dropped).toEqual([]);
    }

    const { units, leader } = simulator.now.progress;
    for (const { id, state: unitState, outcome, rank, reason } of units) {
      const { behaviour } = laneOf(id);
      const isCancelled = outcome === 'cancelled';
      const canRank = !isCancelled && (CAN_RANK.has(behaviour) || (behaviour === 'wordy' && !hasMetric));
      expect([unitState, outcome, rank !== null, reason !== '']).toEqual([
        'finished',
        isCancelled ? outcome : (OUTCOMES[behaviour] ?? 'reported'),
        canRank,
        true,
      ]);
    }
    const best = Math.min(100, ...units.filter(({ rank }) => rank !== null).map(({ id }) => laneOf(id).cost));
    const expected = units.find(({ id, rank }) => rank !== null && best < 100 && laneOf(id).cost === best);
    expect(hasMetric ? leader : null).toBe(hasMetric ? (expected?.id ?? null) : null);
  });
  await fc.assert(property, { seed: 4, numRuns: 80 });
});

function interrupt(simulator: Simulator, id: string, how: number) {
  if (how === 0) simulator.release();
  if (how === 1) simulator.amend((input) => changed(input, id, { cancelled: true }));
  if (how === 2)
    simulator.amend((input) =>
      retried(
        input,
        simulator.now.progress.units.find((unit) => unit.id === id),
      ),
    );
  if (how === 3)
    simulator.amend((input) => added(input, [{ text: `h${input.hypotheses.length}` }], { of: id, commit: null }));
}

function checkStep({ now: { actions, progress }, lanes }: Simulator, concurrency: number, interruptions: number) {
  const isExclusive = actions.some(({ type, request }) => type === 'measure' && request.exclusive);
  const asksAboutFailure = actions.some(({ type, request }) => type === 'dossier' && request.dossier.gate !== 'floor');
  // Two lanes for each open trial and the base's, besides a heat or a trial that an amendment cut short.
  const mostLanes =
    progress.phase === 'measuring' || interruptions > 0 ? 4 * concurrency + 9 + 2 * interruptions : 4 * concurrency + 1;
  expect({
    isStuck: actions.length === 0,
    hasTwinKeys: new Set(actions.map(({ key }) => key)).size < actions.length,
    measuresBesideWork: isExclusive && actions.some(({ type }) => type === 'job' || type === 'check'),
    leadsEarly: progress.leader !== null,
    hasTooManyLanes: lanes.size > mostLanes,
    asksAboutFailure,
  }).not.toSatisfy((rules: object) => Object.values(rules).includes(true));
}
