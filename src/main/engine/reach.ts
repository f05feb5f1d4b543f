// How a process gets to a project's engine: over its socket, or by becoming it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Api, ApiEvents } from '#shared/api';
import { UserError } from '#shared/errors';
import { holdByProgram, KeepAwake } from '../support/keep-awake.ts';
import type { ProjectPaths } from '../support/paths.ts';
import { connectSocket, socketRpc } from '../support/socket-rpc.ts';
import type { Engine } from './engine.ts';

const RETRY_MS = 25;
const GIVE_UP_MS = 60_000;

export interface EngineLink {
  api: Api;
  /** Settles when the engine has gone. The client then reaches for it again. */
  gone: Promise<unknown>;
  close: () => Promise<void>;
}

export const NO_EVENTS: ApiEvents = {
  runChanged: () => {},
  runNote: () => {},
  knowledgeChanged: () => {},
  overridesChanged: () => {},
  terminalOutput: () => {},
  terminalEnded: () => {},
};

/** For a CLI: the running engine, or one of its own that hands over to a window when asked. */
export function reachEngine(paths: ProjectPaths, events: ApiEvents): Promise<EngineLink> {
  return retry(async () => {
    const remote = await connectToEngine(paths, events);
    if (remote) return remote;
    const engine = await startEngine(paths, true);
    if (!engine) return null;
    const awake = new KeepAwake(holdByProgram);
    engine.connect({ ...NO_EVENTS, runChanged: (run) => awake.runChanged(run) });
    const gone = engine.closed.finally(() => awake.release());
    return { api: engine.connect(events).api, gone, close: () => engine.close() };
  });
}

/** For a window, which always hosts the engine. It carries on every run. */
export async function hostEngine(paths: ProjectPaths): Promise<Engine> {
  const engine = await retry(async () => {
    const started = await startEngine(paths, false);
    const other = started ? null : await connectToEngine(paths, NO_EVENTS);
    const handedOver = await other?.api.handOver().catch(() => true);
    await other?.close();
    if (handedOver === false)
      throw new UserError('failed', 'Another Espalier window has this project open. Use that one.');
    return started;
  });
  await engine.runner.attendAll();
  return engine;
}

async function startEngine(paths: ProjectPaths, handsOver: boolean): Promise<Engine | null> {
  // Loaded here, so that a command that finds a running engine starts faster.
  const { Engine } = await import('./engine.ts');
  return Engine.start(paths, { handsOver });
}

async function connectToEngine(paths: ProjectPaths, events: ApiEvents): Promise<EngineLink | null> {
  const socket = await connectSocket(paths.engineSocket);
  if (!socket) return null;
  const api = socketRpc<Api, ApiEvents>(socket, events);
  const gone = new Promise((resolve) => socket.on('close', resolve));
  return { api, gone, close: async () => void socket.destroy() };
}

async function retry<Value>(attempt: () => Promise<Value | null>): Promise<Value> {
  for (const started = performance.now(); performance.now() - started < GIVE_UP_MS; await sleep(RETRY_MS)) {
    const value = await attempt();
    if (value) return value;
  }
  throw new UserError(
    'failed',
    'Another Espalier process holds this project and does not answer. End it, then try again.',
  );
}
