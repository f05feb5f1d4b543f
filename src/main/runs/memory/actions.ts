// The steps by which a run adds to the project's memory. Those that commit move no ref, so each can be repeated.
import type { Effects } from '../effects/index.ts';
import { commitJournal, type JournalRequest } from './journal-commit.ts';
import { recollect } from './lessons.ts';
import {
  commitProposal,
  type CommitProposalRequest,
  draftProposal,
  type Draft,
  type DraftRequest,
} from './proposal.ts';
import { commitPullUrl, commitTask, type PullUrlRequest, type TaskCommit, type TaskRequest } from './task-commit.ts';
import { saveTask, type TaskState } from './task-state.ts';

/** `commit` is the one that was given when nothing was committed. `notes` are for the user. */
export interface Added {
  commit: string;
  notes: string[];
}

interface MemoryActions {
  /** Keeps the run's task as it stands, for its agents and for the list of tasks. */
  saveTask: { request: TaskState; result: null };
  commitTask: { request: TaskRequest; result: TaskCommit };
  commitJournal: { request: JournalRequest; result: Added };
  commitPullUrl: { request: PullUrlRequest; result: Added };
  /** The run's failures, verdicts and decisions, as text. */
  recollect: { request: null; result: string };
  /** Turns an agent's edits into diffs, and leaves out those that are not to specs. */
  draftProposal: { request: DraftRequest; result: Draft };
  commitProposal: { request: CommitProposalRequest; result: Added };
}

declare module '../actions.ts' {
  interface OwnActions extends MemoryActions {}
}

export const MEMORY_EFFECTS: Effects<keyof MemoryActions> = {
  saveTask,
  commitTask,
  commitJournal,
  commitPullUrl,
  recollect,
  draftProposal,
  commitProposal,
};
