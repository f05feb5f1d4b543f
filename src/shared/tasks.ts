// The knowledge folder's tasks, and what a run adds to the project's memory.
import type { FileProblem } from './knowledge.ts';
import type { Outcome } from './outcome.ts';

export interface ListedTask {
  /** Its folder's name, which parents and children refer to it by. */
  name: string;
  /** Its folder in the checkout. Null while only a run has it. */
  path: string | null;
  title: string;
  /** `planning`, `in_progress`, `completed`, one of the user's own, or `task_error` when it cannot be read. */
  status: string;
  isArchived: boolean;
  priority: string | null;
  assignee: string | null;
  parent: string | null;
  children: string[];
  /** How many of `children` are completed. */
  childrenDone: number;
  branch: string | null;
  pullUrl: string | null;
  /** The latest run that worked on it. */
  run: string | null;
  /** What `startTask` would do. */
  next: 'start' | 'continue' | null;
}

export interface TaskList {
  /** Open tasks first, the newest first, each parent followed by its children. */
  tasks: (ListedTask & { depth: number })[];
  problems: FileProblem[];
}

export interface SpecChange {
  path: string;
  reason: string;
  /** A unified diff. */
  patch: string;
  added: number;
  removed: number;
  /** A digest of the file as the patch leaves it. */
  after: string;
}

export interface SpecProposal {
  /** Unique within its run. */
  id: string;
  by: string;
  summary: string;
  /** Where accepting it writes. The checkout is for first specs, and for specs that git does not have. */
  destination: 'branch' | 'checkout';
  files: SpecChange[];
}

export interface RunMemory {
  proposal: (SpecProposal & { status: 'waiting' | 'accepted' | 'dropped' }) | null;
}

/** A run that changes only the project's memory: the scout's, or Finish for work that was done outside a run. */
export interface MemoryProgress {
  kind: 'memory';
  headline: string;
  tip: string;
  memory: RunMemory;
  outcome: Outcome | null;
}

export function describeDestination({ destination }: SpecProposal, branch: string): string {
  return destination === 'branch' ? `commits it on ${branch}` : 'writes it to your checkout, uncommitted';
}

export function proposalOf(progress: { kind: string; memory?: RunMemory }): RunMemory['proposal'] {
  return progress.memory?.proposal ?? null;
}

export function describeStatus({ status, isArchived }: ListedTask): string {
  if (status === 'task_error') return 'unreadable';
  return isArchived ? 'archived' : status.replaceAll('_', ' ');
}

/** Whether Finish writes such a file. A list of changes shows the work before these. */
export function isBookkeeping(path: string): boolean {
  return /^\.(espalier|trellis)\/(tasks|workspace)\//.test(path);
}
