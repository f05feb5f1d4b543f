// The actions that only a babysit run has. Each write can tell, after a crash, whether it has happened.
import type { ParentTip } from './cycle.ts';
import type { Failure, Gathered, ReviewRequest, Sight } from './sight.ts';

export interface Fetched {
  head: string;
  base: string;
  forkPoint: string;
  /** The tips of its parents whose commits are now the base's business. */
  formerBases: string[];
}

export interface Pushed {
  /** `moved`: the branch is not at the expected commit. `closed`: the pull request is no longer open. */
  outcome: 'pushed' | 'moved' | 'closed' | 'capped' | 'secret';
  /** For `secret`, the files that hold one. */
  leaks?: string[];
  /** How many of the cycle's fixes are spent. */
  fixes: number;
  at: number;
}

export interface Saying {
  /** Hidden in the text. What has been said under it is not said again. */
  marker: string;
  body: string;
  /** Without one, it is a comment on the pull request. */
  thread?: string;
}

export interface PullActions {
  /** Returns when the sight differs from `known`, or after `patience` seconds. */
  watchPull: {
    request: { known: Sight | null; atOnce: boolean; patience?: number };
    result: { sight: Sight; isOverdue: boolean; at: number };
  };
  fetchPull: { request: { parentTips: ParentTip[] }; result: Fetched };
  gatherFaults: { request: { failures: Failure[]; requests: ReviewRequest[] }; result: Gathered };
  pushPull: { request: { commit: string; expected: string; cycle: number; isFix: boolean }; result: Pushed };
  /** Whether it is being run again. False for one that has had its rerun, or that the user may not rerun. */
  rerunWorkflow: { request: { commit: string; workflowRun: number }; result: boolean };
  say: { request: Saying; result: null };
  /** False, and left open, when someone has written in it since the answer, or the user may not resolve it. */
  resolveThread: { request: { thread: string }; result: boolean };
}

declare module '../runs/actions.ts' {
  interface OwnActions extends PullActions {}
}
