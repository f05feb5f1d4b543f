import type { CommandRuling } from '#shared/guard';
import type { Mount } from '../guard/sandbox/policy.ts';

/** What any agent CLI's hooks and titles are translated to. */
export type AgentEvent =
  | { type: 'prompted' }
  /** It is at work, so whatever it asked for has been answered. */
  | { type: 'tool' }
  | { type: 'needs-input'; about: string }
  | { type: 'turn-ended' }
  | { type: 'failed'; reason: string; detail?: string };

export interface Prompt {
  text: string;
  /** Holds the same text. */
  file: string;
}

export interface AgentStart {
  /** Absent when the user drives the agent. */
  prompt?: Prompt;
  /** Holds the lane's outboxes and attachments. The agent must be able to use it. */
  exchange: string;
  session: { id: string; resume: boolean };
  model: string | undefined;
  /** True in a sandbox, with no user at the keyboard. The CLI's own permission prompts are then turned off. */
  unattended: boolean;
  /** A hook posts its payload to `<hookUrl>/<name>`, with `$ESPALIER_HOOK_TOKEN` as its bearer token. */
  hookUrl: string;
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
}

/** The hook that a CLI calls before it runs a shell command. It waits `GUARD_SECONDS` for the reply. */
export interface CommandGuard {
  hook: string;
  commandOf: (payload: unknown) => string;
  reply: (ruling: CommandRuling) => unknown;
}

export const GUARD_SECONDS = 120;

/** An adapter only translates. `runs/` decides what an event means. */
export interface Adapter {
  program: string;
  arguments: (start: AgentStart) => string[];
  home: AgentHome;
  guard?: CommandGuard;
  /** Present for a CLI that stays at its prompt between turns. Any other runs once for each turn. */
  conversation?: {
    fromHook: (name: string, payload: unknown) => AgentEvent | null;
    fromTitle: (title: string) => 'working' | 'idle' | 'unknown';
    /** What to type at its prompt, and then to paste, to give it another turn. */
    followUp: (prompt: Prompt) => { typed: string; pasted: string };
  };
}
