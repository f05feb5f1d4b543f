// Where a run stands, as its kind's `next` describes it.
import type { Assignment } from './config.ts';
import type { Caveat } from './gates.ts';
import type { Handoff, Note, Rename } from './handoff.ts';
import type { ContractReview, Design, Research } from './contract.ts';
import type { Question } from './job-results.ts';
import type { LabProgress } from './lab.ts';
import type { Outcome } from './outcome.ts';
import type { Plan, Task } from './plan.ts';
import type { PullProgress } from './pull.ts';
import type { Size } from './request.ts';
import type { MemoryProgress, RunMemory } from './tasks.ts';

/**
 * `ready`: verified in its lane, waiting for the Wave gate. `done`: on the run's branch.
 * `blocked`: never started, because a task that it depends on was skipped.
 */
export type TaskStatus = 'pending' | 'working' | 'waiting' | 'ready' | 'done' | 'skipped' | 'blocked';

export interface TaskProgress {
  task: Task;
  status: TaskStatus;
  /** What it is doing now, or why it ended as it did. */
  activity: string;
  lane: string | null;
  repairs: number;
  /** Its commits on the run's branch, oldest first. */
  commits: string[];
  /** Its latest commit in its lane, which a ref keeps when the task is skipped. */
  attempt: string | null;
  added: number;
  removed: number;
  /** Files outside its scope that it justified changing. */
  widened: { path: string; reason: string }[];
  /** Files that its scope names and it wrote, but git ignores; and the commit that keeps them. */
  ignored?: { paths: string[]; saved: string };
  /** The agent of each of its turns, which may be a fallback or an override. */
  authors?: Assignment[];
  /** The worker's own account. Not verified. */
  summary: string | null;
  /** Its latest root-cause analysis. Not verified. */
  analysis?: string;
  /** What the worker has for later tasks. Not verified. */
  notes?: Note[];
  /** In a refactoring plan: the names that its assertions were allowed to follow. */
  renamed?: Rename[];
}

/** Check name to the tests that failed on the base; an empty list where the output named none. */
export type Tolerated = Record<string, string[]>;

export interface WaveProgress {
  number: number;
  /** Matches `GateEntry.gate`. */
  name: string;
  status: 'pending' | 'working' | 'gating' | 'passed' | 'partial';
  tasks: TaskProgress[];
  /** The run's tip after this Wave, once it has ended. */
  tip: string | null;
  /** The checks that its gate ran on that tip. */
  checkedAtTip: string[];
  caveats?: Caveat[];
  /** What was still tolerated after it. */
  tolerated: Tolerated;
  /** An update has rebased it, so the tips of the Waves before it are on the old base. */
  isRebased?: boolean;
  /** Once it has ended. */
  handoff?: Handoff;
}

export type Interview = { questions: Question[]; answer: string }[];

export interface PlanProgress {
  kind: 'plan';
  headline: string;
  phase: 'planning' | 'approval' | 'waves' | 'final' | 'ended';
  request: string | null;
  /** The lead's questions and the user's answers, from every revision. */
  interview: Interview;
  /** The questions that wait for an answer. */
  questions?: Question[];
  /** Absent for a plan that the user brought. */
  size?: Size;
  research?: Research;
  contract?: ContractReview;
  design?: Design;
  /** The extra jobs that gave nothing, a sentence each. */
  missed?: string[];
  revision: number;
  /** What this revision changed from the one before. */
  changes: string[];
  plan: Plan | null;
  /** The agent that wrote it. Absent for the user's own. */
  author?: Assignment;
  /** How many of `waves` were kept from an earlier revision. */
  keptWaves: number;
  waves: WaveProgress[];
  tip: string;
  /** Base failures that the user chose to tolerate, and that are still there. */
  tolerated: Tolerated;
  /** From the final gate on: the failed checks that an override let through, and that nothing has made good. */
  warned?: string[];
  /** How many of this revision's requests for changes were sent, were given a Wave, and have had it. */
  requests: { sent: number; taken: number; answered: number };
  /** From Finish on, in a project with a knowledge folder. */
  memory?: RunMemory;
  outcome: Outcome | null;
}

export interface DirectProgress {
  kind: 'direct';
  headline: string;
  /** Null for a shell. */
  agent: string | null;
  tip: string;
  outcome: Outcome | null;
}

export type { Outcome };

export type Progress = PlanProgress | LabProgress | DirectProgress | PullProgress | MemoryProgress;
