import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { GuardedCalls } from './guarded-calls.ts';
import type { HostedTerminal } from './hosted-terminal.ts';

const MAX_BODY_BYTES = 64 * 1024 * 1024;
// A payload can hold a whole file. The event file keeps enough of each string to say what happened.
const MAX_RECORDED_STRING = 2000;

type FindTerminal = (token: string) => HostedTerminal | undefined;

interface Reply {
  status: number;
  body?: unknown;
}

/** Serves `POST /<hook name>` on a loopback port, and nothing else. Returns the port. */
export async function serveHooks(findByToken: FindTerminal, guarded: GuardedCalls): Promise<number> {
  const server = createServer((request, response) => {
    void receive(request, findByToken, guarded)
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

async function receive(request: IncomingMessage, findByToken: FindTerminal, guarded: GuardedCalls): Promise<Reply> {
  const terminal = findByToken(request.headers.authorization?.replace(/^Bearer /, '') ?? '');
  const name = /^\/(\w+)$/.exec(request.url ?? '')?.[1];
  if (!terminal) return { status: 401 };
  if (request.method !== 'POST' || !name) return { status: 404 };
  if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) return { status: 413 };
  const body = await text(request);

  const { id, guard } = terminal.spec;
  if (name === guard?.hook) {
    const reply = await guarded.ask(id, guard, JSON.parse(body));
    if (reply === undefined) terminal.record({ type: 'unanswered' });
    return { status: 200, body: reply ?? guard.fallback };
  }
  const payload: unknown = JSON.parse(body, (_key, value: unknown) =>
    typeof value === 'string' ? value.slice(0, MAX_RECORDED_STRING) : value,
  );
  terminal.record({ type: 'hook', name, payload });
  return { status: 200 };
}
