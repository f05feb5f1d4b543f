import type { Answer, Dossier } from '#shared/dossier';
import { errorMessage } from '#shared/errors';
import { headline } from '#shared/text';
import type { Project } from '../lanes/lane.ts';
import { recordDecision } from '../store/decisions.ts';
import type { RunRow, StepAbout, StepOutcome, StepRow } from '../store/schema.ts';
import { saveStep } from '../store/steps.ts';
import { newId } from '../support/ids.ts';
import type { Action } from './actions.ts';
import type { DossierDesk } from './dossier-desk.ts';
import { performEffect } from './effects/index.ts';
import type { RunKind } from './kind.ts';
import { languageOfRun } from './language/language.ts';
import { translateDossier } from './language/translate.ts';
import type { Limiter, Need, Slot } from './limiter.ts';
import { noteOnEnd, noteOnStart } from './notes.ts';
import { Blocked, type Step } from './step.ts';

/** What a flight needs of its run. */
export interface FlightContext {
  project: Project;
  desk: DossierDesk;
  limiter: Limiter;
  run: RunRow;
  steps: Map<string, StepRow>;
  effects: RunKind['effects'];
  changeRun: (changes: Partial<RunRow>) => void;
  onChange: () => void;
  onNote: (note: string) => void;
}

/** One action on its way: it waits for a slot, is recorded as started, is performed, and its outcome is recorded. */
export class Flight {
  readonly action: Action;
  /** Never rejects, unless the database cannot be written. */
  readonly landed: Promise<void>;
  state: 'queued' | 'working' | 'asking' | 'watching' | 'resting' = 'working';
  /** Why it cannot go on for now. It stands in for the run's headline. */
  notice: string | null = null;
  readonly #context: FlightContext;
  readonly #controller: AbortController = new AbortController();
  #slot: Slot | null = null;

  constructor(context: FlightContext, action: Action) {
    this.#context = context;
    this.action = action;
    this.landed = this.takesSlot ? this.#flyInSlot() : this.#fly();
  }

  get holdsSlot(): boolean {
    return this.#slot !== null;
  }

  get takesSlot(): boolean {
    return ['job', 'check', 'measure'].includes(this.action.type);
  }

  /** Stops waiting. The step's processes go on, and its row stays, for the runner to keep or to clear. */
  abort(): void {
    this.#controller.abort();
  }

  async #flyInSlot(): Promise<void> {
    this.state = 'queued';
    try {
      this.#slot = await this.#context.limiter.acquire(this.#need(), this.#controller.signal);
    } catch {
      return;
    }
    try {
      this.state = 'working';
      if (!this.#controller.signal.aborted) await this.#fly();
    } finally {
      this.#slot?.release();
    }
  }

  #need(): Need {
    const { run, steps } = this.#context;
    if (this.action.type === 'measure') return this.action.request.exclusive ? 'exclusive' : 'measurement';
    // A step that was started before a restart is already running, whatever the limit.
    return steps.has(this.action.key) ? Infinity : run.settings.concurrency;
  }

  async #fly(): Promise<void> {
    const { desk, run, steps } = this.#context;
    const row = steps.get(this.action.key) ?? this.#begin();
    let outcome: StepOutcome;
    try {
      outcome = { ok: true, result: await performEffect(this.#stepFor(row), this.action, this.#context.effects) };
    } catch (error) {
      if (this.#controller.signal.aborted) return;
      const unblock = 'Put right what the message names, then try again.';
      const title = `The ${this.action.type} step could not be carried out`;
      outcome = {
        ok: false,
        blocker: error instanceof Blocked ? error.blocker : { title, unblock, output: errorMessage(error) },
      };
    }
    this.#context.project.store.transaction(() => {
      if (this.action.type === 'job') desk.withdraw(run.id, ({ step }) => step === row.key);
      this.#save(row, { outcome, endedAt: Date.now() });
    });
    this.#note(noteOnEnd(row));
  }

  #begin(): StepRow {
    const { key, type } = this.action;
    const blank = { terminal: null, outcome: null, endedAt: null };
    const about = aboutOf(this.action);
    const row = {
      run: this.#context.run.id,
      key,
      type,
      about,
      attempt: newId('t', 6),
      startedAt: Date.now(),
      ...blank,
    };
    this.#save(row, {});
    this.#context.steps.set(key, row);
    this.#note(noteOnStart(this.action));
    return row;
  }

  #stepFor(row: StepRow): Step {
    const { project, desk, run, changeRun, onChange } = this.#context;
    return {
      project,
      run,
      row,
      signal: this.#controller.signal,
      change: (changes) => this.#save(row, changes),
      announce: onChange,
      standBy: (state, notice) => {
        if (state === this.state && notice === this.notice) return;
        if (this.takesSlot && notice !== this.notice) this.#note(notice);
        this.state = state;
        this.notice = notice;
        onChange();
      },
      changeRun,
      decide: (decision, topic) => {
        recordDecision(project.store, run.id, topic ? `${row.key} ${row.attempt} ${topic}` : row.key, decision);
        if (topic) this.#note(`${decision.gate}: ${decision.subject}. ${headline(decision.why)}`);
      },
      standAside: (state, wait) => this.#standAside(state, wait),
      ask: (topic, dossier, signal) => this.#ask(topic, dossier, signal),
      withdraw: (except) => {
        desk.withdraw(run.id, ({ step, topic }) => step === row.key && topic !== except);
        onChange();
      },
    };
  }

  async #ask(topic: string, dossier: Dossier, signal: AbortSignal): Promise<Answer> {
    const { desk, run, onChange } = this.#context;
    const { id, answer } = desk.open(run.id, this.action.key, topic, translateDossier(dossier, languageOfRun(run)));
    if (answer) return answer;
    this.state = 'asking';
    this.#slot?.setIdle(true);
    onChange();
    try {
      return await desk.awaitAnswer(id, signal);
    } finally {
      this.state = 'working';
      this.#slot?.setIdle(false);
      onChange();
    }
  }

  async #standAside<Value>(state: 'working' | 'asking', wait: Promise<Value>): Promise<Value> {
    const { limiter, run, onChange } = this.#context;
    this.#slot?.release();
    this.#slot = null;
    this.state = state;
    onChange();
    const value = await wait.finally(() => (this.state = 'working'));
    onChange();
    if (this.takesSlot) this.#slot = await limiter.acquire(run.settings.concurrency, this.#controller.signal);
    return value;
  }

  #save(row: StepRow, changes: Partial<StepRow>): void {
    saveStep(this.#context.project.store, { ...row, ...changes });
    Object.assign(row, changes);
    this.#context.onChange();
  }

  #note(note: string | null): void {
    if (note) this.#context.onNote(note);
  }
}

function aboutOf({ type, request }: Action): StepAbout {
  if (type === 'job')
    return {
      lane: request.lane,
      task: request.task,
      name: request.job,
      role: request.role,
      repairs: request.repairs,
      scope: request.scope,
      approved: request.approved,
    };
  if (type === 'session') return { lane: request.lane };
  if (type !== 'check') return {};
  const { lane, task, gate, name, command, commit } = request;
  return { lane, task, gate, name, command, commit };
}
