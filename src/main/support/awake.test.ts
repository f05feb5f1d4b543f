import { expect, test, vi } from 'vitest';
import { sleepAwake } from './awake.ts';

const { timers } = vi.hoisted(() => ({ timers: [] as number[] }));
vi.mock('node:timers/promises', () => ({ setTimeout: async (ms: number) => timers.push(ms) }));

test('no one timer is long, so one that runs on through a night’s sleep takes little of the wait', async () => {
  await sleepAwake(62, new AbortController().signal);

  expect(timers).toEqual([...Array.from({ length: 12 }, () => 5000), 2000]);
});
