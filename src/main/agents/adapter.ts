import type { CommandRuling } from '#shared/guard';
import type { Quota, Tokens } from '#shared/usage';
import type { Mount } from '../guard/sandbox/policy.ts';
import type { Message } from '../terminals/protocol.ts';

/** What any agent CLI's hooks, transcript and screen are translated to. */
export type AgentEvent =
  /** From a CLI that names its conversations itself. */
  | { type: 'session'; id: string }
  | { type: 'prompted' }
  /** It is at work, so whatever it asked for has been answered. */
  | { type: 'tool' }
  | { type: 'needs-input'; about: string }
  | { type: 'interrupted' }
  /** Of the agent itself, never of a sub-agent. */
  | { type: 'turn-ended' }
  /** From a CLI that ends its turn while a sub-agent still works. */
  | { type: 'subagent'; id: string; isWorking: boolean }
  /** From a CLI that takes no context at that moment. It is given everything again on its next turn. */
  | { type: 'compacted' }
  | Usage
  | Failure;

/** Each part is there only when the CLI says it. */
export interface Usage {
  type: 'usage';
  /** One request to the model. A later reading with the same id replaces it. */
  request?: Tokens & { id: string; costUsd?: number };
  /** From a CLI that gives only a running total, which a resume may or may not carry over. */
  totalCostUsd?: number;
  /** From 0 to 1. */
  contextLeft?: number;
  quota?: Quota;
}

export interface Failure {
  type: 'failed';
  /** A `rate-limit` is anything that waiting cures. */
  cause: 'rate-limit' | 'login' | 'other';
  detail: string;
  resetsAt?: number;
}

export interface Prompt {
  text: string;
  /** Holds the same text. */
  file: string;
}

export interface AgentStart {
  /** Absent when the user drives the agent. */
  prompt?: Prompt;
  lane: { path: string; repository: string };
  /** Holds the lane's outboxes and attachments. The agent must be able to use it. */
  exchange: string;
  /** Where the launch's `files` are put. The agent can read it, and its path is the same at each start in a lane. */
  folder: string;
  /** A CLI that names its own conversations ignores the id of a new one. */
  session: { id: string; resume: boolean };
  model: string | undefined;
  /** In a sandbox its home is the lane's own, which `AgentHome.seed` has filled. */
  sandboxed: boolean;
  /** True in a sandbox, with no user at the keyboard. The CLI's own permission prompts are then turned off. */
  unattended: boolean;
  /**
   * A hook posts its payload to `<hookUrl>/<name>`, with `$ESPALIER_HOOK_TOKEN` as its bearer token. It is also in
   * `$ESPALIER_HOOK_URL`. `hookCommand` does all this for a CLI whose hooks are shell lines.
   */
  hookUrl: string;
}

export interface AgentLaunch {
  arguments: string[];
  env?: Record<string, string>;
  /** By their paths under `AgentStart.folder`. */
  files?: Record<string, string>;
}

/** What a CLI needs of the user's home and environment in a sandbox. */
export interface AgentHome {
  /** Whether a variable is part of its login or its settings. */
  admits: (variable: string) => boolean;
  mounts: (userHome: string) => Mount[];
  /** Copies the user's settings into a lane's home, and marks the `trusted` folders as trusted there. */
  seed?: (userHome: string, laneHome: string, trusted: string[]) => Promise<void>;
  /** Arguments with which the CLI exits 0 only when it is signed in. */
  loginCheck?: string[];
  /** From a CLI that has no such check: whether its files and variables show that it was never signed in. */
  lacksLogin?: (sandboxed: boolean) => boolean;
}

/** The hook that a CLI calls before it uses a tool. It waits `GUARD_SECONDS` for the reply. */
export interface CommandGuard {
  hook: string;
  /** Empty for a tool that is not the shell. */
  commandOf: (payload: unknown) => string;
  isSubagent?: (payload: unknown) => boolean;
  reply: (ruling: CommandRuling) => unknown;
}

/** The hooks whose reply can add to what the model sees. Each waits `HOOK_SECONDS`. */
export interface ContextHooks {
  hooks: Record<string, 'turn' | 'compaction' | 'subagent'>;
  /** How many characters of a reply reach the model whole. */
  limit: number;
  reply: (hook: string, text: string) => unknown;
}

export const GUARD_SECONDS = 120;
export const HOOK_SECONDS = 30;

/** For a CLI that stays at its prompt between turns. */
export interface Conversation {
  /** Also given the lines of `transcript` under the name `transcript`, and those of `screen` under `screen`. */
  fromHook: (name: string, payload: unknown, at: number) => AgentEvent[];
  fromTitle: (title: string) => 'working' | 'idle' | 'unknown';
  /** What to type at its prompt, and then to paste, to give it another turn. */
  followUp: (prompt: Prompt) => Message;
  /**
   * Follows the JSON Lines files that hook payloads name in these `fields`, for the `lines` that match. The first field
   * names the agent's own, unless the payload has `subagentField`. Any other's lines are named `subagent-transcript`.
   */
  transcript?: { fields: string[]; subagentField?: string; lines: RegExp };
  /** The last resort: a row of the screen, at its full width, that matches is passed on with the indented rows below. */
  screen?: RegExp;
}

/** What users are told of a CLI. */
export interface Product {
  title: string;
  /** Null for one that has never been run. */
  testedVersion: string | null;
  /** The commands that install it, and that sign in. */
  install: string;
  signIn: string;
  /** Who makes the model, for a CLI that offers only one maker's. */
  family?: string;
  /** The units of a budget that its usage events give. */
  reports: ('tokens' | 'usd')[];
  /** Names that outlast a release of its models, by which a team of this CLI alone gets a second model. */
  models?: { work: string; review: string; search: string };
}

/** An adapter only translates. `runs/` decides what an event means. */
export interface Adapter {
  program: string;
  /** Absent for a custom agent. */
  product?: Product;
  launch: (start: AgentStart) => AgentLaunch | Promise<AgentLaunch>;
  /** Throws when it can be given no job with the sandbox so, for a run to be refused before it starts. */
  requireFit?: (sandboxed: boolean) => void;
  home: AgentHome;
  guard?: CommandGuard;
  /** Without these, context is given in the prompt. */
  context?: ContextHooks;
  /** Without this, it runs once for each turn. */
  conversation?: Conversation;
  /** For one that runs once for each turn: whether a failed run, with this end to its output, met a rate limit. */
  isRateLimit?: (code: number, output: string) => boolean;
}
