/**
 * A number is a job or a check, under its run's concurrency limit. A `measurement` runs beside those, but beside no
 * other measurement. An `exclusive` one runs alone.
 */
export type Need = number | 'measurement' | 'exclusive';

export interface Slot {
  /** A holder that waits for a person loads nothing, so it holds up no measurement, and nothing if it is one. */
  setIdle: (isIdle: boolean) => void;
  release: () => void;
}

interface Claim {
  need: Need;
  isIdle: boolean;
  admit: () => void;
}

/** Admits the jobs, checks and measurements of all runs, in the order of asking. */
export class Limiter {
  readonly #waiting: Set<Claim> = new Set();
  readonly #holding: Set<Claim> = new Set();

  async acquire(need: Need, signal: AbortSignal): Promise<Slot> {
    signal.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const claim: Claim = { need, isIdle: false, admit: resolve };
    const leave = (): void => {
      if (!this.#waiting.delete(claim)) return;
      reject(signal.reason);
      this.#admit();
    };
    this.#waiting.add(claim);
    signal.addEventListener('abort', leave);
    this.#admit();
    await promise.finally(() => signal.removeEventListener('abort', leave));
    return {
      setIdle: (isIdle) => {
        claim.isIdle = isIdle;
        this.#admit();
      },
      release: () => {
        this.#holding.delete(claim);
        this.#admit();
      },
    };
  }

  #admit(): void {
    // Nothing overtakes an exclusive claim, or a steady flow of jobs would starve it.
    let isBehindExclusive = false;
    for (const claim of this.#waiting) {
      // What was started before a restart is running already, whatever is said here.
      if (claim.need === Infinity || (!isBehindExclusive && this.#hasRoomFor(claim.need))) {
        this.#waiting.delete(claim);
        this.#holding.add(claim);
        claim.admit();
      } else if (claim.need === 'exclusive') isBehindExclusive = true;
    }
  }

  #hasRoomFor(need: Need): boolean {
    const holders = [...this.#holding];
    const working = holders.filter(({ isIdle }) => !isIdle).map((holder) => holder.need);
    if (need === 'exclusive') return working.length === 0;
    if (working.includes('exclusive')) return false;
    if (need === 'measurement') return !working.includes('measurement');
    return holders.filter((holder) => typeof holder.need === 'number').length < need;
  }
}
