import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import type { BirpcReturn } from 'birpc';
import type { ProjectPaths } from '../support/paths.ts';
import { connectSocket, socketRpc } from '../support/socket-rpc.ts';
import type { HostCalls, HostEvents } from './protocol.ts';

export interface HostConnection {
  calls: BirpcReturn<HostCalls, HostEvents>;
  hookPort: number;
  socket: Socket;
}

/** Connects to the project's terminal host, and starts one if there is none. */
export async function connectToHost(paths: ProjectPaths, script: string, events: HostEvents): Promise<HostConnection> {
  const running = await greet(paths, events);
  if (running) return running;

  const logPath = join(paths.data, 'terminal-host.log');
  const log = openSync(logPath, 'a', 0o600);
  const host = spawn(process.execPath, [script, paths.hostSocket, paths.terminals], {
    cwd: paths.data,
    detached: true,
    stdio: ['ignore', 'pipe', log],
    env: { PATH: process.env.PATH, ELECTRON_RUN_AS_NODE: '1' },
  });
  closeSync(log);
  host.unref();
  await new Promise((resolve, reject) => {
    host.once('error', reject).once('exit', resolve).stdout?.once('data', resolve);
  });
  host.stdout?.destroy();

  const started = await greet(paths, events);
  if (!started) throw new Error(`The terminal host did not start. Its log is ${logPath}.`);
  return started;
}

/** A host that has just found itself unneeded may accept the connection and then exit, so ask it something. */
async function greet(paths: ProjectPaths, events: HostEvents): Promise<HostConnection | null> {
  const socket = await connectSocket(paths.hostSocket);
  if (!socket) return null;
  const calls = socketRpc<HostCalls, HostEvents>(socket, events);
  return calls.hookPort().then(
    (hookPort) => ({ calls, hookPort, socket }),
    () => null,
  );
}
