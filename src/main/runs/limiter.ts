interface Waiter {
  limit: number;
  admit: () => void;
}

/** Counts the jobs and checks of all runs. Each is admitted under its own run's limit, in the order of asking. */
export class Limiter {
  readonly #waiting: Set<Waiter> = new Set();
  #active: number = 0;

  /** Call `release` once for each time this resolves. */
  async acquire(limit: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const waiter = { limit, admit: resolve };
    const leave = (): void => {
      if (this.#waiting.delete(waiter)) reject(signal.reason);
    };
    this.#waiting.add(waiter);
    signal.addEventListener('abort', leave);
    this.#admit();
    return promise.finally(() => signal.removeEventListener('abort', leave));
  }

  release(): void {
    this.#active--;
    this.#admit();
  }

  #admit(): void {
    for (const waiter of this.#waiting) {
      if (this.#active >= waiter.limit) continue;
      this.#active++;
      this.#waiting.delete(waiter);
      waiter.admit();
    }
  }
}
