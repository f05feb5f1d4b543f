import { getEventListeners } from 'node:events';
import { setImmediate as settled } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Limiter } from './limiter.ts';

test('admits in order, each under its own limit', async () => {
  const limiter = new Limiter();
  const { signal } = new AbortController();
  const admitted: number[] = [];
  for (const [index, limit] of [2, 2, 2, 2, 3].entries())
    void limiter.acquire(limit, signal).then(() => admitted.push(index));
  await settled();
  expect(admitted).toEqual([0, 1, 4]);
  limiter.release();
  limiter.release();
  await settled();
  expect(admitted).toEqual([0, 1, 4, 2]);
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
});

test('a waiter that is aborted, before or after asking, takes no slot', async () => {
  const limiter = new Limiter();
  const { signal } = new AbortController();
  await expect(limiter.acquire(1, AbortSignal.abort())).rejects.toThrow('aborted');
  await limiter.acquire(1, signal);
  const controller = new AbortController();
  const waiting = limiter.acquire(1, controller.signal);
  controller.abort();
  await expect(waiting).rejects.toThrow('aborted');
  limiter.release();
  await expect(limiter.acquire(1, signal)).resolves.toBeUndefined();
});
