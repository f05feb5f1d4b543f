import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { afterRateLimit, route, type Situation } from './routing.ts';

const NOW = 1_000_000;
const [main, spare, other] = [{ agent: 'main' }, { agent: 'spare' }, { agent: 'other' }];
const worker = { ...main, fallbacks: [spare] };
const LIMITED = { limitedUntil: NOW + 5 };
const LOW = { remaining: 0.05, resetsAt: NOW + 5 };

function routed(quotas, rest: Partial<Situation> = {}) {
  const settings = { roles: { worker } };
  return route({
    role: 'worker',
    assignment: worker,
    settings,
    current: null,
    quotaOf: ({ agent }) => quotas[agent],
    now: NOW,
    ...rest,
  });
}

test.each([
  ['the default', {}, {}, 'main'],
  ['a fallback spares a low quota', { main: LOW }, {}, 'spare'],
  ['a low quota that has reset is whole', { main: { ...LOW, resetsAt: NOW } }, {}, 'main'],
  ['the default, when all are low', { main: LOW, spare: LOW }, {}, 'main'],
  ['a conversation stays, though its quota is low', { main: LOW }, { current: main }, 'main'],
  ['a conversation stays with its fallback', {}, { current: spare }, 'spare'],
  [
    'an override, though its quota is low',
    { other: LOW },
    { current: main, settings: { roles: { worker }, overrides: { worker: other } } },
    'other',
  ],
  [
    'a job’s own agent, despite an override',
    {},
    { assignment: spare, settings: { roles: { worker }, overrides: { worker: other } } },
    'spare',
  ],
])('%s', (_name, quotas, rest, agent) => {
  expect(routed(quotas, rest)).toMatchObject({ assignment: { agent } });
});

test('an override that is rate limited waits, and is not replaced', () => {
  const settings = { roles: { worker }, overrides: { worker: other } };
  expect(routed({ other: LIMITED }, { settings })).toEqual({
    wait: { agent: 'other', until: NOW + 5, isReset: false },
  });
});

test('a limited agent is never chosen, and a job waits only when all are, for the first to be free', async () => {
  const time = fc.integer({ min: NOW - 3, max: NOW + 3 });
  const quota = fc.record({ limitedUntil: time, resetsAt: time, remaining: fc.constantFrom(0, 0.1, 0.9) });
  await fc.assert(
    fc.property(
      fc.record({ main: quota, spare: quota }),
      fc.constantFrom(null, main, spare, other),
      (quotas, current) => {
        const chosen = routed(quotas, { current });
        const soonest = Math.min(quotas.main.limitedUntil, quotas.spare.limitedUntil);
        if (soonest > NOW) expect(chosen).toMatchObject({ wait: { until: soonest } });
        else expect('assignment' in chosen && quotas[chosen.assignment.agent].limitedUntil <= NOW).toBe(true);
      },
    ),
    { seed: 5 },
  );
});

test('with no time of reset, the waits double up to half an hour', () => {
  let quota;
  const minutes: number[] = [];
  for (let now = NOW; minutes.length < 8; now = quota.limitedUntil) {
    quota = afterRateLimit(quota, undefined, now);
    minutes.push((quota.limitedUntil - now) / 60_000);
  }
  expect(minutes).toEqual([1, 1, 2, 4, 8, 16, 30, 30]);
  const nextWeek = NOW + 7 * 86_400_000;
  expect(afterRateLimit(quota, undefined, nextWeek)).toEqual({
    limitedSince: nextWeek,
    limitedUntil: nextWeek + 60_000,
  });
  expect(afterRateLimit(quota, NOW + 7, NOW)).toMatchObject({ limitedUntil: NOW + 7 });
});

test('a reset that has just passed is tried within seconds, and the waits still double', () => {
  const first = afterRateLimit(undefined, NOW - 1, NOW);
  expect(first.limitedUntil).toBe(NOW + 2000);
  expect(afterRateLimit(Object(first), NOW - 1, NOW + 9000).limitedUntil).toBe(NOW + 18_000);
});
