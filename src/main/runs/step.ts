import type { Answer, Dossier } from '#shared/dossier';
import type { Decision } from '#shared/run';
import type { Project } from '../lanes/lane.ts';
import type { Blocker, RunRow, StepRow } from '../store/schema.ts';

/** What an effect works with. An effect may be started again after a crash, and must then pick up where it was. */
export interface Step {
  project: Project;
  run: Readonly<RunRow>;
  row: Readonly<StepRow>;
  /** Aborted when the step is cancelled or the engine closes. The effect only has to stop waiting. */
  signal: AbortSignal;
  change: (changes: Partial<Pick<StepRow, 'attempt' | 'terminal' | 'about'>>) => void;
  /** Tells the clients that there is something new to show. */
  announce: () => void;
  /**
   * For a step that polls. Unless it is `working`, a run with an open dossier reads as waiting.
   * It is `resting` when only a person will bring news.
   */
  standBy: (state: 'working' | 'watching' | 'resting', notice: string | null) => void;
  changeRun: (changes: Partial<RunRow>) => void;
  /** A step that decides several things names each `topic`, and records it once for each attempt. */
  decide: (decision: Decision, topic?: string) => void;
  /** Gives the step's slot to others for a long wait. `asking` is a wait that only a person can end. */
  standAside: <Value>(state: 'working' | 'asking', wait: Promise<Value>) => Promise<Value>;
  /** Opens a dossier, or finds the one that this step already has on the topic, and waits for its answer. */
  ask: (topic: string, dossier: Dossier, signal: AbortSignal) => Promise<Answer>;
  /** Withdraws the step's open dossiers, but for one on the topic. */
  withdraw: (except?: string) => void;
}

/** Thrown by an effect that can say what would unblock it. */
export class Blocked extends Error {
  readonly blocker: Blocker;

  constructor(blocker: Blocker) {
    super(blocker.title);
    this.blocker = blocker;
  }
}

export function servicesTerminal({ attempt }: Pick<StepRow, 'attempt'>): string {
  return `${attempt}-services`;
}

export function setupTerminal({ attempt }: Pick<StepRow, 'attempt'>): string {
  return `${attempt}-setup`;
}
