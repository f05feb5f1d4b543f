import { closeSync, constants, fstatSync, openSync, readSync, realpathSync, unwatchFile, watchFile } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { TerminalSpec } from '../protocol.ts';

type Spec = NonNullable<TerminalSpec['transcript']>;

// A file event cannot be asked for before the file's folders exist.
const POLL_MS = 500;
const MAX_FILES = 200;
const MAX_READ_BYTES = 32 * 1024 * 1024;

/** Follows the JSON Lines files that a terminal's hooks name. The process can write anything there. */
export class Transcripts {
  readonly #spec: Spec;
  readonly #pattern: RegExp;
  readonly #onLine: (line: string, isSubagents: boolean) => void;
  /** How far each file has been read. */
  readonly #offsets: Map<string, number> = new Map();
  #own: string | null = null;

  constructor(spec: Spec, onLine: (line: string, isSubagents: boolean) => void) {
    this.#spec = spec;
    this.#pattern = new RegExp(spec.lines, 'u');
    this.#onLine = onLine;
  }

  /** Call it before the hook is recorded, so that what was written first is recorded first. */
  notice(payload: unknown): void {
    const named = this.#spec.fields.map((field): unknown => Object(payload)[field]);
    const isOwn = !this.#spec.subagentField || !Object(payload)[this.#spec.subagentField];
    for (const [index, path] of named.entries()) {
      if (typeof path !== 'string' || path === '' || this.#offsets.size >= MAX_FILES) continue;
      const file = this.#outside(path);
      if (!this.#offsets.has(file)) {
        this.#offsets.set(file, this.#startOf(file));
        watchFile(file, { interval: POLL_MS }, this.#drain);
      }
      if (index > 0 || !isOwn || file === this.#own) continue;
      if (this.#own) this.#read(this.#own);
      this.#own = file;
    }
    this.#drain();
  }

  close(): void {
    this.#drain();
    for (const file of this.#offsets.keys()) unwatchFile(file, this.#drain);
  }

  readonly #drain = (): void => {
    for (const file of this.#offsets.keys()) this.#read(file);
  };

  #outside(path: string): string {
    const { home } = this.#spec;
    return home && !path.startsWith(home.outside + sep) ? join(home.outside, relative(home.inside, path)) : path;
  }

  /** A resumed conversation's file starts with what earlier terminals have reported. */
  #startOf(file: string): number {
    return (this.#spec.isResumed && this.#offsets.size === 0 && this.#open(file, (_descriptor, size) => size)) || 0;
  }

  #read(file: string): void {
    const from = this.#offsets.get(file) ?? 0;
    const bytes = this.#open(file, (descriptor, size) => {
      const buffer = Buffer.alloc(Math.min(Math.max(size - from, 0), MAX_READ_BYTES));
      return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, from));
    });
    if (!bytes) return;
    const whole = bytes.lastIndexOf('\n') + 1;
    // A line longer than the limit is passed over.
    this.#offsets.set(file, from + (whole === 0 && bytes.length === MAX_READ_BYTES ? bytes.length : whole));
    for (const line of bytes.toString('utf8', 0, whole).split('\n')) {
      if (this.#pattern.test(line)) this.#onLine(line, file !== this.#own);
    }
  }

  /** Null unless it is a plain file, and in a sandbox one under its own home. */
  #open<Value>(file: string, read: (descriptor: number, size: number) => Value): Value | null {
    const { home } = this.#spec;
    let descriptor: number;
    try {
      const real = realpathSync(file);
      if (home && !real.startsWith(home.outside + sep)) return null;
      descriptor = openSync(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    } catch {
      return null;
    }
    try {
      const stats = fstatSync(descriptor);
      return stats.isFile() ? read(descriptor, stats.size) : null;
    } finally {
      closeSync(descriptor);
    }
  }
}
