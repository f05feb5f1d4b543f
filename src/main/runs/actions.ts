// Everything that a run can ask for, and what it gets back.
import type { z } from 'zod';
import type { Assignment, Autonomy, Role } from '#shared/config';
import type { Answer, Dossier } from '#shared/dossier';
import type { Findings } from '#shared/lab';
import type { CommitRequest, LaneCommit } from '../lanes/commit.ts';
import type { LaneRequest } from '../lanes/open.ts';
import type { RebaseRequest, RebaseResult } from './effects/rebase.ts';
import type { GateRequest, GateResult } from './gates/types.ts';
import type { UnaskedDecision } from './unasked.ts';

/** One turn of an agent. */
export interface Job {
  lane: string;
  role: Role;
  job:
    | 'scout'
    | 'analyse'
    | 'plan'
    | 'design'
    | 'implement'
    | 'repair'
    | 'review'
    | 'adjudicate'
    | 'propose'
    | 'hypothesis'
    | 'update-specs'
    | 'draft-specs';
  assignment: Assignment;
  task?: string;
  /** For a plan's task: how many repairs it has cost, this one included. */
  repairs?: number;
  /** The files that it changes or judges. They select its specs. */
  scope?: string[];
  /** A function, so that a finished job's prompt is not built again each time the run is replayed. */
  prompt: () => string;
  /** Describes `result.json`. */
  schema: z.ZodType;
  /** Start a new conversation, instead of continuing the lane's. */
  fresh?: boolean;
  /** Give the agent this diff, as a file. */
  diff?: { from: string; to: string };
  /** Commands above the human floor that it may run, once each. */
  approved?: string[];
  /** The files that are its result, in place of `result.json`. `schema` describes the first. */
  resultFiles?: string[];
  /** Ends the agent after this long. A timeout or a crash is then the job's result, and does not block it. */
  timeoutSeconds?: number;
}

export interface JobResult {
  terminal: string;
  /** Who did it, where that was not the job's own agent. */
  standIn?: Assignment;
  /** The text of `result.json`. */
  output: string | null;
  /** What it tried that needs the user's approval. */
  asked: AskedCommand[];
  /** For a job with `resultFiles`: the text of each that it wrote, and where it worked. */
  written?: { files: Record<string, string>; outbox: string; worktree: string };
  cutShort?: CutShort;
}

export interface CutShort {
  how: 'timeout' | 'crashed';
  /** One sentence. */
  detail: string;
}

export interface AskedCommand {
  command: string;
  reason: string;
}

export interface CheckRequest extends GateRequest {
  lane: string;
  gate: string;
  name: string;
  task?: string;
  command: string;
  cwd?: string;
  timeoutSeconds?: number;
  /** The commit that the lane is at. */
  commit: string;
  /** Failures that do not block. An empty list tolerates a failure that names no test. */
  tolerated?: string[];
  /** Setup has passed on the base, so if it fails here, the work broke it. */
  setupIsProven?: boolean;
  /** Leave its edits to tracked files in place, because they are a build that a metric runs. */
  keepsEdits?: boolean;
}

export interface CheckResult extends GateResult {
  outcome: 'passed' | 'tolerated' | 'failed';
  /** How it failed, to follow the check's name in a sentence. */
  detail: string;
  failures: string[];
  /** How many tests its output says passed, when the check did not. */
  passes?: number;
  /** The end of its output, when it did not pass. */
  output: string;
  terminal: string;
  seconds: number;
  /** The lane had been released, as by a stop, so what earlier checks built in it is gone. */
  laneWasRebuilt?: true;
}

export interface MeasureRequest {
  lanes: string[];
  command: string;
  /** How many samples to take of each lane, after one warm-up. */
  runs: number;
  /** Wait until no job or check of any run is under way, and let none start. */
  exclusive: boolean;
  /** Globs of the files that must stay as they are in the first lane, the base. */
  protect?: string[];
  /** If the sandbox is what broke the command, offer the user the grant. */
  offersGrant?: boolean;
}

export interface Series {
  samples: number[];
  /** `detail` follows "The metric" in a sentence. */
  failure: { detail: string; output: string; terminal: string; changedProtected?: true } | null;
}

export interface KeepRequest {
  lane: string;
  findings: Findings;
  markdown: string;
  /** Where to look for its artifacts, besides the lane. Oldest first. */
  outboxes: string[];
}

/** A gate's finding that comes from no command: a scope check, a conflict or a verdict. */
export interface Finding extends Pick<GateResult, 'remark' | 'screenshots'> {
  gate: string;
  name: string;
  task?: string;
  commit?: string;
  passed: boolean;
  /** An override may make its failure a warning. */
  maySoften?: true;
  detail: string;
  terminal?: string;
}

/** Actions that one kind of run declares here, by augmenting this module, and carries out with its own effects. */
export interface OwnActions {}

export interface Actions extends OwnActions {
  lane: { request: LaneRequest; result: null };
  release: { request: { lanes: string[] } | { allBut: string[] }; result: null };
  job: { request: Job; result: JobResult };
  check: { request: CheckRequest; result: CheckResult };
  /** A series for each lane. Null when one of them has been released, and has lost what its checks built. */
  measure: { request: MeasureRequest; result: Series[] | null };
  /** Looks globs up in the base: the files that their links lead to, and the globs that match nothing. */
  lookUp: { request: { globs: string[] }; result: { linked: string[]; unmatched: string[] } };
  /** Ends a lane's agent, and reads the result files that it had written. Null when none ever started there. */
  salvage: {
    request: { lane: string; resultFiles: string[] };
    result: (NonNullable<JobResult['written']> & { by: Assignment }) | null;
  };
  /** Stores a lane's findings and copies its artifacts. */
  keep: { request: KeepRequest; result: null };
  /** Gives the user a terminal in a lane: the lane's live agent, or else a new `agent`, the `app` or a shell. */
  session: {
    request: { lane: string; agent: Assignment | null; app?: string; wait: boolean };
    result: { path: string; code?: number };
  };
  commit: { request: CommitRequest & { lane: string }; result: LaneCommit };
  /** Cherry-picks commits in a lane. `picked` holds their copies. */
  land: {
    request: { lane: string; onto: string; commits: string[] };
    result: { picked: string[] } | { conflict: string };
  };
  rebase: { request: RebaseRequest; result: RebaseResult };
  /** Moves the run's tip, and after a rebase its `base`. `problem` says why its branch could not follow. */
  advance: { request: { commit: string; base?: string }; result: { problem: string | null } };
  /** Gives the run a title, and a branch name from it if it has no branch yet. */
  name: { request: { title: string }; result: null };
  dossier: { request: { dossier: Dossier }; result: Answer };
  /** Records a decision that no person made. False, and not recorded, past `limit` of its kind since a person's last. */
  decision: { request: UnaskedDecision; result: boolean };
  /** The level that an override sets now, if one does. */
  autonomy: { request: Record<string, never>; result: Autonomy | null };
  finding: { request: Finding; result: Finding };
  remember: { request: { value: unknown }; result: unknown };
  /** Replaces what the run was asked to do. */
  amend: { request: { input: unknown }; result: null };
}

export type ActionType = keyof Actions;
export type RequestOf<Type extends ActionType> = Actions[Type]['request'];
export type ResultOf<Type extends ActionType> = Actions[Type]['result'];

export type Action<Type extends ActionType = ActionType> = {
  [Each in Type]: { key: string; type: Each; request: RequestOf<Each> };
}[Type];
