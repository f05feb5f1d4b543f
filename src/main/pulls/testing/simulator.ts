// Drives `next` and the run's real effects, on a real database, against the model. Lanes, agents and checks are scripted.
import assert from 'node:assert/strict';
import { dossierSchema, type Dossier } from '#shared/dossier';
import { PULL_DEFAULTS } from '#shared/pull-config';
import type { Action, Job } from '../../runs/actions.ts';
import { Blocked, type Step } from '../../runs/step.ts';
import { openStore } from '../../store/open.ts';
import { insertRun } from '../../store/runs.ts';
import type { RunRow, StepOutcome } from '../../store/schema.ts';
import type { PullInput } from '../cycle.ts';
import { createEffects } from '../effects.ts';
import { next } from '../next.ts';
import { Crash, World } from './world.ts';

const IDLE = new Error('The watch has nothing new.');
const store = openStore(':memory:');
let runs = 0;

export class Simulator {
  readonly world = new World();
  readonly journal = new Map<string, { outcome: StepOutcome | null; startedAt: number }>();
  /** Every dossier that was ever opened, by its step. */
  readonly asked = new Map<string, Dossier>();
  readonly prompts: string[] = [];
  readonly notices: string[] = [];
  readonly waits: number[] = [];
  /** The cycle that each pushed commit was made in, for those that are fixes. */
  readonly fixes = new Map<string, number>();
  readonly run: RunRow;
  worker: (job: Job) => { changes: boolean; result?: object } = () => ({ changes: true });
  failsGate: (commit: string) => boolean = () => false;
  /** The check fails on the base, and so on every commit unless it is tolerated. */
  isBaseBroken = false;
  now = 0;
  readonly #gated = new Set<string>();
  readonly #effects;
  #lane = '';
  #hasChanges = false;
  #isIdle = false;

  constructor(until: PullInput['until'] = 'ready') {
    const input: PullInput = {
      number: ++runs,
      url: 'https://forge.test/pull',
      branch: 'feature',
      baseBranch: 'main',
      head: 'c0',
      forkPoint: 'b0',
      parent: null,
      worker: { agent: 'mine' },
      until,
    };
    const settings = { pulls: PULL_DEFAULTS, checks: [{ name: 'test', run: 'npm test' }] };
    const texts = {
      title: '',
      status: 'running',
      headline: '',
      autonomy: 'gated',
      base: 'b0',
      baseName: '',
      branch: '',
    };
    this.run = { id: `r${runs}`, kind: 'pull', ...texts, createdAt: 0, updatedAt: 0, settings, input } as RunRow;
    insertRun(store, this.run);
    this.#effects = createEffects({
      connect: async () => this.world.forge,
      now: () => this.now,
      wait: async (milliseconds) => {
        if (this.#isIdle) throw IDLE;
        this.waits.push(milliseconds);
        this.now += milliseconds;
      },
    });
  }

  get state() {
    return next({ run: this.run, input: this.run.input as PullInput, steps: this.journal });
  }

  get open() {
    return this.state.actions.flatMap(({ key, type, request }) =>
      type === 'dossier' ? [{ key, ...request.dossier }] : [],
    );
  }

  answer(option: string, note = '') {
    const { key, options } = this.open.at(-1);
    assert.ok(
      options.some(({ id }) => id === option),
      `There is no option ${option}`,
    );
    this.journal.set(key, { outcome: { ok: true, result: { option, note } }, startedAt: this.now });
  }

  /** Goes on until only GitHub or the user can move it. */
  async settle() {
    for (let steps = 0; await this.step(); steps++) assert.ok(steps < 1000, 'The run never settles');
    return this.state;
  }

  async step() {
    const { actions } = this.state;
    for (const { key, type, request } of actions)
      if (type === 'dossier') this.asked.set(key, dossierSchema.parse(request.dossier));
    const working = actions.filter(({ type }) => type !== 'dossier');
    assert.ok(working.length <= 1, 'A cycle does one thing at a time');
    const [action] = working;
    if (!action) return false;
    const row = this.journal.get(action.key) ?? { outcome: null, startedAt: this.now };
    this.journal.set(action.key, row);
    try {
      row.outcome = { ok: true, result: JSON.parse(JSON.stringify(await this.#perform(action, row))) };
    } catch (error) {
      if (error instanceof Blocked) row.outcome = { ok: false, blocker: error.blocker };
      else if (error === IDLE) return false;
      else if (!(error instanceof Crash)) throw error;
    }
    return true;
  }

  /** Carries out one of the run's own effects, whatever `next` wants. */
  effect(type: string, request: unknown, row = { startedAt: this.now }) {
    this.#isIdle = false;
    const standBy = (state, notice) => {
      this.#isIdle = state !== 'working';
      if (notice) this.notices.push(notice);
    };
    return this.#effects[type]({ project: { store }, run: this.run, row, standBy } as Step, request);
  }

  async #perform(action: Action, row: { startedAt: number }) {
    const { world } = this;
    switch (action.type) {
      case 'remember':
        return action.request.value;
      case 'lane':
        if (action.request.name !== 'gate') this.#lane = action.request.at;
        return null;
      case 'release':
        return null;
      case 'job': {
        this.prompts.push(action.request.prompt());
        const { changes, result } = this.worker(action.request);
        this.#hasChanges = changes;
        return { terminal: 't', output: result ? JSON.stringify(result) : null, asked: [] };
      }
      case 'commit': {
        const commit = this.#hasChanges ? world.commit(this.#lane, `fix ${world.commits.size}`) : null;
        if (commit) this.fixes.set(commit, this.state.progress.cycle);
        return { commit, files: commit ? [{ path: 'a.ts' }] : [], floorEdits: [] };
      }
      case 'check': {
        const { gate, commit, tolerated } = action.request;
        const fails = (this.isBaseBroken && !tolerated) || (gate !== 'Base' && this.failsGate(commit));
        if (!fails) this.#gated.add(commit);
        return {
          outcome: fails ? 'failed' : 'passed',
          detail: 'exited with code 1',
          failures: [],
          output: 'It failed here',
          terminal: 't',
        };
      }
      case 'rebase': {
        const { tip, onto, resolution } = action.request;
        if (!world.conflicts || resolution) return { outcome: 'rebased', commit: world.commit(tip, null, onto) };
        this.#lane = tip;
        return {
          outcome: 'conflict',
          conflict: { commit: tip, subject: 'Ours', paths: ['a.ts'], output: '', head: onto, marked: tip },
        };
      }
      case 'pushPull':
        assert.ok(this.#gated.has(action.request.commit), 'A commit that has not passed the gate is pushed');
        return this.effect(action.type, action.request, row);
      default:
        return this.effect(action.type, action.request, row);
    }
  }
}
