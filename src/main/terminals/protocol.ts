// What the engine and the terminal host say to each other.
import { join } from 'node:path';

export interface TerminalSpec {
  id: string;
  command: string[];
  cwd: string;
  env: Record<string, string>;
  cols: number;
  rows: number;
  timeoutSeconds?: number;
  /** A hook call that carries this token belongs to this terminal. */
  hookToken?: string;
  /** Keep the last screen at exit. A full-screen program's log does not replay well. */
  keepScreen?: boolean;
  /** Leave what the process started running when it exits by itself. */
  keepChildren?: boolean;
  /** The hook whose reply comes from the engine. If none comes in time, `fallback` is the reply. */
  guard?: { hook: string; waitSeconds: number; fallback: unknown };
  /** The hooks that are recorded and that the engine replies to. While it is away, the last reply is repeated. */
  context?: { hooks: string[]; waitSeconds: number };
  /** Record the `lines` that match in the files which hooks name in these `fields`. The first is the main one. */
  transcript?: {
    fields: string[];
    subagentField?: string;
    lines: string;
    isResumed: boolean;
    home?: { inside: string; outside: string };
  };
  /** Record each line of the screen that matches this, when it appears. */
  screen?: string;
  /** Record when this long has passed without a hook, or without output, and when that ends. */
  silence?: { seconds: number; of: 'hooks' | 'output' };
}

export interface HookCall {
  id: string;
  terminal: string;
  hook: string;
  payload: unknown;
}

export interface Exit {
  type: 'exit';
  /** 128 plus the signal's number, for a process that a signal ended. */
  code: number;
  timedOut: boolean;
  seconds: number;
}

/** The host appends these to the terminal's event file, where they wait while no engine is there. */
export type RecordedEvent =
  | { type: 'hook'; name: string; payload: unknown; at: number }
  | { type: 'submitted'; receipt: string }
  /** A guarded hook got its fallback reply. */
  | { type: 'unanswered' }
  /** Whether a person has typed something and not sent it. */
  | { type: 'draft'; isOpen: boolean }
  | { type: 'silence'; isSilent: boolean }
  | Exit;

export type TerminalEvent =
  | RecordedEvent
  /** Not recorded: a spinner changes it many times a second. */
  | { type: 'title'; title: string }
  /** Everything recorded so far has been read, so this is the moment to act on it. */
  | { type: 'current' }
  /** The terminal is gone with no exit recorded: its host was killed, or the machine restarted. */
  | { type: 'lost' };

export interface Message {
  typed: string;
  pasted: string;
  /** Nothing is typed until the screen shows this, and is still. */
  ready?: string;
}

export interface HostCalls {
  hookPort: () => Promise<number>;
  /** Does nothing for an id that was spawned before. */
  spawn: (spec: TerminalSpec) => void;
  isAlive: (id: string) => boolean;
  /** A person's keys. */
  write: (id: string, data: string) => void;
  /** Types, pastes and presses Enter, once for each receipt. */
  submit: (id: string, message: Message, receipt: string) => Promise<void>;
  resize: (id: string, cols: number, rows: number) => void;
  /** Returns when the whole process tree has ended. */
  kill: (id: string) => Promise<void>;
  /** False when the terminal is not alive. */
  watch: (id: string, watcher: string) => boolean;
  unwatch: (watcher: string) => void;
  acknowledge: (watcher: string, bytes: number) => void;
  /** Without a reply, the call gets its fallback. */
  answer: (call: string, reply?: unknown) => void;
}

export interface HostEvents {
  recorded: (id: string) => void;
  title: (id: string, title: string) => void;
  output: (watcher: string, bytes: Uint8Array) => void;
  ended: (watcher: string) => void;
  /** Sent again to an engine that connects while the call waits. */
  asked: (call: HookCall) => void;
}

export const HOST_EVENTS: (keyof HostEvents)[] = ['recorded', 'title', 'output', 'ended', 'asked'];

/** Every process of a terminal inherits this variable, which finds those that left its process tree. */
export const TERMINAL_VARIABLE = 'ESPALIER_TERMINAL';

export function terminalFiles(folder: string, id: string): { log: string; events: string; screen: string } {
  return { log: join(folder, `${id}.log`), events: join(folder, `${id}.events`), screen: join(folder, `${id}.screen`) };
}
