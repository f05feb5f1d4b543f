import type { Autonomy, Settings } from './config.ts';
import type { OpenDossier } from './dossier.ts';
import { type Drift, MERGED } from './drift.ts';
import type { GateEvidence, Remark } from './gates.ts';
import type { Denial } from './guard.ts';
import type { Progress } from './progress.ts';
import type { Visit } from './review.ts';
import type { Total } from './spend.ts';
import type { QuotaWait } from './usage.ts';

export const RUN_STATUSES = ['running', 'waiting', 'paused', 'done', 'partial', 'failed', 'stopped'] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];
export type RunKindName = Progress['kind'];

export function hasEnded(status: RunStatus): boolean {
  return status !== 'running' && status !== 'waiting' && status !== 'paused';
}

export interface RunSummary {
  id: string;
  kind: RunKindName;
  title: string;
  /** `waiting` only when nothing can go on without a decision; a running run may have open dossiers too. */
  status: RunStatus;
  /** One line on where it stands. */
  headline: string;
  autonomy: Autonomy;
  branch: string;
  base: string;
  /** The branch or other name that the base had. */
  baseName: string;
  createdAt: number;
  updatedAt: number;
  /** Whether an engine is carrying it on now. */
  attended: boolean;
  /** It only watches for what a person does, which may take days. */
  resting: boolean;
  dossiers: OpenDossier[];
  visit: Visit | null;
  /** Null until it has been looked at, and for a run that did not start from a branch. */
  drift: Drift | null;
  /** False once it is discarded, and for a visit that has ended and left nothing. */
  listed: boolean;
}

export function headlineOf({ status, headline, drift }: RunSummary): string {
  return drift?.isMerged && hasEnded(status) ? MERGED : headline;
}

export interface LaneView {
  /** Unique within its run. */
  name: string;
  title: string;
  task: string | null;
  path: string;
  port: number;
  /** False once its worktree has been removed. */
  open: boolean;
  /** Whether a job or a check runs in it now. */
  busy: boolean;
  agent: string | null;
  /** Of its jobs that have ended, and when the one under way began. */
  agentTime: { seconds: number; since: number | null };
  spend: Total;
  /** Of its conversation, from 0 to 1. Null when the CLI does not say. */
  contextLeft: number | null;
  wait: QuotaWait | null;
  /** The terminal to show: the agent's or the user's; in a lane with neither, the latest check's. */
  terminal: string | null;
  savedRef: string | null;
}

/** One check, scope check or verdict. */
export interface GateEntry extends GateEvidence {
  /** "Base", "Plan", "Task money", "Wave 2", "Wave 2 bisect" or "Final". */
  gate: string;
  name: string;
  outcome: 'running' | 'passed' | 'failed' | Remark;
  task: string | null;
  command: string | null;
  commit: string | null;
  /** Why it failed, or the reviewer's rationale. */
  detail: string;
  terminal: string | null;
  seconds: number | null;
  at: number;
}

export interface Decision {
  gate: string;
  /** What was being decided. */
  subject: string;
  option: string;
  by: 'user' | 'adviser' | 'engine';
  who: string;
  why: string;
  at: number;
}

export interface Usage {
  jobs: number;
  agentSeconds: number;
  checkSeconds: number;
}

export interface RunDetail {
  run: RunSummary;
  settings: Settings;
  progress: Progress;
  lanes: LaneView[];
  /** Oldest first, every attempt. */
  gates: GateEntry[];
  decisions: Decision[];
  denials: Denial[];
  usage: Usage;
  spend: Total;
}

export interface FileChange {
  path: string;
  /** Both are 0 for a binary file. */
  added: number;
  removed: number;
}

export function countLines(changes: readonly FileChange[]): Pick<FileChange, 'added' | 'removed'> {
  const sum = (key: 'added' | 'removed'): number => changes.reduce((total, change) => total + change[key], 0);
  return { added: sum('added'), removed: sum('removed') };
}
