// Writes the rows of runs that never ran, for what only reads them.
import { recordDecision } from '../../src/main/store/decisions.ts';
import { insertDossier } from '../../src/main/store/dossiers.ts';
import type { Store } from '../../src/main/store/open.ts';
import { runs } from '../../src/main/store/schema.ts';
import { saveStep } from '../../src/main/store/steps.ts';
import { recordUsage } from '../../src/main/store/usage.ts';

export class History {
  readonly #store: Store;
  readonly #at: number;
  #run = '';
  #count = 0;

  constructor(store: Store, at: number) {
    this.#store = store;
    this.#at = at;
  }

  /** What follows belongs to this run. */
  run(id: string, rest: object = {}) {
    this.#run = id;
    const names = { id, title: id, headline: '', base: '', baseName: 'main', branch: id };
    const state = { kind: 'plan', status: 'done', autonomy: 'gated', settings: { autonomy: 'gated' }, input: {} };
    const row = { ...names, ...state, createdAt: this.#at, updatedAt: this.#at, ...rest };
    this.#store.insert(runs).values(row).run();
    return this;
  }

  check(gate: string, name: string, outcome: string, rest: object = {}) {
    return this.#step('check', { gate, name }, { outcome, seconds: 40, ...rest });
  }

  finding(gate: string, name: string, passed: boolean) {
    return this.#step('finding', {}, { gate, name, passed });
  }

  job(agent: string, lane: string, repairs?: number) {
    return this.#step('job', { lane, repairs, assignment: { agent } }, {});
  }

  usage(agent: string, lane: string, costUsd: number) {
    const row = { conversation: this.#run, id: this.#key(), run: this.#run, lane, agent, at: this.#at };
    recordUsage(this.#store, { ...row, input: 1000, cached: 0, output: 100, costUsd });
    return this;
  }

  /** It recommends `approve`. With no option it is still open. */
  dossier(gate: string, option: string | null, seconds: number) {
    const row = { id: this.#key(), run: this.#run, step: '', topic: '', openedAt: this.#at };
    const body = { gate, title: 'A question', form: 'recommendation', recommended: 'approve' };
    const closed = option && { status: 'decided', answer: { option }, closedAt: this.#at + seconds * 1000 };
    insertDossier(this.#store, { ...row, body, status: 'open', ...closed });
    return this;
  }

  override(subject: string) {
    const decision = { gate: 'routing', subject, option: 'override', by: 'user', who: 'A user', why: '', at: this.#at };
    recordDecision(this.#store, this.#run, this.#key(), decision);
    return this;
  }

  /** Adds copies of everything so far, which must be one run. */
  repeat(copies: number) {
    const database = this.#store.$client;
    const copy = `WITH RECURSIVE copy (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < ${copies})`;
    for (const table of ['runs', 'steps', 'dossiers', 'usage']) {
      const columns = database.pragma(`table_info(${table})`).map(({ name }) => name);
      const values = columns.map((name) => (name === 'id' || name === 'run' ? `${name} || '-' || n` : name));
      database.exec(`${copy} INSERT INTO ${table} SELECT ${values.join()} FROM copy CROSS JOIN ${table}`);
    }
  }

  #step(type: string, about: object, result: object) {
    const times = { startedAt: this.#at, endedAt: this.#at + 1000 };
    const row = { run: this.#run, key: this.#key(), type, about, attempt: '', terminal: null, ...times };
    saveStep(this.#store, { ...row, outcome: { ok: true, result } });
    return this;
  }

  #key() {
    return `${this.#run}-${this.#count++}`;
  }
}
