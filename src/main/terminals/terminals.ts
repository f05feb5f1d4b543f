import { EventEmitter, on } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import type { ProjectPaths } from '../support/paths.ts';
import { connectToHost, type HostConnection } from './host-connection.ts';
import { readEvents, readPage } from './logs.ts';
import { endProcessTree } from './process-tree.ts';
import {
  type Exit,
  type HookCall,
  type Message,
  type HostEvents,
  type TerminalEvent,
  terminalFiles,
  type TerminalSpec,
} from './protocol.ts';

const REPLAYED_LOG_BYTES = 256 * 1024;

export interface Watcher {
  output: (bytes: Uint8Array) => void;
  ended: () => void;
}

/** The engine's side of the terminal host, which it starts on first use and again if it dies. */
export class Terminals {
  /** Gives the reply to a hook that waits for one. If it throws, the hook gets its fallback. */
  onHookCall: (call: HookCall) => unknown = () => undefined;
  onRecorded: (id: string) => void = () => {};
  readonly #paths: ProjectPaths;
  readonly #hostScript: string;
  readonly #watchers: Map<string, Watcher> = new Map();
  /** Emits a terminal's id when there may be news of it: with its title, if that is the news. */
  readonly #news: EventEmitter = new EventEmitter().setMaxListeners(0);
  #connection: Promise<HostConnection> | null = null;
  #closed: boolean = false;

  constructor(paths: ProjectPaths, hostScript: string) {
    this.#paths = paths;
    this.#hostScript = hostScript;
  }

  files(id: string): ReturnType<typeof terminalFiles> {
    return terminalFiles(this.#paths.terminals, id);
  }

  wasStarted(id: string): boolean {
    return existsSync(this.files(id).events);
  }

  async hookUrl(): Promise<string> {
    return `http://127.0.0.1:${(await this.#connect()).hookPort}`;
  }

  /** Only `guard/launch.ts` calls this. */
  async spawn(spec: TerminalSpec): Promise<void> {
    await (await this.#host()).spawn(spec);
  }

  async isAlive(id: string): Promise<boolean> {
    // A host that died under the question had no live terminal to offer.
    return (await this.#host()).isAlive(id).catch(() => false);
  }

  async write(id: string, data: string): Promise<void> {
    await (await this.#host()).write(id, data);
  }

  async submit(id: string, message: Message, receipt: string): Promise<void> {
    await (await this.#host()).submit(id, message, receipt);
  }

  async resize(id: string, cols: number, rows: number): Promise<void> {
    await (await this.#host()).resize(id, cols, rows);
  }

  async kill(id: string): Promise<void> {
    if (await this.isAlive(id)) await (await this.#host()).kill(id);
    // A host that was killed recorded no exit, and left behind whatever ignores a hang-up.
    else if (readEvents(this.files(id).events, 0).events.at(-1)?.type !== 'exit') await endProcessTree(id);
  }

  /** Every event of a terminal from its start, then new ones as they come. The last is `exit` or `lost`. */
  async *events(id: string, signal: AbortSignal): AsyncGenerator<TerminalEvent> {
    const news: AsyncIterator<string[]> = on(this.#news, id, { signal });
    try {
      for (let from = 0; ;) {
        // Asked first: the host records an exit before it forgets the terminal.
        const alive = await this.isAlive(id);
        const { events, next } = readEvents(this.files(id).events, from);
        from = next;
        for (const event of events) {
          yield event;
          if (event.type === 'exit') return;
        }
        if (!alive) break;
        yield { type: 'current' };
        let [title]: string[] = (await news.next()).value;
        for (; title !== undefined; [title] = (await news.next()).value) yield { type: 'title', title };
      }
      await endProcessTree(id);
      yield { type: 'lost' };
    } finally {
      await news.return?.();
    }
  }

  /** Null when the terminal was lost. */
  async exit(id: string, signal: AbortSignal): Promise<Exit | null> {
    for await (const event of this.events(id, signal)) if (event.type === 'exit') return event;
    return null;
  }

  /** Whether the terminal is alive. One that has ended shows its last screen. */
  async watch(id: string, watcherId: string, watcher: Watcher): Promise<boolean> {
    this.#watchers.set(watcherId, watcher);
    if (await (await this.#host()).watch(id, watcherId)) return true;
    const { screen, log } = this.files(id);
    watcher.output(existsSync(screen) ? readFileSync(screen) : readPage(log, REPLAYED_LOG_BYTES).bytes);
    this.#endWatcher(watcherId);
    return false;
  }

  async unwatch(watcherId: string): Promise<void> {
    if (this.#watchers.delete(watcherId)) await (await this.#host()).unwatch(watcherId);
  }

  async acknowledge(watcherId: string, bytes: number): Promise<void> {
    if (this.#watchers.has(watcherId)) await (await this.#host()).acknowledge(watcherId, bytes);
  }

  /** Disconnects. The terminals go on. */
  async close(): Promise<void> {
    this.#closed = true;
    const connection = await this.#connection?.catch(() => null);
    this.#watchers.clear();
    connection?.socket.end();
  }

  async #host(): Promise<HostConnection['calls']> {
    return (await this.#connect()).calls;
  }

  async #connect(): Promise<HostConnection> {
    if (this.#closed) throw new Error('The engine has closed.');
    this.#connection ??= this.#openConnection();
    return this.#connection;
  }

  async #openConnection(): Promise<HostConnection> {
    const events: HostEvents = {
      // Later, so that a hook which waits for a reply gets it first. A title must not overtake an event.
      recorded: (id) => void setImmediate(() => this.#onRecorded(id)),
      title: (id, title) => void setImmediate(() => this.#news.emit(id, title)),
      output: (watcherId, bytes) => this.#watchers.get(watcherId)?.output(bytes),
      ended: (watcherId) => this.#endWatcher(watcherId),
      // If this engine is closing, the call waits for the next.
      asked: (call) => void this.#answer(call).catch(() => {}),
    };
    try {
      const connection = await connectToHost(this.#paths, this.#hostScript, events);
      connection.socket.on('close', () => this.#onHostGone());
      return connection;
    } catch (error) {
      this.#connection = null;
      throw error;
    }
  }

  async #answer(call: HookCall): Promise<void> {
    const host = await this.#host();
    await host.answer(call.id, await Promise.try(this.onHookCall, call).catch(() => undefined));
  }

  #onRecorded(id: string): void {
    if (!this.#closed) this.onRecorded(id);
    this.#news.emit(id);
  }

  #onHostGone(): void {
    this.#connection = null;
    for (const watcherId of this.#watchers.keys()) this.#endWatcher(watcherId);
    for (const id of this.#news.eventNames()) if (id !== 'error') this.#news.emit(id);
  }

  #endWatcher(watcherId: string): void {
    this.#watchers.get(watcherId)?.ended();
    this.#watchers.delete(watcherId);
  }
}
