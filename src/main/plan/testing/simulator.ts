// Drives a plan run's `next` as the runner does, one step at a time.
import type { Autonomy, Check } from '#shared/config';
import { dossierSchema } from '#shared/dossier';
import { NO_GRANTS } from '#shared/guard';
import type { Plan } from '#shared/plan';
import type { ChangeRequest } from '#shared/review';
import type { Decision } from '#shared/run';
import type { Action, ActionType, RequestOf } from '../../runs/actions.ts';
import type { RunState } from '../../runs/kind.ts';
import type { MemoryInput } from '../../runs/memory/input.ts';
import { isWithinLimit } from '../../runs/unasked.ts';
import type { StepOutcome } from '../../store/schema.ts';
import { next } from '../next.ts';
import { firstRevision, keptPart, type PlanInput, revised, wavesToKeep, withRequest } from '../revision.ts';
import { validatePlan } from '../validate.ts';
import { BASE, type Script, World } from './world.ts';

export interface Setup extends Script {
  plan: Plan;
  /** The lead writes the plan, instead of the user bringing it. */
  led?: boolean;
  reading?: Partial<Pick<PlanInput, 'request' | 'size' | 'stance'>>;
  autonomy?: Autonomy;
  checks?: Check[];
  degraded?: boolean;
  memory?: MemoryInput;
}

export function task(id: string, rest: object = {}) {
  return { id, goal: `Write ${id}.txt`, scope: [`${id}.txt`], verify: `test ${id}`, ...rest };
}

export function planOf(...tasks: object[]): Plan {
  const checked = validatePlan({ title: 'A plan', tasks });
  if (!checked.ok) throw new Error(checked.problems.join('\n'));
  return checked.value;
}

/** What the database would give back. Frozen, so that a replay that changes it throws. */
function stored<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_key, entry) => Object.freeze(entry));
}

export class Simulator {
  readonly world: World;
  readonly steps = new Map<string, { outcome: StepOutcome }>();
  readonly decisions: Decision[] = [];
  readonly completed: Action[] = [];
  readonly state: RunState<PlanInput>;
  now: ReturnType<typeof next>;

  constructor({
    plan,
    led,
    reading,
    autonomy = 'gated',
    checks = [{ name: 'test', run: 'test' }],
    degraded,
    memory,
    ...script
  }: Setup) {
    const result: Script['result'] = (job) => script.result?.(job) ?? (job.job === 'plan' ? plan : undefined);
    this.world = new World({ ...script, result });
    const team = {
      scout: { agent: 'one' },
      lead: { agent: 'one' },
      worker: { agent: 'one' },
      adviser: { agent: degraded ? 'one' : 'two' },
    };
    const timeouts = { check: 60, job: 60, start: 60, silence: 60 };
    const sandbox = { enabled: true, grants: NO_GRANTS, declined: [] };
    const settings = {
      sandbox,
      services: null,
      autonomy,
      concurrency: 4,
      setup: null,
      try: null,
      copy: [],
      checks,
      timeouts,
      agents: {},
      roles: team,
    };
    this.state = {
      run: stored({ id: 'r1', title: 'A run', autonomy, base: BASE, baseName: 'main', branch: 'espalier/a', settings }),
      input: stored({
        request: led ? 'Do it' : null,
        team,
        revision: firstRevision(led ? null : plan),
        memory,
        ...reading,
      }),
      steps: this.steps,
    };
    this.now = next(this.state);
  }

  get tasks() {
    return this.now.progress.waves.flatMap(({ tasks }) => tasks);
  }

  get statuses() {
    return Object.fromEntries(this.tasks.map((state) => [state.task.id, state.status]));
  }

  /** The first open dossier. */
  get dossier() {
    return this.now.actions.flatMap((action) => (action.type === 'dossier' ? action.request.dossier : []))[0];
  }

  requests<Type extends ActionType>(type: Type) {
    return this.completed.filter((action) => action.type === type).map(({ request }) => request as RequestOf<Type>);
  }

  complete(action: Action, option = '', note = ''): StepOutcome {
    const outcome = stored(this.#outcomeOf(action, option, note));
    this.steps.set(action.key, { outcome });
    this.completed.push(action);
    this.now = next(this.state);
    return outcome;
  }

  /** Goes on until the run ends or only dossiers are left. */
  settle(): this {
    for (;;) {
      const action = this.now.actions.find(({ type }) => type !== 'dossier');
      if (!action) return this;
      this.complete(action);
    }
  }

  answer(option: string, note = ''): this {
    const action = this.settle().now.actions.find(({ type }) => type === 'dossier');
    if (!action) throw new Error(`No dossier is open to answer with ${option}.`);
    this.complete(action, option, note);
    return this.settle();
  }

  /** Without a note, the same plan is run again from the Waves that are kept. */
  revise(request: { note?: string; keepWaves?: number }): this {
    const { progress } = this.now;
    const kept = keptPart(wavesToKeep(progress, request.keepWaves), progress.plan);
    const checked = request.note ? null : validatePlan(progress.plan, kept);
    const plan = checked?.ok ? checked.value : undefined;
    this.state.input = stored(revised(this.state.input, progress, { ...request, plan }));
    this.now = next(this.state);
    return this;
  }

  request(note: string, comments: object[] = []): this {
    this.state.input = stored(withRequest(this.state.input, { note, comments } as ChangeRequest));
    this.now = next(this.state);
    return this;
  }

  #outcomeOf(action: Action, option: string, note: string): StepOutcome {
    if (action.type === 'dossier') {
      const { gate, title, options } = dossierSchema.parse(action.request.dossier);
      if (!options.some(({ id }) => id === option)) throw new Error(`"${title}" does not offer ${option}.`);
      this.decisions.push({ gate, subject: title, option, by: 'user', who: 'A user', why: note, at: 0 });
      return { ok: true, result: { option, note } };
    }
    if (this.world.script.blocks?.(action)) return { ok: false, blocker: { title: 'No disk', unblock: 'Free some.' } };
    if (action.type === 'decision') {
      const isAllowed = isWithinLimit(action.request, this.decisions);
      if (isAllowed) this.decisions.push({ ...action.request, at: 0 });
      return { ok: true, result: isAllowed };
    }
    if (action.type === 'amend') this.state.input = stored(action.request.input as PlanInput);
    return { ok: true, result: this.world.perform(action) };
  }
}
