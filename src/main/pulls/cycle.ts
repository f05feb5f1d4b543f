// What a babysit run carries from one round to the next.
import type { Assignment } from '#shared/config';
import type { Dossier, Evidence } from '#shared/dossier';
import type { Tolerated } from '#shared/progress';
import type { PullEvent, PullLink, PullProgress } from '#shared/pull';
import type { RunState } from '../runs/kind.ts';
import type { Sight } from './sight.ts';

export interface PullInput extends PullLink {
  branch: string;
  baseBranch: string;
  head: string;
  forkPoint: string;
  parent: ParentTip | null;
  worker: Assignment;
  until: PullProgress['until'];
}

export interface ParentTip {
  number: number;
  head: string;
}

/** A dossier that stays open while the pull request is watched, and is withdrawn when its cause has gone. */
export interface Hold {
  kind: 'pushed' | 'parent' | 'cap' | 'left';
  /** The same topic is the same dossier. */
  topic: string;
  dossier: Dossier;
}

/** What holds for one commit of the branch. */
interface AtHead {
  /** The commit that the branch is expected at, and the lease of the next push. */
  head: string;
  /** Where someone else has put the branch. */
  foreign: { head: string; forkPoint: string } | null;
  /** A head that GitHub reported and git was then asked about. GitHub lags behind a push. */
  comparedHead: string | null;
  /** What has been tried, and pushed nothing: `fix <check>`, `answer <thread>`, `rerun` and `rebase`. */
  tried: string[];
  /** Git has found it up to date, whatever GitHub says, with this tip of its parent if it has one. */
  upToDate: { parent: string | null } | null;
  /** Why what was tried did not help. */
  setbacks: Evidence[];
  /** The ids of failures that are being run again. */
  rerunning: number[];
  /** What is being waited for has had its time. */
  isOverdue: boolean;
}

export interface Cycle extends AtHead {
  number: number;
  /** As the push effect last counted them. */
  fixes: number;
  hasCommented: boolean;
  forkPoint: string;
  sight: Sight | null;
  /** False after a write, until the next look. */
  isCurrent: boolean;
  /** The checks of the commit before. One that has not reported yet is still to come. */
  expectedChecks: string[];
  /** The review comments that have been acted on. */
  heard: string[];
  parentTips: ParentTip[];
  /** The local checks that have been run on the base's `commit`, and the failures that the user tolerates. */
  baseline: { commit: string; compared: string[]; tolerated: Tolerated };
  /** The user has said not to wait on the stack. */
  ignoresParent: boolean;
  hold: (Hold & { number: number; isDismissed: boolean }) | null;
  holds: number;
  /** The user's advice to the worker. */
  note: string;
  isEndedByUser: boolean;
  at: number;
}

/** A round is stored as what it changed, so that the journal grows with the news and not with the history. */
export interface Round {
  changes: Partial<Cycle>;
  /** Events with the same `key` are one event. */
  events?: (Omit<PullEvent, 'at' | 'url'> & { url?: string | null; key?: string })[];
}

/** One replay of a babysit run. */
export interface PullRun extends RunState<PullInput> {
  cycle: Cycle;
  events: Map<string, PullEvent>;
  activity: string | null;
}

export const ENGINE = 'Espalier';

export function firstCycle({ head, forkPoint, parent }: PullInput): Cycle {
  return {
    ...atHead(head),
    number: 1,
    fixes: 0,
    hasCommented: false,
    forkPoint,
    sight: null,
    isCurrent: false,
    expectedChecks: [],
    heard: [],
    parentTips: parent ? [parent] : [],
    baseline: { commit: forkPoint, compared: [], tolerated: {} },
    ignoresParent: false,
    hold: null,
    holds: 0,
    note: '',
    isEndedByUser: false,
    at: 0,
  };
}

export function movedTo(cycle: Cycle, head: string): Partial<Cycle> {
  const reported = cycle.sight?.reported ?? [];
  return {
    ...atHead(head),
    isCurrent: false,
    expectedChecks: reported.length > 0 ? reported : cycle.expectedChecks,
    hold: cycle.hold?.kind === 'cap' ? cycle.hold : null,
  };
}

/** What was `tried` pushed nothing, and is not repeated on this commit. */
export function setBack(cycle: Cycle, tried: string[], setback: Evidence): Partial<Cycle> {
  return { tried: [...cycle.tried, ...tried], setbacks: [...cycle.setbacks, setback], isCurrent: false };
}

function atHead(head: string): AtHead {
  return {
    head,
    foreign: null,
    comparedHead: null,
    tried: [],
    upToDate: null,
    setbacks: [],
    rerunning: [],
    isOverdue: false,
  };
}

export function applyRound(run: PullRun, { changes, events = [] }: Round): void {
  Object.assign(run.cycle, changes);
  for (const { key = String(run.events.size), who, did, url = null } of events) {
    if (!run.events.has(key)) run.events.set(key, { who, did, url, at: run.cycle.at });
  }
}

export function maxFixes({ run }: PullRun): number {
  return run.settings.pulls.fixes;
}
