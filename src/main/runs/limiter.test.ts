import { getEventListeners } from 'node:events';
import { setImmediate as settled } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Limiter, type Need, type Slot } from './limiter.ts';

test('admits in order, each under its own limit', async () => {
  const limiter = new Limiter();
  const { signal } = new AbortController();
  const admitted: number[] = [];
  const slots = [2, 2, 2, 2, 3].map((limit, index) =>
    limiter.acquire(limit, signal).finally(() => admitted.push(index)),
  );
  await settled();
  expect(admitted).toEqual([0, 1, 4]);
  (await slots[0]).release();
  (await slots[1]).release();
  await settled();
  expect(admitted).toEqual([0, 1, 4, 2]);
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
});

test('a waiter that is aborted, before or after asking, takes no slot', async () => {
  const limiter = new Limiter();
  const { signal } = new AbortController();
  await expect(limiter.acquire(1, AbortSignal.abort())).rejects.toThrow('aborted');
  const slot = await limiter.acquire(1, signal);
  const controller = new AbortController();
  const waiting = limiter.acquire(1, controller.signal);
  controller.abort();
  await expect(waiting).rejects.toThrow('aborted');
  slot.release();
  await expect(limiter.acquire(1, signal)).resolves.toHaveProperty('release');
});

function asking(needs: Record<string, Need>) {
  const limiter = new Limiter();
  const slots: Record<string, Slot> = {};
  const controllers: Record<string, AbortController> = {};
  for (const [name, need] of Object.entries(needs)) {
    controllers[name] = new AbortController();
    limiter.acquire(need, controllers[name].signal).then(
      (slot) => (slots[name] = slot),
      () => {},
    );
  }
  return { slots, controllers, admitted: () => settled().then(() => Object.keys(slots).join(' ')) };
}

test('an exclusive measurement runs alone, and nothing overtakes it', async () => {
  const { slots, admitted } = asking({ job: 4, alone: 'exclusive', later: 4, early: 'measurement' });
  expect(await admitted()).toBe('job');
  slots.job.release();
  expect(await admitted()).toBe('job alone');
  slots.alone.release();
  expect(await admitted()).toBe('job alone later early');
});

test('other measurements run beside jobs, one at a time', async () => {
  const { slots, admitted } = asking({ job: 1, first: 'measurement', second: 'measurement' });
  expect(await admitted()).toBe('job first');
  slots.first.release();
  expect(await admitted()).toBe('job first second');
});

test('an agent that waits for a person holds up no measurement, nor does a job queued behind it', async () => {
  const { slots, admitted } = asking({ job: 1, queued: 1, alone: 'exclusive' });
  expect(await admitted()).toBe('job');
  slots.job.setIdle(true);
  expect(await admitted()).toBe('job alone');
});

test('what waited behind a measurement goes on when that is cancelled', async () => {
  const { controllers, admitted } = asking({ job: 4, alone: 'exclusive', later: 4, inherited: Infinity });
  expect(await admitted()).toBe('job inherited');
  controllers.alone.abort();
  expect(await admitted()).toBe('job inherited later');
});
