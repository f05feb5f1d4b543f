import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { HookCalls } from './hook-calls.ts';
import type { HostedTerminal } from './hosted-terminal.ts';

const MAX_BODY_BYTES = 64 * 1024 * 1024;

type FindTerminal = (token: string) => HostedTerminal | undefined;

interface Reply {
  status: number;
  body?: unknown;
}

/** Serves `POST /<hook name>` on a loopback port, and nothing else. Returns the port. */
export async function serveHooks(findByToken: FindTerminal, calls: HookCalls): Promise<number> {
  const server = createServer((request, response) => {
    void receive(request, findByToken, calls)
      .catch((): Reply => ({ status: 400 }))
      .then(({ status, body = {} }) =>
        response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
      );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  if (typeof address !== 'object' || address === null) throw new Error('The hook server has no port.');
  return address.port;
}

async function receive(request: IncomingMessage, findByToken: FindTerminal, calls: HookCalls): Promise<Reply> {
  const terminal = findByToken(request.headers.authorization?.replace(/^Bearer /, '') ?? '');
  const name = /^\/(\w+)$/.exec(request.url ?? '')?.[1];
  if (!terminal) return { status: 401 };
  if (request.method !== 'POST' || !name) return { status: 404 };
  if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) return { status: 413 };
  const body = await text(request);

  return { status: 200, body: await replyTo(terminal, name, body, calls) };
}

async function replyTo(terminal: HostedTerminal, hook: string, body: string, calls: HookCalls): Promise<unknown> {
  const { id, guard, context } = terminal.spec;
  if (hook === guard?.hook) {
    terminal.observer.onActivity();
    const reply = await calls.ask({ terminal: id, hook, payload: JSON.parse(body) }, guard.waitSeconds, true);
    if (reply === undefined) terminal.record({ type: 'unanswered' });
    return reply ?? guard.fallback;
  }
  // Asked first, so that the engine replies before it attends to the event.
  const asked =
    context?.hooks.includes(hook) && calls.ask({ terminal: id, hook, payload: null }, context.waitSeconds, false);
  terminal.observer.onHook(hook, body);
  const reply = await asked;
  if (reply) terminal.lastReplies.set(hook, reply);
  return terminal.lastReplies.get(hook);
}
