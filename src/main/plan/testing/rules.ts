// What must hold of every plan run, judged from the steps that it asks for and what they gave.
import assert from 'node:assert/strict';
import { dossierSchema } from '#shared/dossier';
import type { Action, CheckResult } from '../../runs/actions.ts';
import type { StepOutcome } from '../../store/schema.ts';
import { scopeMatcher } from '../../runs/scope.ts';
import type { Simulator } from './simulator.ts';
import { BASE } from './world.ts';

export const FLOOR_FILE = 'shared/main.tf';
export const SHARED_FILES = ['shared/one.txt', 'shared/two.txt'];

function lanesOf({ type, request }: Action): string[] {
  if (type === 'lane') return [request.name];
  if (type === 'release') return 'lanes' in request ? request.lanes : [];
  return 'lane' in request ? [request.lane] : [];
}

export class Rules {
  readonly #run: Simulator;
  readonly #meanings = new Map<string, string>();
  readonly #approved = new Set<number>();
  /** "commit command" for each check that held in the gate lane, and "commit review" for each review. */
  readonly #held = new Set<string>();
  readonly #tips = new Set([BASE]);
  /** By lane: repairs since the last G3, and whether the work has failed since the last repair. */
  readonly #repairs = new Map<string, number>();
  readonly #failed = new Set<string>();
  /** The tasks whose floor edits the user has allowed, and "lane command" for each approval not yet handed to a job. */
  readonly #allowedEdits = new Set<string>();
  readonly #allowedCommands = new Set<string>();
  #wanted: string[] = [];
  #revision = 1;
  #reviewed = '';

  constructor(run: Simulator) {
    this.#run = run;
  }

  /** Call whenever the run has been replayed. */
  inspect(): void {
    const { now, steps } = this.#run;
    const keys = now.actions.map(({ key }) => key);
    assert.ok(now.ending ?? keys.length > 0, 'stuck with no action and no dossier');
    assert.equal(new Set(keys).size, keys.length, 'a key is wanted twice');
    if (now.progress.revision === this.#revision) {
      for (const key of this.#wanted) assert.ok(steps.has(key) || keys.includes(key), `dropped ${key}`);
    }
    this.#wanted = keys;
    this.#revision = now.progress.revision;

    const lanes = now.actions.flatMap(lanesOf);
    assert.equal(new Set(lanes).size, lanes.length, 'two steps use one lane');
    for (const action of now.actions) this.#inspectAction(action);
    this.#inspectScopes();
    if (now.ending) this.#inspectEnding();
  }

  /** Call when a step has completed, before `inspect`. */
  record(action: Action, outcome: StepOutcome, option: string): void {
    if (!outcome.ok) return;
    const { type, request } = action;
    if (type === 'decision' && request.gate === 'G1' && request.option === 'approve')
      this.#approved.add(this.#revision);
    if (type === 'advance') this.#tips.add(request.commit);
    if (type === 'check') {
      if ((outcome.result as CheckResult).outcome === 'failed') this.#blame(request.lane);
      else if (request.lane === 'gate') this.#held.add(`${request.commit} ${request.command}`);
    }
    if (type === 'finding' && request.name === 'review') {
      this.#reviewed = request.commit ?? '';
      if (request.passed) this.#held.add(`${request.commit} review`);
      this.#blame('gate');
    }
    if (
      type === 'job' &&
      request.role === 'worker' &&
      !request.approved &&
      request.prompt().includes('This is: Repair')
    ) {
      const repairs = (this.#repairs.get(request.lane) ?? 0) + 1;
      assert.ok(repairs <= 3, 'a fourth repair without G3');
      assert.ok(this.#failed.delete(request.lane), 'a repair with no failure of the work');
      this.#repairs.set(request.lane, repairs);
    }
    for (const command of type === 'job' ? (request.approved ?? []) : []) {
      assert.ok(this.#allowedCommands.delete(`${request.lane} ${command}`), 'a command that the user did not allow');
    }
    if (type !== 'dossier') return;
    const { gate, lane = '', task, title, output } = request.dossier;
    if (gate === 'floor' && option === 'allow') {
      if (title.includes('wants to run')) this.#allowedCommands.add(`${lane} ${output}`);
      else this.#allowedEdits.add(task ?? '');
    }
    if (gate === 'G1' && option !== 'changes') this.#approved.add(this.#revision);
    if (gate === 'G3' && option === 'retry' && task) this.#repairs.delete(lane);
    if (option === 'overrule' || option === 'accept') this.#held.add(`${this.#reviewed} review`);
  }

  #blame(lane: string): void {
    for (const name of lane === 'gate' ? this.#run.world.lanes.keys() : [lane]) this.#failed.add(name);
  }

  #inspectAction(action: Action): void {
    const { key, type, request } = action;
    const prompt = type === 'job' ? request.prompt() : '';
    const meaning = JSON.stringify(type === 'job' ? { ...request, schema: null, prompt } : request);
    const earlier = this.#meanings.get(key);
    if (earlier !== undefined) return assert.equal(meaning, earlier, `${key} changed its meaning`);
    this.#meanings.set(key, meaning);

    if (type === 'dossier') {
      const { options } = dossierSchema.parse(request.dossier);
      assert.ok(
        options.some(({ id }) => id === 'stop'),
        'a dossier with no way to stop',
      );
    }
    if (type === 'job' || type === 'session') assert.notEqual(request.lane, 'gate', 'an agent in the gate lane');
    assert.doesNotMatch(prompt, /\{\{|undefined|\[object/, 'a hole in a prompt');
    if (type === 'job' && request.role === 'worker') this.#inspectWorker(request.task ?? '', request.lane);
    if (type === 'advance' && !this.#tips.has(request.commit)) this.#inspectAdvance(request.commit);
  }

  #inspectWorker(id: string, lane: string): void {
    const { now, statuses, tasks, world } = this.#run;
    assert.ok(this.#approved.has(now.progress.revision), 'a worker before G1');
    const { waves } = now.progress;
    const own = waves.findIndex((wave) => wave.tasks.some(({ task }) => task.id === id));
    for (const { status } of waves.slice(0, own).flatMap((wave) => wave.tasks)) {
      assert.ok(['done', 'skipped', 'blocked'].includes(status), 'a Wave started before an earlier one ended');
    }
    const present = world.workIn(world.lane(lane).start);
    for (const needed of tasks.filter(({ task }) => this.#stateOf(id).task.after.includes(task.id))) {
      assert.equal(statuses[needed.task.id], 'done', 'a task started without its dependency');
      assert.ok(needed.commits.length === 0 || present.includes(needed.task.id), 'a lane lacks its dependency');
    }
  }

  #inspectAdvance(commit: string): void {
    const { world, state } = this.#run;
    const added = world.history(commit).slice(world.history(world.tip).length);
    const tasks = added.map(({ task }) => this.#stateOf(task).task);
    const commands = [...tasks.map(({ verify }) => verify), ...state.run.settings.checks.map(({ run }) => run)];
    // The final review follows a final fix, in place of its Wave's own.
    if (!tasks.some(({ id }) => id.startsWith('final-fix'))) commands.push('review');
    for (const command of commands.filter(Boolean)) {
      assert.ok(this.#held.has(`${commit} ${command}`), `advanced past a gate that did not pass: ${command}`);
    }
    for (const { task: id, files } of added) {
      const { task, widened, status } = this.#stateOf(id);
      const allowed = scopeMatcher([...task.scope, ...widened.map(({ path }) => path)]);
      assert.ok(files.every(allowed), 'a file outside its scope landed');
      assert.ok(!files.includes(FLOOR_FILE) || this.#allowedEdits.has(id), 'a floor edit landed unasked');
      assert.notEqual(status, 'skipped', 'skipped work landed');
    }
  }

  #inspectScopes(): void {
    const active = this.#run.tasks.filter(({ status }) => ['working', 'waiting', 'ready'].includes(status));
    for (const path of SHARED_FILES) {
      assert.ok(active.filter(({ task }) => scopeMatcher(task.scope)(path)).length <= 1, 'overlapping scopes at once');
    }
  }

  #inspectEnding(): void {
    const { now, tasks, world, state } = this.#run;
    assert.equal(world.tip, now.progress.tip);
    const landed = new Set(world.workIn(world.tip));
    for (const { task, commits } of tasks) assert.equal(landed.has(task.id), commits.length > 0);
    if (now.ending !== 'done') return;
    assert.ok(
      tasks.every(({ status }) => status === 'done'),
      'done with an unfinished task',
    );
    const commands = [...tasks.map(({ task }) => task.verify), ...state.run.settings.checks.map(({ run }) => run)];
    for (const command of [...commands.filter(Boolean), 'review']) {
      assert.ok(this.#held.has(`${world.tip} ${command}`), `done without ${command} on the tip`);
    }
  }

  #stateOf(id: string) {
    return this.#run.tasks.find(({ task }) => task.id === id) ?? assert.fail(`There is no task ${id}.`);
  }
}
