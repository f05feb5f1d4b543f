// One project's engine: the wiring of its store, terminals and runner, and the clients that it serves.
import type { Server, Socket } from 'node:net';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type Api, API_EVENTS, type ApiEvents } from '#shared/api';
import { UserError } from '#shared/errors';
import type { RunKindName } from '#shared/run';
import * as direct from '../direct/next.ts';
import { configReader } from '../git/config.ts';
import { distrustFolder } from '../git/distrust.ts';
import { type Identity, readIdentity } from '../git/identity.ts';
import { findCommonDir } from '../git/repository.ts';
import { libraryOf } from '../knowledge/library.ts';
import * as lab from '../lab/next.ts';
import type { Project } from '../lanes/lane.ts';
import * as plan from '../plan/next.ts';
import { pull } from '../pulls/kind.ts';
import { answerHook } from '../runs/hooks.ts';
import type { RunKind } from '../runs/kind.ts';
import { readAllMeters, readMeter } from '../runs/meters.ts';
import * as memory from '../runs/memory/next.ts';
import { OverrideKeeper } from '../runs/overrides/keeper.ts';
import { Runner } from '../runs/runner.ts';
import { summarise } from '../runs/views.ts';
import { openStore } from '../store/open.ts';
import type { ProjectPaths } from '../support/paths.ts';
import { listenOnSocket, socketRpc } from '../support/socket-rpc.ts';
import { Terminals } from '../terminals/terminals.ts';
import { createApi } from './api.ts';
import { takeLock } from './lock.ts';

const KINDS: Record<RunKindName, RunKind> = { plan, lab, direct, pull, memory };

export interface EngineOptions {
  /** Whether it closes when a window asks to take over. */
  handsOver: boolean;
  hostScript?: string;
}

export class Engine {
  readonly runner: Runner;
  /** Settles when the lock has been released. */
  readonly closed: Promise<void>;
  readonly #project: Project;
  readonly #overrideKeeper: OverrideKeeper;
  readonly #options: EngineOptions;
  readonly #clients: Set<ApiEvents> = new Set();
  readonly #calls: Set<Promise<unknown>> = new Set();
  readonly #sockets: Set<Socket> = new Set();
  readonly #closing: PromiseWithResolvers<void> = Promise.withResolvers();
  #server: Server | null = null;
  #isClosing: boolean = false;

  /** Null when another process has the project's engine. */
  static async start(paths: ProjectPaths, options: EngineOptions): Promise<Engine | null> {
    const releaseLock = takeLock(paths.lock);
    if (!releaseLock) return null;
    try {
      const engine = new Engine(paths, options, releaseLock);
      engine.#server = await listenOnSocket(paths.engineSocket, (socket) => engine.#accept(socket));
      return engine;
    } catch (error) {
      releaseLock();
      throw error;
    }
  }

  private constructor(paths: ProjectPaths, options: EngineOptions, releaseLock: () => void) {
    let identity: Promise<Identity> | undefined;
    let commonDir: Promise<string> | undefined;
    const readCommonDir = (): Promise<string> => (commonDir ??= findCommonDir(paths.root));
    this.#options = options;
    this.#project = {
      paths,
      store: openStore(paths.database),
      terminals: new Terminals(paths, options.hostScript ?? join(import.meta.dirname, 'host.js')),
      identity: () => (identity ??= readIdentity(paths.root)),
      commonDir: readCommonDir,
      gitConfig: configReader(paths.root, readCommonDir),
    };
    distrustFolder(paths.lanes, this.#project.gitConfig);
    this.#project.terminals.onHookCall = (call) => answerHook(this.#project, call, (id) => this.#announce(id));
    this.#project.terminals.onRecorded = (terminal) => {
      const meter = readMeter(this.#project, terminal);
      if (meter) this.#announce(meter.run);
    };
    readAllMeters(this.#project);
    libraryOf(this.#project).onChange = () => this.#clients.forEach((client) => client.knowledgeChanged());
    this.runner = new Runner({
      project: this.#project,
      kindOf: ({ kind }) => KINDS[kind],
      onChange: (id) => this.#announce(id),
      onNote: (id, note) => this.#clients.forEach((client) => client.runNote(id, note)),
    });
    this.#overrideKeeper = new OverrideKeeper(this.#project.store, this.runner, {
      onRunChanged: (id) => this.#announce(id),
      onChange: (active) => this.#clients.forEach((client) => client.overridesChanged(active)),
    });
    this.#overrideKeeper.look();
    this.closed = this.#closing.promise.then(() => this.#shutDown()).finally(releaseLock);
  }

  /** Adds a client in this process. */
  connect(client: ApiEvents): { api: Api; disconnect: () => void } {
    const watchers = new Set<string>();
    const handOver = (): boolean => {
      if (this.#options.handsOver) void this.close();
      return this.#options.handsOver;
    };
    const announce = (run: string): void => this.#announce(run);
    const context = {
      project: this.#project,
      runner: this.runner,
      overrideKeeper: this.#overrideKeeper,
      client,
      watchers,
      handOver,
      announce,
    };
    this.#clients.add(client);
    return {
      api: createApi(context, (call) => this.#track(call)),
      disconnect: () => {
        this.#clients.delete(client);
        for (const watcher of watchers) this.#project.terminals.unwatch(watcher).catch(() => {});
      },
    };
  }

  /** Agents and checks go on in the terminal host. */
  close(): Promise<void> {
    this.#isClosing = true;
    this.#closing.resolve();
    return this.closed;
  }

  #announce(id: string): void {
    const run = summarise(this.#project, this.runner, id);
    for (const client of this.#clients) client.runChanged(run);
  }

  #accept(socket: Socket): void {
    // The events need the connection, and the connection needs the API.
    const client = {} as ApiEvents;
    const { api, disconnect } = this.connect(client);
    const remote = socketRpc<ApiEvents, Api>(socket, api, API_EVENTS);
    Object.assign(client, Object.fromEntries(API_EVENTS.map((name) => [name, remote[name]])));
    this.#sockets.add(socket);
    socket.on('close', () => {
      this.#sockets.delete(socket);
      disconnect();
    });
  }

  /** A call either runs to its end or is refused untouched, so a client may safely repeat it on the next engine. */
  async #track(call: () => Promise<unknown>): Promise<unknown> {
    if (this.#isClosing) throw new UserError('disconnected', 'The engine is closing. Try again.');
    const result = call();
    this.#calls.add(result);
    return result.finally(() => this.#calls.delete(result));
  }

  async #shutDown(): Promise<void> {
    this.#server?.close();
    await Promise.allSettled(this.#calls);
    this.#overrideKeeper.close();
    await this.runner.close();
    await this.#project.terminals.close();
    libraryOf(this.#project).close();
    // The last calls' replies go out first. A client that lost one would repeat a call that has been carried out.
    await setImmediate();
    for (const socket of this.#sockets) socket.destroySoon();
    this.#project.store.$client.close();
  }
}
