// The terminal host: a detached process that owns the PTYs, so that agents outlive the engine. No product logic.
import { existsSync, mkdirSync } from 'node:fs';
import type { Server, Socket } from 'node:net';
import { listenOnSocket, socketRpc } from '../../support/socket-rpc.ts';
import { HOST_EVENTS, type HostCalls, type HostEvents, terminalFiles } from '../protocol.ts';
import { HookCalls } from './hook-calls.ts';
import { serveHooks } from './hook-server.ts';
import { HostedTerminal } from './hosted-terminal.ts';

const FIRST_CONNECTION_MS = 10_000;
// In a script, the next command comes at once, and would have to start another host.
const LINGER_MS = 2000;

const [socketPath = '', folder = ''] = process.argv.slice(2);
const terminals: Map<string, HostedTerminal> = new Map();
const engines: Set<HostEvents> = new Set();

const events: HostEvents = {
  recorded: (id) => engines.forEach((engine) => engine.recorded(id)),
  title: (id, title) => engines.forEach((engine) => engine.title(id, title)),
  output: (watcher, bytes) => engines.forEach((engine) => engine.output(watcher, bytes)),
  ended: (watcher) => engines.forEach((engine) => engine.ended(watcher)),
  asked: (call) => engines.forEach((engine) => engine.asked(call)),
};

const hookCalls: HookCalls = new HookCalls((call) => {
  events.asked(call);
  return engines.size > 0;
});
const hookPort: Promise<number> = serveHooks(
  (token) => terminals.values().find(({ spec }) => spec.hookToken === token),
  hookCalls,
);

const calls: HostCalls = {
  hookPort: () => hookPort,
  spawn: (spec) => {
    if (existsSync(terminalFiles(folder, spec.id).events)) return;
    const terminal = new HostedTerminal(spec, folder, events);
    terminals.set(spec.id, terminal);
    void terminal.ended.finally(() => {
      terminals.delete(spec.id);
      linger();
    });
  },
  isAlive: (id) => terminals.has(id),
  write: (id, data) => terminals.get(id)?.type(data),
  submit: async (id, message, receipt) => terminals.get(id)?.submit(message, receipt),
  resize: (id, cols, rows) => terminals.get(id)?.resize(cols, rows),
  kill: async (id) => terminals.get(id)?.kill(),
  watch: (id, watcher) => {
    terminals.get(id)?.mirror.watch(watcher);
    return terminals.has(id);
  },
  unwatch: (watcher) => terminals.forEach(({ mirror }) => mirror.unwatch(watcher)),
  acknowledge: (watcher, bytes) => terminals.forEach(({ mirror }) => mirror.acknowledge(watcher, bytes)),
  answer: (call, reply) => hookCalls.answer(call, reply),
};

mkdirSync(folder, { recursive: true });
let server: Server | undefined;
let exitTimer: NodeJS.Timeout | undefined;
void listen();

async function listen(): Promise<void> {
  await hookPort;
  server = await listenOnSocket(socketPath, accept);
  // One terminal's fault must not end the others.
  process.on('uncaughtException', (error) => console.error(error));
  process.on('SIGHUP', () => {});
  linger(FIRST_CONNECTION_MS);
  // The engine that started us waits for this.
  process.stdout.end('listening\n');
}

function accept(socket: Socket): void {
  const engine = socketRpc<HostEvents, HostCalls>(socket, calls, HOST_EVENTS);
  engines.add(engine);
  for (const call of hookCalls.waiting()) void engine.asked(call);
  socket.on('close', () => {
    engines.delete(engine);
    if (engines.size === 0) terminals.forEach(({ mirror }) => mirror.unwatchAll());
    linger();
  });
}

function linger(ms: number = LINGER_MS): void {
  clearTimeout(exitTimer);
  exitTimer = setTimeout(exitIfUnneeded, ms);
}

function exitIfUnneeded(): void {
  if (terminals.size > 0 || engines.size > 0) return;
  server?.close();
  process.exit(0);
}
