import type { Fetched, Saying } from './actions.ts';
import type { ParentTip } from './cycle.ts';
import type { Failure, Gathered, ReviewRequest, Sight } from './sight.ts';

/** All that a cycle can do to its pull request. A write that throws may have happened all the same. */
export interface PullForge {
  /** Starts no process. */
  look: () => Promise<Sight>;
  isOpen: () => Promise<boolean>;
  gather: (failures: Failure[], requests: ReviewRequest[]) => Promise<Gathered>;
  fetch: (parentTips: ParentTip[]) => Promise<Fetched>;
  /** The files in which pushing `commit` over `head` would publish a secret. */
  listLeaks: (commit: string, head: string) => Promise<string[]>;
  /** Whether the branch is now at the commit. It moves only from `lease`. */
  push: (commit: string, lease: string) => Promise<boolean>;
  branchHas: (commit: string) => Promise<boolean>;
  readAttempt: (commit: string, workflowRun: number) => Promise<'first' | 'running' | 'later'>;
  rerun: (workflowRun: number) => Promise<void>;
  hasSaid: (saying: Saying) => Promise<boolean>;
  say: (saying: Saying) => Promise<void>;
  /** Undefined once it is resolved. */
  readThread: (thread: string) => Promise<ReviewRequest | undefined>;
  resolve: (thread: string) => Promise<void>;
}
