import { setTimeout as sleep } from 'node:timers/promises';

// On some systems a timer runs on while the machine sleeps. However long that is, it then costs one tick.
const TICK_SECONDS = 5;

/** Waits for that many seconds in which the machine was awake. Rejects when it is aborted. */
export async function sleepAwake(seconds: number, signal: AbortSignal): Promise<void> {
  for (let left = seconds; left > 0; left -= TICK_SECONDS) {
    await sleep(Math.min(left, TICK_SECONDS) * 1000, null, { signal });
  }
}

/** Calls `then` after that many seconds awake, unless the function that it returns is called first. */
export function afterAwake(seconds: number, then: () => void): () => void {
  const controller = new AbortController();
  sleepAwake(seconds, controller.signal).then(then, () => {});
  return () => controller.abort();
}
