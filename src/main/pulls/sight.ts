// What one look at a pull request shows. It holds only what matters, because each change to it wakes the run.
import type { PullLink } from '#shared/pull';
import type { FailureClass } from './classify.ts';

export interface Failure {
  /** With the commit, this is the failure's identity. Its id and URL change each time that it is run. */
  name: string;
  id: number;
  class: FailureClass;
  conclusion: string;
  url: string | null;
  /** Its GitHub Actions run. */
  workflowRun: number | null;
}

/** An unresolved review thread, or a review that asks for changes. */
export interface ReviewRequest {
  id: string;
  kind: 'thread' | 'review';
  author: string;
  url: string;
  path: string | null;
  /** Its latest comment that may start a fix, unless Espalier has answered that one. */
  awaits: string | null;
  /** Whether anyone who may start a fix has written in it. */
  isTrusted: boolean;
}

export interface Parent extends PullLink {
  head: string;
  /** What is wrong with it, or with one further down, as in "#12 is failing". */
  trouble: string | null;
  /** Its checks are still running, or a cycle of its own is at work on its trouble. */
  isMoving: boolean;
}

export interface Sight {
  state: 'open' | 'merged' | 'closed';
  mergedBy: string | null;
  isDraft: boolean;
  head: string;
  baseBranch: string;
  merge: 'clean' | 'behind' | 'conflicting' | 'unknown';
  isPending: boolean;
  /** The checks that passed. Empty while any is pending, so that each one's finishing wakes nothing. */
  passed: string[];
  /** Every check that has reported, skipped ones too. Likewise empty while any is pending. */
  reported: string[];
  failures: Failure[];
  requests: ReviewRequest[];
  parent: Parent | null;
}

/** What a worker is shown. All of it is data. */
export interface Gathered {
  failures: { name: string; step: string | null; log: string }[];
  /** Only the comments that may start a fix. */
  requests: { id: string; where: string; comments: { author: string; body: string }[] }[];
}

/** GitHub forgets whether a branch can be merged each time that its base moves, which is no news. */
export function withKnownMerge(sight: Sight, known: Sight | null): Sight {
  const isSame = sight.merge === 'unknown' && known?.head === sight.head && known.baseBranch === sight.baseBranch;
  return isSame ? { ...sight, merge: known.merge } : sight;
}
