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
  env: (setting: Setting) => Record<string, string>;
  /** The user's own files, by their paths in the home. */
  settings: (setting: Setting) => Record<string, string>;
  shell: (command: string) => ToolCall;
  /** Without it, files are written through the shell. */
  write?: (path: string, content: string) => ToolCall;
}
