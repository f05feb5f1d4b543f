// The engine's one API. The window and the CLI both call it, over any transport.
import { z } from 'zod';
import { agentInputs, type AgentOutputs, teamOptions } from './api/agents.ts';
import { knowledgeInputs, type KnowledgeOutputs } from './api/knowledge.ts';
import { taskInputs, type TaskOutputs } from './api/tasks.ts';
import { driftInputs, type DriftOutputs } from './api/drift.ts';
import { forgeInputs, type ForgeOutputs } from './api/forge.ts';
import { gateInputs, type GateOutputs } from './api/gates.ts';
import { insightInputs, type InsightOutputs } from './api/insights.ts';
import { pullInputs, type PullOutputs } from './api/pulls.ts';
import { routerInputs, type RouterOutputs } from './api/router.ts';
import { base, MAX_TEXT, note, nothing, run } from './api/inputs.ts';
import { autonomySchema, type Settings } from './config.ts';
import type { Diagnosis, Grants, SandboxState } from './guard.ts';
import { hypothesisSchema, type KeptFindings } from './lab.ts';
import { command, oneOf, shellLine, text } from './lenient.ts';
import type { Override } from './override.ts';
import { LANGUAGES, SIZES, STANCES } from './request.ts';
import {
  type ChangedFile,
  type Discarded,
  type LineComment,
  MAX_COMMENTS,
  newCommentSchema,
  type OpenedLane,
  type Patch,
} from './review.ts';
import type { RunDetail, RunSummary } from './run.ts';

const unit = run.extend({ hypothesis: text });
const work = run.extend({ task: text.optional() });
const terminal = z.string().regex(/^[\w-]+$/);
const watcher = z.string().min(1);

/** How many passed Waves a revision keeps. Default: all. */
const keepWaves = z.int().min(0).optional();

export const apiInputs = {
  ...agentInputs,
  ...driftInputs,
  ...insightInputs,
  ...knowledgeInputs,
  ...taskInputs,
  ...forgeInputs,
  ...gateInputs,
  ...pullInputs,
  ...routerInputs,

  checkout: nothing,
  settings: nothing,
  /** Accepts the commands that `settings` showed. Refused if they have changed since. */
  trust: z.object({ fingerprint: text }),
  /** Takes back the grants that were given in dossiers. */
  revokeGrants: nothing,
  /** Tries git, the sandbox and the agents' logins. */
  doctor: nothing,
  /** Keeps the user's answer to the proposed commands, and accepts them. */
  saveSettings: z.object({
    setup: z.string().trim(),
    copy: z.array(text),
    try: shellLine.optional(),
    checks: z.array(z.object({ name: text, run: text })),
    /** Keep the services that were shown. */
    services: z.boolean().optional(),
    /** Of the settings that were shown. */
    fingerprint: z.string().optional(),
  }),

  /** Give a `request` for the lead to plan, or a `plan`. */
  startPlan: z.object({
    request: text.max(MAX_TEXT).optional(),
    plan: z.unknown().optional(),
    /** Each is read from the request unless it is given. */
    size: oneOf(SIZES).optional(),
    language: oneOf(LANGUAGES).optional(),
    stance: oneOf(STANCES).optional(),
    /** The task that the run's own task is a child of. */
    parent: text.optional(),
    autonomy: autonomySchema.optional(),
    ...teamOptions,
    ...base,
  }),
  /** Without an agent, a shell. */
  startDirect: z.object({ agent: text.optional(), title: text.max(300).optional(), ...base }),
  listRuns: nothing,
  /** The ids of the runs that are running, or that wait with a live process in a lane. */
  busyRuns: nothing,
  getRun: run,
  /** Has this engine carry a run on, if it was running when the last engine went away. */
  attend: run,
  pause: run,
  resume: run,
  stop: run,
  decide: z.object({ dossier: text, option: text, note: note.optional() }),
  /** Returns the run to G1 with an edited `plan`, or with a `note` for the lead to replan by. */
  revise: run.extend({ note: note.optional(), plan: z.unknown().optional(), keepWaves }),
  /** Checks an edited plan and derives its Waves. Changes nothing. */
  previewPlan: run.extend({ plan: z.unknown(), keepWaves }),

  /** `lab` is a lab file's content. With only a `question` in it, the lead proposes the hypotheses. */
  startLab: z.object({ lab: z.unknown(), autonomy: autonomySchema.optional(), ...teamOptions, ...base }),
  /** This, a retry and a fork set a lab that has ended going again. */
  addHypothesis: run.extend({ hypothesis: hypothesisSchema }),
  /** Ends its agent and saves its work. Refused once it has finished. */
  cancelHypothesis: unit,
  /** Starts it again in a new lane. The earlier attempt's work stays under a ref. */
  retryHypothesis: unit.extend({ note: note.optional() }),
  /** Adds the hypothesis `as`, which starts from this one's work as it is now. */
  forkHypothesis: unit.extend({ as: hypothesisSchema }),
  /** Makes a new branch at its commit. Default name: the run's branch, a dash and its id. */
  keepHypothesis: unit.extend({ branch: text.optional() }),
  /** Starts a plan run on its commit, and returns that run. The lead is given its findings. */
  continueHypothesis: unit.extend({ request: note.optional(), autonomy: autonomySchema.optional() }),
  findings: unit,
  /** What its agent has changed in its lane, before any commit. */
  changeSoFar: unit,

  /** The files that the run changed, or one of its tasks. */
  changes: work,
  /** Of one file, or without a `path` of them all. */
  patch: work.extend({ path: z.string().min(1).optional(), oldPath: z.string().min(1).optional() }),
  /** The comments that have not been sent. Adding or removing one returns them too. */
  comments: run,
  addComment: work.extend(newCommentSchema.shape),
  removeComment: run.extend({ id: text }),
  /** Sends the unsent comments, these `comments` and the `note` as one batch. */
  requestChanges: work.extend({
    note: note.optional(),
    comments: z.array(newCommentSchema).max(MAX_COMMENTS).optional(),
  }),
  /** The lane that the work is being done in, or else a visit's lane at its latest commit. */
  openLane: work,
  /** The same, with a shell. `terminal` is null where the lane is a visit's, which starts its own. */
  openShell: work,
  /** The command that `tryRun` would use, and one to offer when there is none. */
  tryCommand: nothing,
  /** Starts a visit that runs the project's app. A `command` is kept, unless the config file has one. */
  tryRun: work.extend({ command: command.optional() }),
  checkoutCommand: work,
  discard: run,
  exportReport: run.extend({ folder: text }),

  /** Output arrives as `terminalOutput`, the current screen first. The caller invents the watcher's id. */
  watchTerminal: z.object({ terminal, watcher }),
  unwatchTerminal: z.object({ watcher }),
  /** A watcher that falls behind on these is skipped ahead to the current screen. */
  acknowledgeOutput: z.object({ watcher, bytes: z.int().min(0) }),
  writeTerminal: z.object({ terminal, data: z.string().max(4 * 1024 * 1024) }),
  resizeTerminal: z.object({ terminal, cols: z.int().min(2).max(1000), rows: z.int().min(1).max(1000) }),
  /** Ends a terminal's whole process tree. This is how a direct run is finished. */
  endTerminal: z.object({ terminal }),
  /** A page of a terminal's log as plain text: the last one, or the one that ends at byte `before`. */
  readLog: z.object({ terminal, before: z.int().min(0).optional() }),

  /** Asks an engine that a CLI hosts to close, so that a window can take over. */
  handOver: nothing,
};

export interface Checkout {
  name: string;
  root: string;
  /** Null on a detached HEAD. */
  branch: string | null;
  /** Null before the first commit. */
  head: string | null;
  /** Local branches, the most recent first. */
  branches: string[];
  /** `files` holds the first 200. */
  uncommitted: { files: string[]; total: number };
}

export interface SettingsView {
  /** `proposed` is the first run: guessed from the repository's files and not yet confirmed. */
  source: 'file' | 'saved' | 'proposed';
  settings: Settings;
  /** Everything that the settings would run or copy. */
  commands: { label: string; command: string }[];
  fingerprint: string;
  trusted: boolean;
  sandbox: SandboxState;
  /** The grants that were given in dossiers. */
  granted: Grants;
}

export interface ApiOutputs
  extends
    AgentOutputs,
    DriftOutputs,
    InsightOutputs,
    KnowledgeOutputs,
    TaskOutputs,
    ForgeOutputs,
    GateOutputs,
    PullOutputs,
    RouterOutputs {
  checkout: Checkout;
  settings: SettingsView;
  trust: SettingsView;
  saveSettings: SettingsView;
  revokeGrants: SettingsView;
  doctor: Diagnosis[];
  startPlan: RunSummary;
  startDirect: RunSummary;
  listRuns: RunSummary[];
  busyRuns: string[];
  getRun: RunDetail;
  attend: RunSummary;
  pause: RunSummary;
  resume: RunSummary;
  stop: RunSummary;
  decide: RunSummary;
  revise: RunSummary;
  /** `waves` holds the task ids of the Waves after the kept ones. */
  previewPlan: { problems: string[]; waves: string[][] };
  startLab: RunSummary;
  addHypothesis: RunSummary;
  cancelHypothesis: RunSummary;
  retryHypothesis: RunSummary;
  forkHypothesis: RunSummary;
  keepHypothesis: { branch: string; commit: string };
  continueHypothesis: RunSummary;
  /** Null until it has reported. */
  findings: KeptFindings | null;
  /** Null unless its agent is at work. The lines of new files are not counted. */
  changeSoFar: { added: number; removed: number; newFiles: number } | null;
  changes: ChangedFile[];
  patch: Patch;
  comments: LineComment[];
  addComment: LineComment[];
  removeComment: LineComment[];
  requestChanges: RunSummary;
  openLane: OpenedLane;
  openShell: OpenedLane & { terminal: string | null };
  tryCommand: { command: string | null; proposed: string | null };
  tryRun: RunSummary;
  checkoutCommand: string;
  discard: Discarded;
  exportReport: { json: string; markdown: string };
  watchTerminal: { live: boolean };
  unwatchTerminal: void;
  acknowledgeOutput: void;
  writeTerminal: void;
  resizeTerminal: void;
  endTerminal: void;
  /** `start` is the page's first byte, so 0 on the first page. */
  readLog: { text: string; start: number; size: number; path: string };
  handOver: boolean;
}

export type ApiMethod = keyof typeof apiInputs;
export type ApiInput<Method extends ApiMethod> = z.output<(typeof apiInputs)[Method]>;
export type Api = { [Method in ApiMethod]: (input: ApiInput<Method>) => Promise<ApiOutputs[Method]> };

/** What the engine pushes to every client. */
export interface ApiEvents {
  runChanged: (run: RunSummary) => void;
  /** One line of progress. */
  runNote: (run: string, note: string) => void;
  /** A file of the knowledge folder has changed. */
  knowledgeChanged: () => void;
  overridesChanged: (active: Override[]) => void;
  terminalOutput: (watcher: string, bytes: Uint8Array) => void;
  terminalEnded: (watcher: string) => void;
}

export const API_EVENTS: (keyof ApiEvents)[] = [
  'runChanged',
  'runNote',
  'knowledgeChanged',
  'overridesChanged',
  'terminalOutput',
  'terminalEnded',
];
