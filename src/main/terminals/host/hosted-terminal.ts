import { appendFileSync, closeSync, openSync, writeFileSync } from 'node:fs';
import type { IPty } from 'node-pty';
import { afterAwake } from '../../support/awake.ts';
import { endProcessTree } from '../process-tree.ts';
import { type HostEvents, type Message, type RecordedEvent, terminalFiles, type TerminalSpec } from '../protocol.ts';
import { deliver } from './delivery.ts';
import { Mirror } from './mirror.ts';
import { Observer } from './observer.ts';
import { spawnPty } from './pty.ts';

// The process is paused while the mirror has this much left to parse, so that a flood takes bounded memory.
const PAUSE_AT_BYTES = 512 * 1024;
const RESUME_AT_BYTES = 128 * 1024;

/** One live process: its PTY, its mirror and its files. */
export class HostedTerminal {
  readonly spec: TerminalSpec;
  readonly mirror: Mirror;
  readonly observer: Observer;
  /** By the hook's name. */
  readonly lastReplies: Map<string, unknown> = new Map();
  /** Settles when the process tree is gone and the exit is recorded. */
  readonly ended: Promise<void>;
  readonly #files: ReturnType<typeof terminalFiles>;
  readonly #events: HostEvents;
  readonly #log: number;
  readonly #pty: IPty;
  readonly #receipts: Set<string> = new Set();
  #unparsed: number = 0;
  #exited: boolean = false;

  constructor(spec: TerminalSpec, folder: string, events: HostEvents) {
    this.spec = spec;
    this.#events = events;
    this.#files = terminalFiles(folder, spec.id);
    this.#log = openSync(this.#files.log, 'a', 0o600);
    this.mirror = new Mirror(
      { cols: spec.cols, rows: spec.rows },
      { ...events, reply: (data) => this.#write(data), title: (title) => this.#onTitle(title) },
    );
    this.observer = new Observer(
      spec,
      (event) => this.record(event),
      () => this.mirror.visibleLines(),
    );
    this.#pty = spawnPty(spec, (bytes) => this.#onOutput(bytes));
    // That this file exists says that the terminal was started.
    writeFileSync(this.#files.events, '', { mode: 0o600 });
    this.ended = this.#awaitExit();
  }

  type(keys: string): void {
    if (!this.#exited && this.spec.hookToken) this.observer.onKeys(keys);
    this.#write(keys);
  }

  submit(message: Message, receipt: string): void {
    if (this.#receipts.has(receipt)) return;
    this.#receipts.add(receipt);
    this.record({ type: 'submitted', receipt });
    this.observer.onActivity();
    void deliver(message, {
      write: (keys) => this.#write(keys),
      screen: () => (this.#exited ? '' : this.mirror.visibleLines().join('\n')),
      counts: this.observer.counts,
      hasExited: () => this.#exited,
    });
  }

  resize(cols: number, rows: number): void {
    if (this.#exited) return;
    this.mirror.resize(cols, rows);
    this.#pty.resize(cols, rows);
  }

  async kill(): Promise<void> {
    await endProcessTree(this.spec.id, this.#pty.pid);
    await this.ended;
  }

  record(event: RecordedEvent): void {
    appendFileSync(this.#files.events, `${JSON.stringify(event)}\n`);
    this.#events.recorded(this.spec.id);
  }

  #onTitle(title: string): void {
    this.observer.onTitle();
    this.#events.title(this.spec.id, title);
  }

  #write(data: string): void {
    if (!this.#exited) this.#pty.write(data);
  }

  #onOutput(bytes: Buffer): void {
    this.observer.onOutput();
    appendFileSync(this.#log, bytes);
    this.#unparsed += bytes.length;
    if (this.#unparsed > PAUSE_AT_BYTES) this.#pty.pause();
    this.mirror.write(bytes, () => {
      this.#unparsed -= bytes.length;
      if (this.#unparsed < RESUME_AT_BYTES) this.#pty.resume();
    });
  }

  async #awaitExit(): Promise<void> {
    const started = performance.now();
    let timedOut = false;
    const timeOut = (): void => {
      timedOut = true;
      void this.kill();
    };
    const stopTimer = this.spec.timeoutSeconds ? afterAwake(this.spec.timeoutSeconds, timeOut) : null;
    const { exitCode, signal } = await new Promise<{ exitCode: number; signal?: number }>((resolve) => {
      this.#pty.onExit(resolve);
    });
    const seconds = (performance.now() - started) / 1000;
    stopTimer?.();
    this.#exited = true;
    closeSync(this.#log);

    // What the process left behind could go on changing the lane while the engine commits it.
    await Promise.all([this.spec.keepChildren || endProcessTree(this.spec.id, this.#pty.pid), this.mirror.flush()]);
    if (this.spec.keepScreen) writeFileSync(this.#files.screen, this.mirror.snapshot(), { mode: 0o600 });
    this.observer.close();
    this.mirror.close();
    // node-pty reports exit code 0 for a process that a signal ended.
    this.record({ type: 'exit', code: signal ? 128 + signal : exitCode, timedOut, seconds });
  }
}
