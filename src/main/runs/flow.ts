// Lets a run's pure `next` be written as plain, top-to-bottom code.
//
// `next` runs from the top each time something happens. A step that the journal has returns its recorded result.
// One that it lacks is added to the wanted actions, and its branch goes no further this time.
// So the code between steps must depend only on the run's input and on earlier results of its own branch.
import type { StepOutcome } from '../store/schema.ts';
import type { Action, ActionType, RequestOf, ResultOf } from './actions.ts';
import type { Journal } from './kind.ts';

const SUSPENDED = new Error('This branch waits for a step.');

interface Replay {
  journal: Journal;
  wanted: Action[];
  /** How often each type of step has been reached in each scope, which makes keys unique. */
  visits: Map<string, number>;
}

/** `value` is undefined until the body runs to its end. */
export function replay<Value>(journal: Journal, body: (flow: Flow) => Value): { actions: Action[]; value?: Value } {
  const state: Replay = { journal, wanted: [], visits: new Map() };
  const reached = runBranch(() => body(new Flow(state, '')));
  return { actions: state.wanted, value: reached?.value };
}

export class Flow {
  readonly #replay: Replay;
  readonly #path: string;

  constructor(state: Replay, path: string) {
    this.#replay = state;
    this.#path = path;
  }

  /** A scope for keys. Branches that run side by side must each have their own. */
  within(name: string): Flow {
    return new Flow(this.#replay, `${this.#path}/${name}`);
  }

  attempt<Type extends ActionType>(type: Type, request: RequestOf<Type>): StepOutcome<ResultOf<Type>> {
    return this.#visit(this.#nextKey(type), type, request) ?? this.suspend();
  }

  /** Asks for a step without waiting for it. */
  background<Type extends ActionType>(type: Type, request: RequestOf<Type>): void {
    this.#visit(this.#nextKey(type), type, request);
  }

  /** Stores what `compute` returns, so that later replays skip it and all its steps. The value must be JSON. */
  remember<Value>(name: string, compute: (flow: Flow) => Value): Value {
    const key = this.#nextKey(name);
    const outcome = this.#recorded<Value>(key);
    if (outcome?.ok) return outcome.result;
    this.#visit(key, 'remember', { value: compute(new Flow(this.#replay, key)) });
    return this.suspend();
  }

  /** What the first `remember` of this name has stored, if it has. Asks for nothing. */
  recall<Value>(name: string): Value | undefined {
    const outcome = this.#recorded<Value>(`${this.#path}/${name}#1`);
    return outcome?.ok ? outcome.result : undefined;
  }

  /** Runs a branch without waiting for it. Undefined until it has ended. */
  meanwhile<Value>(branch: () => Value): Value | undefined {
    return runBranch(branch)?.value;
  }

  /** Runs a branch for each item, side by side, and goes on when all have ended. */
  all<Item, Value>(items: readonly Item[], branch: (item: Item) => Value): Value[] {
    const reached = items.map((item) => runBranch(() => branch(item)));
    return reached.map((ended) => (ended ?? this.suspend()).value);
  }

  both<First, Second>(first: () => First, second: () => Second): [First, Second] {
    const [one, two] = [runBranch(first), runBranch(second)];
    return one && two ? [one.value, two.value] : this.suspend();
  }

  suspend(): never {
    throw SUSPENDED;
  }

  #nextKey(name: string): string {
    const stem = `${this.#path}/${name}`;
    const visit = (this.#replay.visits.get(stem) ?? 0) + 1;
    this.#replay.visits.set(stem, visit);
    return `${stem}#${visit}`;
  }

  #visit<Type extends ActionType>(
    key: string,
    type: Type,
    request: RequestOf<Type>,
  ): StepOutcome<ResultOf<Type>> | null {
    const outcome = this.#recorded<ResultOf<Type>>(key);
    if (!outcome) this.#replay.wanted.push({ key, type, request } as Action);
    return outcome;
  }

  /** A key holds its step's type, so what is stored under it has that type's shape. */
  #recorded<Result>(key: string): StepOutcome<Result> | null {
    return (this.#replay.journal.get(key)?.outcome ?? null) as StepOutcome<Result> | null;
  }
}

function runBranch<Value>(branch: () => Value): { value: Value } | null {
  try {
    return { value: branch() };
  } catch (error) {
    if (error === SUSPENDED) return null;
    throw error;
  }
}
