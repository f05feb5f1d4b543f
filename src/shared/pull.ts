// A babysat pull request, as clients see it.
import type { Outcome } from './outcome.ts';

/** The most code-fix commits that one cycle may push. The config can only lower it. */
export const MAX_FIXES = 3;

export const PULL_STATUSES = ['open', 'ready', 'blocked', 'merged', 'closed'] as const;
export type PullStatus = (typeof PULL_STATUSES)[number];

export const PULL_STATUS_LABELS: Record<PullStatus, string> = {
  open: 'Open',
  ready: 'Ready for review',
  blocked: 'Blocked',
  merged: 'Merged by a human',
  closed: 'Closed',
};

export interface PullLink {
  number: number;
  url: string;
}

/** Something between a pull request and "ready for review". */
export interface Remaining {
  /** `waiting` needs nothing from anyone yet. */
  kind: 'failure' | 'review' | 'branch' | 'waiting';
  text: string;
  url: string | null;
}

export interface PullEvent {
  /** Espalier, an agent, a check, or a person's login. */
  who: string;
  /** Follows `who` in a sentence. */
  did: string;
  url: string | null;
  at: number;
}

/** What the board shows of one pull request. */
export interface PullStanding extends PullLink {
  branch: string;
  baseBranch: string;
  status: PullStatus;
  cycle: number;
  fixes: number;
  maxFixes: number;
  /** The pull request below it in a stack. */
  parent: PullLink | null;
  remaining: Remaining[];
}

export interface PullProgress extends PullStanding {
  kind: 'pull';
  headline: string;
  /** Whether the run ends once the pull request is ready for review, or watches until it is merged. */
  until: 'ready' | 'merged';
  /** Oldest first. */
  events: PullEvent[];
  /** Where the pull request's commits leave its base. */
  forkPoint: string;
  tip: string;
  outcome: Outcome | null;
}

export function describeFixes({ fixes, maxFixes }: Pick<PullStanding, 'fixes' | 'maxFixes'>): string {
  return `fixes ${fixes}/${maxFixes}`;
}
