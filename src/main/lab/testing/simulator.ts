// Drives a lab's `next` as the runner does, against a model of lanes, agents, checks and a metric.
import assert from 'node:assert/strict';
import type { Autonomy, Settings } from '#shared/config';
import { dossierSchema } from '#shared/dossier';
import { NO_GRANTS } from '#shared/guard';
import { FINDINGS_HEADINGS, labSchema } from '#shared/lab';
import type { Action, Job, MeasureRequest } from '../../runs/actions.ts';
import type { RunState } from '../../runs/kind.ts';
import type { StepOutcome } from '../../store/schema.ts';
import { firstInput, type LabInput } from '../input.ts';
import { next } from '../next.ts';

export const BEHAVIOURS = [
  'sound',
  'idle',
  'failing',
  'cheating',
  'silent',
  'timeout',
  'crashed',
  'wordy',
  'floor',
  'asking',
] as const;
export type Behaviour = (typeof BEHAVIOURS)[number];

export interface Setup {
  lab: object;
  behaviourOf?: (id: string) => Behaviour;
  /** One run of the metric. The base's id is null. */
  sample?: (id: string | null) => number;
  /** What the lead or the adviser writes. */
  result?: (job: Job) => unknown;
  autonomy?: Autonomy;
  concurrency?: number;
  degraded?: boolean;
}

const FINDINGS = {
  'findings.json': JSON.stringify({ status: 'completed', findings: [], artifacts: [] }),
  'findings.md': FINDINGS_HEADINGS.map((heading) => `# ${heading}`).join('\n'),
};
const PATHS: Partial<Record<Behaviour, string[]>> = { idle: [], cheating: ['bench.js'], floor: ['code.js', '.env'] };

export class Simulator {
  readonly steps = new Map<string, { outcome: StepOutcome }>();
  readonly completed: Action[] = [];
  /** The open ones. */
  readonly lanes = new Map<string, { task: string | null; engineOnly: boolean; built: boolean }>();
  readonly state: RunState<LabInput>;
  now: ReturnType<typeof next>;
  readonly #setup: Setup;
  readonly #released = new Map<string, { task: string | null; engineOnly: boolean }>();

  constructor(setup: Setup) {
    const { lab, autonomy = 'gated', concurrency = 4, degraded } = setup;
    const team = { lead: { agent: 'one' }, worker: { agent: 'one' }, adviser: { agent: degraded ? 'one' : 'two' } };
    const settings = {
      agents: {},
      sandbox: { enabled: true, grants: NO_GRANTS, declined: [] },
      checks: [
        { name: 'build', run: 'build' },
        { name: 'test', run: 'test' },
      ],
      timeouts: { check: 60, job: 60, start: 60, silence: 60 },
      services: null,
      setup: null,
      copy: [],
      concurrency,
    } as unknown as Settings;
    this.#setup = setup;
    this.state = {
      run: { id: 'r1', title: 'A lab', autonomy, base: 'base', baseName: 'main', branch: 'espalier/a', settings },
      input: firstInput(labSchema.parse({ question: 'Why?', ...lab }), team, 60),
      steps: this.steps,
    };
    this.now = next(this.state);
  }

  get dossier() {
    return this.now.actions.flatMap((action) => (action.type === 'dossier' ? action.request.dossier : []))[0];
  }

  complete(actions: Action[], option = '', note = ''): this {
    for (const action of actions) {
      assert(!this.steps.has(action.key), `${action.key} was asked for again`);
      const result = action.type === 'dossier' ? answerTo(action.request.dossier, option, note) : this.#perform(action);
      this.steps.set(action.key, { outcome: { ok: true, result: JSON.parse(JSON.stringify(result)) } });
      this.completed.push(action);
    }
    this.now = next(this.state);
    return this;
  }

  /** Goes on until the lab ends or only dossiers are left. */
  settle(): this {
    for (;;) {
      const actions = this.now.actions.filter(({ type }) => type !== 'dossier');
      if (actions.length === 0 || this.now.ending) return this;
      this.complete(actions);
    }
  }

  answer(option: string, note = ''): this {
    const asking = this.settle().now.actions.filter(({ type }) => type === 'dossier');
    return this.complete(asking.slice(0, 1), option, note).settle();
  }

  amend(change: (input: LabInput) => LabInput): this {
    this.state.input = change(this.state.input);
    return this.complete([]);
  }

  /** What a stop does, and the end of a run. */
  release(chosen: (name: string) => boolean = () => true): null {
    for (const [name, lane] of [...this.lanes].filter(([each]) => chosen(each))) {
      this.#released.set(name, lane);
      this.lanes.delete(name);
    }
    return null;
  }

  #perform({ key, type, request }: Action): unknown {
    if (type === 'lane') {
      this.lanes.set(request.name, {
        task: request.task ?? null,
        engineOnly: request.engineOnly ?? false,
        built: false,
      });
    }
    if (type === 'release') {
      return this.release((name) =>
        'lanes' in request ? request.lanes.includes(name) : !request.allBut.includes(name),
      );
    }
    if (type === 'job') return { terminal: key, output: null, asked: [], ...this.#job(request) };
    if (type === 'lookUp') return { linked: [], unmatched: [] };
    if (type === 'salvage') {
      const by = { agent: 'stand-in' };
      return this.lanes.has(request.lane) ? { files: FINDINGS, outbox: 'outbox', worktree: request.lane, by } : null;
    }
    if (type === 'measure') return this.#measure(request);
    if (type === 'commit') {
      const paths = (PATHS[this.#behaviourIn(request.lane)] ?? ['code.js']).filter(
        (path) => !request.revert?.includes(path),
      );
      return {
        commit: paths.length > 0 ? `commit-${request.lane}` : null,
        files: paths.map((path) => ({ path, added: 1, removed: 0 })),
        floorEdits: paths.filter((path) => path === '.env').map((path) => ({ path, kind: 'environment', excerpt: '' })),
      };
    }
    if (type === 'check') {
      const laneWasRebuilt = !this.lanes.has(request.lane) || undefined;
      const lane = this.#reopen(request.lane);
      assert(lane.engineOnly, 'a check ran in an agent’s lane');
      lane.built ||= request.name === 'build';
      const passes = request.name === 'build' || (lane.built && this.#behaviourIn(request.lane) !== 'failing');
      return { outcome: passes ? 'passed' : 'failed', detail: '', failures: [], terminal: key, laneWasRebuilt };
    }
    if (type === 'amend') this.state.input = request.input as LabInput;
    return type === 'remember' ? request.value : null;
  }

  #job(job: Job) {
    assert(!this.#reopen(job.lane).engineOnly, 'an agent started in the engine’s lane');
    assert.notEqual(job.prompt(), '');
    if (job.job !== 'hypothesis') {
      const result = this.#setup.result?.(job) ?? { verdict: 'pass', confidence: 'high', rationale: 'Sound.' };
      return { output: JSON.stringify(result) };
    }
    const behaviour = this.#behaviourIn(job.lane);
    const isCutShort = behaviour === 'timeout' || behaviour === 'crashed';
    return {
      written: { files: behaviour === 'silent' ? {} : FINDINGS, outbox: 'outbox', worktree: job.lane },
      cutShort: isCutShort ? { how: behaviour, detail: 'It ended' } : undefined,
      asked:
        isCutShort || (behaviour === 'asking' && !job.approved)
          ? [{ command: 'npm publish', reason: 'It publishes.' }]
          : [],
    };
  }

  #measure({ lanes, runs, exclusive }: MeasureRequest) {
    if (!lanes.every((name) => this.lanes.has(name))) return null;
    return lanes.map((name) => {
      const { task, engineOnly, built } = this.#reopen(name);
      assert(engineOnly, 'an agent’s lane was measured');
      assert(built || !exclusive, `${name} was measured without its build`);
      if (this.#behaviourIn(name) === 'wordy')
        return { samples: [], failure: { detail: 'printed no number', terminal: name } };
      return { samples: Array.from({ length: runs }, () => this.#setup.sample?.(task) ?? 1), failure: null };
    });
  }

  #reopen(name: string) {
    const lane = this.lanes.get(name) ?? {
      ...(this.#released.get(name) ?? assert.fail(`No lane ${name}`)),
      built: false,
    };
    this.lanes.set(name, lane);
    return lane;
  }

  #behaviourIn(lane: string): Behaviour {
    const { task } = this.#reopen(lane);
    return (task !== null && this.#setup.behaviourOf?.(task)) || 'sound';
  }
}

function answerTo(dossier: unknown, option: string, note: string) {
  const { title, options } = dossierSchema.parse(dossier);
  assert(
    options.some(({ id }) => id === option),
    `"${title}" does not offer ${option}`,
  );
  return { option, note };
}
