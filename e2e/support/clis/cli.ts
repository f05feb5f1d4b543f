import type { Protocol, ToolCall } from '../model/protocol.ts';

export interface Setting {
  /** Where this CLI finds the scripted model. */
  url: string;
  /** The project's repository. */
  root: string;
  /** A temporary folder that holds the repository and the home. */
  folder: string;
  /** Whether the user has answered the CLI's own question about the repository. */
  trusted: boolean;
}

/** How a test sets up one real agent CLI, and speaks to it as its model. */
export interface Cli {
  /** Its name in Espalier, and in `e2e/agent-clis/node_modules/.bin`. */
  name: string;
  protocol: Protocol;
  /** A model to choose in a role, which is not the one that its settings name. */
  model: string;
  /** What it says of its use. The rest must be shown as unknown. */
  reports: { tokens: boolean; cost: boolean; context: boolean };
  /** The folder in its home where it saves them. */
  conversations: string;
  env: (setting: Setting) => Record<string, string>;
  /** The user's own files, by their paths in the home. */
  settings: (setting: Setting) => Record<string, string>;
  shell: (command: string) => ToolCall;
  /** Without it, files are written through the shell. */
  write?: (path: string, content: string) => ToolCall;
}
