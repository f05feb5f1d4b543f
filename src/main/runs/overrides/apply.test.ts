import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { listDecisions } from '../../store/decisions.ts';
import { openStore } from '../../store/open.ts';
import { insertOverride, markLifted, releaseHolds } from '../../store/overrides.ts';
import { getRun, insertRun, updateRun } from '../../store/runs.ts';
import { applyOverrides } from './apply.ts';

const store = openStore(':memory:');
let made = 0;

/** Each test has a run of its own, and reads it from the store each time, as after a restart. */
function setUp({ status = 'running', kind = 'plan', overrides = {} } = {}) {
  const id = `r${made++}`;
  const settings = { roles: { worker: { agent: 'own' } }, overrides };
  const names = { title: id, headline: '', base: 'b', baseName: 'main', branch: id };
  insertRun(store, { id, kind, status, autonomy: 'gated', ...names, createdAt: 0, updatedAt: 0, settings, input: {} });
  return {
    id,
    set(change, expiresAt) {
      const override = { id: `o${made++}`, change, scope: { type: 'run', run: id }, expiresAt, liftedAt: null };
      insertOverride(store, { ...override, utterance: '', who: 'User', createdAt: 0 });
      return override;
    },
    at(now) {
      applyOverrides(store, getRun(store, id), now);
      return getRun(store, id);
    },
  };
}

test('a pause ends by the clock, and its start and end are recorded once', () => {
  const run = setUp();
  run.set({ kind: 'pause' }, 100);
  expect([1, 99, 5000, 5001].map((now) => run.at(now).status)).toEqual(['paused', 'paused', 'running', 'running']);
  expect(listDecisions(store, run.id)).toMatchObject([
    { gate: 'override', option: 'pause', by: 'user', at: 1 },
    { gate: 'override', option: 'expire', by: 'engine', at: 100 },
  ]);
});

test('what the user does to one run outlasts a pause, and a run that they drive is not paused', () => {
  const [before, during, resumed, direct] = [setUp({ status: 'paused' }), setUp(), setUp(), setUp({ kind: 'direct' })];
  for (const run of [before, during, resumed, direct]) {
    run.set({ kind: 'pause' }, 100);
    run.at(1);
  }
  releaseHolds(store, during.id);
  updateRun(store, resumed.id, { status: 'running' });
  expect([resumed, direct].map((run) => run.at(2).status)).toEqual(['running', 'running']);
  expect([before, during].map((run) => run.at(100).status)).toEqual(['paused', 'paused']);
});

test('however overrides overlap, the newest holds, and the run is as it was once all have ended', async () => {
  const event = fc.record({
    does: fc.constantFrom('pause', 'one', 'two', 'lift', 'wait'),
    lasts: fc.integer({ min: 1, max: 8 }),
  });
  const property = fc.property(fc.array(event, { maxLength: 12 }), fc.boolean(), (events, wasAssigned) => {
    const own = wasAssigned ? { worker: { agent: 'assigned' } } : {};
    const run = setUp({ overrides: own });
    const all = [];
    for (const [now, { does, lasts }] of events.entries()) {
      const lifted = does === 'lift' && all[lasts % all.length];
      if (lifted) markLifted(store, lifted.id, (lifted.liftedAt = now));
      if (does === 'pause') all.push(run.set({ kind: 'pause' }, now + lasts));
      if (does === 'one' || does === 'two')
        all.push(run.set({ kind: 'agent', role: 'worker', assignment: { agent: does } }, now + lasts));

      const active = all.filter(({ expiresAt, liftedAt }) => expiresAt > now && liftedAt === null);
      const { status, settings } = run.at(now);
      expect(status).toBe(active.some(({ change }) => change.kind === 'pause') ? 'paused' : 'running');
      const newest = active.findLast(({ change }) => change.kind === 'agent');
      expect(settings.overrides.worker).toEqual(newest?.change.assignment ?? own.worker);
    }
    const { status, settings } = run.at(100);
    expect([status, settings.overrides]).toEqual(['running', own]);
    expect(listDecisions(store, run.id)).toHaveLength(all.length * 2);
  });
  await fc.assert(property, { seed: 8, numRuns: 100 });
});
