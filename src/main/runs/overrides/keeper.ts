import type { Override } from '#shared/override';
import { hasEnded } from '#shared/run';
import type { Store } from '../../store/open.ts';
import { listActiveOverrides } from '../../store/overrides.ts';
import { getRun, listRuns } from '../../store/runs.ts';
import { reconsiderWaits } from '../effects/admit.ts';
import type { Runner } from '../runner.ts';
import { applyOverrides } from './apply.ts';

// An expiry is a time on the clock, which a timer does not follow through sleep.
const LOOK_AT_CLOCK_MS: number = 15_000;

interface Listeners {
  onRunChanged: (run: string) => void;
  onChange: (active: Override[]) => void;
}

/** Tells the runs and the clients when an override starts or ends. */
export class OverrideKeeper {
  readonly #store: Store;
  readonly #runner: Runner;
  readonly #listeners: Listeners;
  #timer: NodeJS.Timeout | undefined;
  #told: string | null = null;

  constructor(store: Store, runner: Runner, listeners: Listeners) {
    this.#store = store;
    this.#runner = runner;
    this.#listeners = listeners;
  }

  look(): void {
    this.close();
    const now = Date.now();
    const active = listActiveOverrides(this.#store, now);
    const wait = Math.min(LOOK_AT_CLOCK_MS, ...active.map(({ expiresAt }) => expiresAt - now));
    if (active.length > 0) this.#timer = setTimeout(() => this.look(), wait).unref();

    const ids = active.map(({ id }) => id).join();
    if (ids === this.#told) return;
    this.#told = ids;
    for (const { id, status } of listRuns(this.#store)) if (!hasEnded(status)) this.#tell(id);
    reconsiderWaits();
    this.#listeners.onChange(active);
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #tell(id: string): void {
    if (this.#runner.isAttended(id)) this.#runner.inspect(id).tick();
    // A run that no engine carries on is not set going by this.
    else if (applyOverrides(this.#store, getRun(this.#store, id))) this.#listeners.onRunChanged(id);
  }
}
