// The tables as the code sees them. `migrations.ts` creates them.
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Assignment, Autonomy, Role, Settings } from '#shared/config';
import type { Answer, Dossier } from '#shared/dossier';
import type { CommandRuling } from '#shared/guard';
import type { Progress } from '#shared/progress';
import type { LineComment, Visit } from '#shared/review';
import type { Decision, RunKindName, RunStatus } from '#shared/run';
import type { QuotaWait } from '#shared/usage';

const json = { mode: 'json' } as const;

export const runs = sqliteTable('runs', {
  id: text().primaryKey(),
  kind: text().$type<RunKindName>().notNull(),
  title: text().notNull(),
  status: text().$type<RunStatus>().notNull(),
  headline: text().notNull(),
  autonomy: text().$type<Autonomy>().notNull(),
  base: text().notNull(),
  baseName: text().notNull(),
  branch: text().notNull(),
  /** Where the engine last put the branch. Null until the branch exists. */
  branchTip: text(),
  createdAt: integer().notNull(),
  updatedAt: integer().notNull(),
  settings: text(json).$type<Settings>().notNull(),
  /** What the run's kind was asked to do. */
  input: text(json).$type<unknown>().notNull(),
  /** Kept when the run ends, so that showing it never depends on replaying it. */
  progress: text(json).$type<Progress>(),
  visit: text(json).$type<Visit>(),
  discardedAt: integer(),
});

/** What the window and the report need to know of a step's action. */
export interface StepAbout {
  lane?: string;
  task?: string;
  gate?: string;
  name?: string;
  command?: string;
  commit?: string;
  role?: Role;
  repairs?: number;
  scope?: string[];
  /** The commands that the user has let this job run, once each. */
  approved?: string[];
  /** The agent that the job's attempt was given to. */
  assignment?: Assignment;
  wait?: QuotaWait;
  /** The attempt asks for a handoff, in place of the job's own prompt. */
  writesHandoff?: boolean;
  /** How the job goes on after a handoff. */
  sequel?: { isFresh: boolean; handoff: string; note: string };
}

/** Why an action could not be carried out. Never the agent's own failure. */
export interface Blocker {
  title: string;
  unblock: string;
  output?: string;
  terminal?: string;
}

export type StepOutcome<Result = unknown> = { ok: true; result: Result } | { ok: false; blocker: Blocker };

export const steps = sqliteTable('steps', {
  run: text().notNull(),
  key: text().notNull(),
  type: text().notNull(),
  about: text(json).$type<StepAbout>().notNull(),
  /** Names the step's terminals and job folder. Stored before they are made, so that recovery finds them again. */
  attempt: text().notNull(),
  terminal: text(),
  /** Null while the step is under way. */
  outcome: text(json).$type<StepOutcome>(),
  startedAt: integer().notNull(),
  endedAt: integer(),
});

export const dossiers = sqliteTable('dossiers', {
  id: text().primaryKey(),
  run: text().notNull(),
  step: text().notNull(),
  /** Tells apart the dossiers that one step raises. */
  topic: text().notNull(),
  status: text().$type<'open' | 'decided' | 'withdrawn'>().notNull(),
  body: text(json).$type<Dossier>().notNull(),
  answer: text(json).$type<Answer>(),
  openedAt: integer().notNull(),
  closedAt: integer(),
});

export const decisions = sqliteTable('decisions', {
  run: text().notNull(),
  key: text().notNull(),
  body: text(json).$type<Decision>().notNull(),
});

export interface Conversation {
  assignment: Assignment;
  terminal: string;
  session: string;
  /** False until the agent has taken a prompt, before which there is nothing to resume. */
  resumable: boolean;
}

export interface LaneServices {
  /** The terminal that ran `up`. */
  terminal: string;
  down: string | null;
  env: Record<string, string>;
  /** When the machine had booted, once `up` has passed. A restart of the machine ends the services. */
  upSinceBoot: number | null;
}

export const lanes = sqliteTable('lanes', {
  id: text().primaryKey(),
  run: text().notNull(),
  name: text().notNull(),
  title: text().notNull(),
  task: text(),
  open: integer({ mode: 'boolean' }).notNull(),
  /** The commit that it was last reset to. */
  start: text().notNull(),
  /** Where the engine last put its branch. */
  head: text().notNull(),
  savedRef: text(),
  /** A commit of the files that were uncommitted when it was released, to bring back with it. */
  uncommitted: text(),
  port: integer().notNull(),
  /** The fingerprint of the dependency files that setup last passed with. */
  setUpFor: text(),
  /** Paths that setup or `copy` created. They are never committed. */
  leftovers: text(json).$type<string[]>().notNull(),
  /** No agent ever starts in it. */
  engineOnly: integer({ mode: 'boolean' }).notNull(),
  /** Who has been let in to change it since the engine last committed or reset it. */
  writer: text().$type<'agent' | 'user'>(),
  /** Where `origin` pointed at its first pre-flight check. */
  remotes: text(),
  services: text(json).$type<LaneServices>(),
  /** The paths that hold a submodule's files, which no commit of the lane can change. */
  submodules: text(json).$type<string[]>().notNull(),
  terminal: text(),
  conversation: text(json).$type<Conversation>(),
  /** What its work was at its last handoff, and at the one before. */
  handoff: text(json).$type<{ attempt: string; state: string; before: string | null }>(),
  /** The terminal of a shell that the user opened beside the agent. */
  shell: text(),
});

/** The commands that the policy did not simply allow. */
export const commands = sqliteTable('commands', {
  run: text().notNull(),
  /** The lane's name. */
  lane: text().notNull(),
  /** The job that was under way, if one was. */
  step: text(),
  command: text().notNull(),
  /** `allow` is an approval being used. */
  decision: text().$type<CommandRuling['decision']>().notNull(),
  reason: text().notNull(),
  at: integer().notNull(),
});

/** Until they are sent, when they move to the run's input. */
export const comments = sqliteTable('comments', {
  id: text().primaryKey(),
  run: text().notNull(),
  body: text(json).$type<LineComment>().notNull(),
});

export const preferences = sqliteTable('preferences', {
  name: text().primaryKey(),
  value: text().notNull(),
});

export type RunRow = typeof runs.$inferSelect;
export type StepRow = typeof steps.$inferSelect;
export type DossierRow = typeof dossiers.$inferSelect;
export type LaneRow = typeof lanes.$inferSelect;
export type CommandRow = typeof commands.$inferSelect;
