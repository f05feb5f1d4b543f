import { setImmediate } from 'node:timers/promises';
import type { Answer } from '#shared/dossier';
import { UserError } from '#shared/errors';
import { hasEnded } from '#shared/run';
import { recordDecision } from '../store/decisions.ts';
import { listRunsWithOpenLanes } from '../store/lanes.ts';
import { releaseHolds } from '../store/overrides.ts';
import { forgetRateLimits } from '../store/quotas.ts';
import { getRun, listRuns } from '../store/runs.ts';
import type { RunRow } from '../store/schema.ts';
import { newId } from '../support/ids.ts';
import { ActiveRun, type RunServices } from './active-run.ts';
import { tipRef } from './branch.ts';
import { DossierDesk } from './dossier-desk.ts';
import { reconsiderWaits } from './effects/admit.ts';
import { Limiter } from './limiter.ts';

/** Carries on the runs that a client attends to, of every kind. Reading a run never sets it going. */
export class Runner {
  readonly #services: RunServices;
  readonly #active: Map<string, ActiveRun> = new Map();
  #closed: boolean = false;
  #changed: PromiseWithResolvers<void> = Promise.withResolvers();

  constructor(services: Omit<RunServices, 'desk' | 'limiter' | 'onEnded'>) {
    const desk = new DossierDesk(services.project.store);
    const onChange = (id: string): void => {
      this.#changed.resolve();
      this.#changed = Promise.withResolvers();
      services.onChange(id);
    };
    this.#services = { ...services, onChange, desk, limiter: new Limiter(), onEnded: (id) => this.#active.delete(id) };
  }

  /** A run to read from. */
  inspect(id: string): ActiveRun {
    return this.#active.get(id) ?? new ActiveRun(this.#services, getRun(this.#services.project.store, id));
  }

  isResting(id: string): boolean {
    return this.#active.get(id)?.isResting === true;
  }

  isAttended(id: string): boolean {
    return this.#active.get(id)?.ending === null;
  }

  /** Carries a run on, unless it has ended. With `changes`, they are made first, and can bring it back. */
  async attend(id: string, changes?: (run: ActiveRun) => Partial<RunRow>): Promise<void> {
    const active = await this.#take(id);
    try {
      if (changes) refuseIfDiscarded(active.run);
      if (changes) active.change({ ...changes(active), progress: null });
      // One that stays ended is still shown from stored progress, and has no tick to announce the change.
      if (changes && hasEnded(active.run.status)) {
        active.change({ progress: active.progress });
        this.#services.onChange(id);
      }
    } finally {
      if (hasEnded(active.run.status)) this.#active.delete(id);
      else active.tick();
    }
  }

  /** Settles once a run that this engine carries on has ended or needs a person. */
  async rested(id: string): Promise<void> {
    while (!this.#closed && this.#active.get(id)?.run.status === 'running') await this.#changed.promise;
  }

  /** What a window does when it opens: carries every run on, and finishes any stop that a crash cut short. */
  async attendAll(): Promise<void> {
    const { store } = this.#services.project;
    const withLanes = new Set(listRunsWithOpenLanes(store));
    for (const { id, status } of listRuns(store)) {
      if (!hasEnded(status)) await this.attend(id);
      else if (status === 'stopped' && withLanes.has(id)) await this.#end(id);
    }
  }

  async pause(id: string): Promise<void> {
    await this.attend(id, ({ run }) => {
      if (hasEnded(run.status)) throw new UserError('bad_input', `Run ${id} has ended, so there is nothing to pause.`);
      releaseHolds(this.#services.project.store, id);
      return { status: 'paused' };
    });
  }

  async resume(id: string): Promise<void> {
    const { status } = this.inspect(id).run;
    // The user may know better than we do that a limit is over.
    forgetRateLimits(this.#services.project.store);
    const isHeld = status === 'paused' || status === 'stopped' || status === 'failed';
    await this.attend(id, isHeld ? () => ({ status: 'running' }) : undefined);
    reconsiderWaits();
  }

  async stop(id: string, who: string): Promise<void> {
    await this.#active.get(id)?.ending;
    const { run } = this.inspect(id);
    if (!hasEnded(run.status)) {
      this.recordUserDecision(id, { gate: 'run', subject: run.title, option: 'stop', who, why: 'Stopped the run.' });
    } else if (run.status !== 'stopped') return;
    // A run that reads as stopped is ended again, because a crash may have cut its stop short.
    await this.#end(id);
  }

  async decide(dossier: string, answer: Answer, who: string): Promise<string> {
    const { run, stops } = this.#services.desk.answer(dossier, answer, who);
    if (stops) await this.#end(run);
    // The step that asked hears the answer first, so that the run no longer reads as waiting.
    else await setImmediate().then(() => this.attend(run));
    return run;
  }

  recordUserDecision(id: string, decision: Record<'gate' | 'subject' | 'option' | 'who' | 'why', string>): void {
    recordDecision(this.#services.project.store, id, newId('u'), { ...decision, by: 'user', at: Date.now() });
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#changed.resolve();
    await Promise.allSettled(this.#active.values().map((active) => active.detach()));
  }

  async #end(id: string): Promise<void> {
    // Not awaited when it is under way: a tick in between would undo the stored stop.
    const active = this.isAttended(id) ? this.inspect(id) : await this.#take(id);
    // Stored first, so that a crash while its lanes are being saved does not set the run going again.
    active.change({ status: 'stopped' });
    await active.end('stopped', 'Stopped');
  }

  /** The run's one loop, after any earlier one has ended. */
  async #take(id: string): Promise<ActiveRun> {
    for (let earlier = this.#active.get(id); earlier?.ending; earlier = this.#active.get(id)) {
      await earlier.ending.catch(() => {});
      if (this.#active.get(id) === earlier) this.#active.delete(id);
    }
    if (this.#closed) throw new UserError('disconnected', 'The engine is closing. Try again.');
    const active = this.inspect(id);
    this.#active.set(id, active);
    return active;
  }
}

export function refuseIfDiscarded({ id, discardedAt }: RunRow): void {
  if (discardedAt === null) return;
  throw new UserError('bad_input', `Run ${id} was discarded. To go on, start a run with --base ${tipRef(id)}`);
}
