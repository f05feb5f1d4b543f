import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { HostedTerminal } from './hosted-terminal.ts';

const MAX_BODY_BYTES = 64 * 1024 * 1024;
// A payload can hold a whole file. The event file keeps enough of each string to say what happened.
const MAX_RECORDED_STRING = 2000;

/** Serves `POST /<hook name>` on a loopback port, and nothing else. Returns the port. */
export async function serveHooks(findByToken: (token: string) => HostedTerminal | undefined): Promise<number> {
  const server = createServer((request, response) => {
    void receive(request, findByToken)
      .catch(() => 400)
      .then((status) => response.writeHead(status, { 'content-type': 'application/json' }).end('{}'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  if (typeof address !== 'object' || address === null) throw new Error('The hook server has no port.');
  return address.port;
}

async function receive(
  request: IncomingMessage,
  findByToken: (token: string) => HostedTerminal | undefined,
): Promise<number> {
  const terminal = findByToken(request.headers.authorization?.replace(/^Bearer /, '') ?? '');
  const name = /^\/(\w+)$/.exec(request.url ?? '')?.[1];
  if (!terminal) return 401;
  if (request.method !== 'POST' || !name) return 404;
  if (!(Number(request.headers['content-length']) <= MAX_BODY_BYTES)) return 413;
  const payload: unknown = JSON.parse(await text(request), (_key, value: unknown) =>
    typeof value === 'string' ? value.slice(0, MAX_RECORDED_STRING) : value,
  );
  terminal.record({ type: 'hook', name, payload });
  return 200;
}
