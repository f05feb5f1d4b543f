import { errorMessage } from '#shared/errors';
import type { Progress } from '#shared/progress';
import { hasEnded, type RunStatus } from '#shared/run';
import type { Project } from '../lanes/lane.ts';
import { releaseLanes } from '../lanes/release.ts';
import { updateRun } from '../store/runs.ts';
import type { RunRow, StepRow } from '../store/schema.ts';
import { deleteStep, listSteps } from '../store/steps.ts';
import type { Action } from './actions.ts';
import type { DossierDesk } from './dossier-desk.ts';
import { abandonSetup } from './effects/setup.ts';
import { Flight, type FlightContext } from './flight.ts';
import type { Next, RunKind } from './kind.ts';
import type { Limiter } from './limiter.ts';
import { applyOverrides } from './overrides/apply.ts';
import { setupTerminal } from './step.ts';

/** How many more tasks than the run's concurrency may be under way. */
const LANES_AHEAD = 8;

export interface RunServices {
  project: Project;
  desk: DossierDesk;
  limiter: Limiter;
  kindOf: (run: RunRow) => RunKind;
  onChange: (run: string) => void;
  onNote: (run: string, note: string) => void;
  onEnded: (run: string) => void;
}

/**
 * The loop of one run: ask its kind what it wants, cancel what it no longer wants, start what is new, and repeat
 * when anything lands. Recovery is the same loop, because a step that was under way is simply wanted again.
 */
export class ActiveRun {
  readonly run: RunRow;
  readonly steps: Map<string, StepRow>;
  /** Set from the moment that the run starts to end, or this engine to let go of it. */
  ending: Promise<void> | null = null;
  readonly #services: RunServices;
  readonly #flights: Map<string, Flight> = new Map();
  /** Steps that an earlier engine started, until the first tick has seen whether they are still wanted. */
  #inherited: string[];
  #cancelling: Promise<void> | null = null;
  #scheduled: boolean = false;

  constructor(services: RunServices, run: RunRow) {
    this.#services = services;
    this.run = run;
    this.steps = new Map(listSteps(services.project.store, run.id).map((step) => [step.key, step]));
    this.#inherited = this.#unfinishedSteps();
  }

  /** Pure: it starts nothing. */
  next(): Next {
    const { kindOf } = this.#services;
    const { run, steps } = this;
    return kindOf(run).next({ run, input: run.input, steps });
  }

  get progress(): Progress {
    return this.run.progress ?? this.next().progress;
  }

  get isResting(): boolean {
    return this.#flights.values().some(({ state }) => state === 'resting');
  }

  change(changes: Partial<RunRow>): void {
    const stamped = { ...changes, updatedAt: Date.now() };
    updateRun(this.#services.project.store, this.run.id, stamped);
    Object.assign(this.run, stamped);
    this.#schedule();
  }

  tick(): void {
    if (this.ending || hasEnded(this.run.status)) return;
    try {
      applyOverrides(this.#services.project.store, this.run);
      const { actions, progress, ending } = this.next();
      if (ending) return void this.end(ending);
      this.#reconcile(actions);
      const status = this.#status();
      const headline = this.#flights.values().find(({ notice }) => notice)?.notice ?? progress.headline;
      if (status !== this.run.status || headline !== this.run.headline) this.change({ status, headline });
      this.#services.onChange(this.run.id);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Ends the run's processes and saves and removes its lanes. Only then does a finished run get its status. */
  end(status: RunStatus, headline?: string): Promise<void> {
    this.ending ??= (async () => {
      await this.#cancelling;
      await this.#cancel([...new Set([...this.#flights.keys(), ...this.#unfinishedSteps()])]);
      await releaseLanes(this.#services.project, this.run.id, () => true);
      // A run that failed may be one that cannot be replayed.
      const progress = status === 'failed' ? null : this.next().progress;
      this.change({ status, progress, headline: headline ?? progress?.headline });
      this.#services.onEnded(this.run.id);
      this.#services.onChange(this.run.id);
    })();
    return this.ending;
  }

  /** Lets go of the run. Its agents and checks go on, and the next engine picks them up. */
  detach(): Promise<void> {
    this.ending ??= (async () => {
      for (const flight of this.#flights.values()) flight.abort();
      await Promise.allSettled([this.#cancelling, ...this.#flights.values().map(({ landed }) => landed)]);
    })();
    return this.ending;
  }

  #reconcile(actions: Action[]): void {
    if (this.#cancelling) return;
    const wanted = new Set(actions.map(({ key }) => key));
    const unwanted = [...this.#flights.keys(), ...this.#inherited].filter((key) => !wanted.has(key));
    if (unwanted.length > 0) {
      // New actions wait, because they may use the lanes of the ones that are ending.
      this.#inherited = this.#inherited.filter((key) => wanted.has(key));
      this.#cancelling = this.#cancel(unwanted).then(
        () => this.#afterCancelling(),
        (error: unknown) => this.#afterCancelling(error),
      );
      return;
    }
    this.#inherited = [];
    for (const action of actions) {
      const held = this.run.status === 'paused' && !this.steps.has(action.key);
      if (!held && !this.#flights.has(action.key) && !this.#isTooEarly(action)) this.#start(action);
    }
    if (this.run.status === 'paused') {
      for (const flight of this.#flights.values()) if (flight.state === 'queued') flight.abort();
    }
  }

  /** A task's lane waits while enough steps are under way. One that is only a dossier holds up no other task. */
  #isTooEarly({ key, type, request }: Action): boolean {
    if (type !== 'lane' || request.task === undefined || this.steps.has(key)) return false;
    const underWay = this.#flights.values().filter(({ action }) => action.type !== 'dossier');
    return underWay.toArray().length >= this.run.settings.concurrency + LANES_AHEAD;
  }

  #afterCancelling(error?: unknown): void {
    this.#cancelling = null;
    if (error) this.#fail(error);
    this.#schedule();
  }

  #start(action: Action): void {
    const { project, desk, limiter, kindOf, onNote } = this.#services;
    const context: FlightContext = {
      project,
      desk,
      limiter,
      run: this.run,
      steps: this.steps,
      effects: kindOf(this.run).effects,
      changeRun: (changes) => this.change(changes),
      onChange: () => this.#schedule(),
      onNote: (note) => onNote(this.run.id, note),
    };
    const flight = new Flight(context, action);
    this.#flights.set(action.key, flight);
    void flight.landed
      .catch((error: unknown) => this.#fail(error))
      .finally(() => {
        this.#flights.delete(action.key);
        this.#schedule();
      });
  }

  async #cancel(keys: string[]): Promise<void> {
    const { project, desk } = this.#services;
    const cancelOne = async (key: string): Promise<void> => {
      const flight = this.#flights.get(key);
      flight?.abort();
      await flight?.landed.catch(() => {});
      const step = this.steps.get(key);
      if (!step || step.outcome) return;
      desk.withdraw(this.run.id, (dossier) => dossier.step === key);
      const terminals = [setupTerminal(step), step.terminal ?? step.attempt].filter((id) =>
        project.terminals.wasStarted(id),
      );
      await Promise.all(terminals.map((id) => project.terminals.kill(id)));
      // A lane that git cannot read must not keep a run from stopping.
      await abandonSetup(project, step).catch(console.error);
      deleteStep(project.store, this.run.id, key);
      this.steps.delete(key);
    };
    await Promise.all(keys.map(cancelOne));
  }

  /** `waiting` when only a person can move it on. A queued step waits too, if one that is asking holds its slot. */
  #status(): RunStatus {
    if (this.run.status === 'paused') return 'paused';
    const flights = [...this.#flights.values()];
    const asking = flights.filter(({ state }) => state === 'asking');
    const slotsAreHeld = asking.some(({ holdsSlot }) => holdsSlot);
    const moving = flights.some(({ state }) => state === 'working' || (state === 'queued' && !slotsAreHeld));
    return asking.length > 0 && !moving && !this.#cancelling ? 'waiting' : 'running';
  }

  #unfinishedSteps(): string[] {
    return [...this.steps.values()].filter(({ outcome }) => outcome === null).map(({ key }) => key);
  }

  #fail(error: unknown): void {
    this.end('failed', `Failed: ${errorMessage(error)}`).catch(console.error);
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      this.tick();
    });
  }
}
