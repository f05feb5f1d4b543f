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
  /** A hook posts its payload to `<hookUrl>/<name>`, with `$ESPALIER_HOOK_TOKEN` as its bearer token. */
  hookUrl: string;
}

/** An adapter only translates. `runs/` decides what an event means. */
export interface Adapter {
  program: string;
  arguments: (start: AgentStart) => string[];
  /** Present for a CLI that stays at its prompt between turns. Any other runs once for each turn. */
  conversation?: {
    fromHook: (name: string, payload: unknown) => AgentEvent | null;
    fromTitle: (title: string) => 'working' | 'idle' | 'unknown';
    /** What to type at its prompt, and then to paste, to give it another turn. */
    followUp: (prompt: Prompt) => { typed: string; pasted: string };
  };
}
