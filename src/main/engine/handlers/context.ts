import type { ApiEvents, ApiInput, ApiMethod, ApiOutputs } from '#shared/api';
import type { Project } from '../../lanes/lane.ts';
import type { NewRun } from '../../runs/create.ts';
import type { OverrideKeeper } from '../../runs/overrides/keeper.ts';
import type { Runner } from '../../runs/runner.ts';

/** One client's view of the engine. */
export interface HandlerContext {
  project: Project;
  runner: Runner;
  overrideKeeper: OverrideKeeper;
  client: ApiEvents;
  /** The terminals that this client watches, to let go of when it leaves. */
  watchers: Set<string>;
  handOver: () => boolean;
  /** Tells every client of a change that the runner did not make. */
  announce: (run: string) => void;
  /** Set by a handler that starts a run through another. */
  newRun?: Partial<Pick<NewRun, 'title' | 'alongside'>>;
}

export type Handlers<Method extends ApiMethod = ApiMethod> = {
  [Each in Method]: (context: HandlerContext, input: ApiInput<Each>) => ApiOutputs[Each] | Promise<ApiOutputs[Each]>;
};
