import type { Progress } from '#shared/progress';
import type { RunRow, StepOutcome } from '../store/schema.ts';
import type { Action, OwnActions } from './actions.ts';
import type { Effects } from './effects/index.ts';

/** The outcome of each step by its key: null while it is under way. */
export type Journal = ReadonlyMap<string, { outcome: StepOutcome | null }>;

export interface RunState<Input = unknown> {
  run: Pick<RunRow, 'id' | 'title' | 'autonomy' | 'base' | 'baseName' | 'branch' | 'settings'>;
  input: Input;
  steps: Journal;
}

export interface Next<Kind extends Progress = Progress> {
  /** Everything that the run waits for, started or not. The runner cancels whatever is no longer here. */
  actions: Action[];
  progress: Kind;
  /** Set once nothing is left to do. */
  ending: 'done' | 'partial' | undefined;
}

/** A kind of run is one pure function, and the effects that only it needs. */
export interface RunKind {
  next(state: RunState): Next;
  effects?: Partial<Effects<keyof OwnActions>>;
}
