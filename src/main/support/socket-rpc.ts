import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { deserialize, serialize } from 'node:v8';
import { type BirpcReturn, createBirpc } from 'birpc';
import { UserError } from '#shared/errors';

const HEADER_BYTES = 4;

/** Two-way calls over a socket, as length-prefixed structured clones, so that bytes stay bytes. */
export function socketRpc<Remote extends object, Local extends object>(
  socket: Socket,
  local: Local,
  eventNames: (keyof Remote)[] = [],
): BirpcReturn<Remote, Local> {
  const rpc = createBirpc<Remote, Local>(local, {
    eventNames,
    timeout: -1,
    post: (message: unknown) => writeFrame(socket, serialize(message)),
    on: (receive) => readFrames(socket, (frame) => receive(deserialize(frame))),
  });
  // An error is always followed by `close`.
  socket.on('error', () => {});
  socket.on('close', () => {
    void rpc.$rejectPendingCalls(({ reject }) => reject(disconnected()));
  });
  return new Proxy(rpc, {
    get: (target, method) =>
      socket.destroyed && method !== 'then' && !eventNames.some((name) => name === method)
        ? () => Promise.reject(disconnected())
        : Reflect.get(target, method),
  });
}

/** Null when nothing listens there. */
export async function connectSocket(path: string): Promise<Socket | null> {
  const socket = connect(path);
  return once(socket, 'connect').then(
    () => socket,
    () => null,
  );
}

/** The caller must know that no live server has the path. */
export async function listenOnSocket(path: string, accept: (socket: Socket) => void): Promise<Server> {
  rmSync(path, { force: true });
  const server = createServer(accept).listen(path);
  await once(server, 'listening');
  return server;
}

function disconnected(): UserError {
  return new UserError('disconnected', 'The connection to another Espalier process was lost. Try again.');
}

function writeFrame(socket: Socket, body: Buffer): void {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32BE(body.length);
  if (socket.writable) socket.write(Buffer.concat([header, body]));
}

function readFrames(socket: Socket, onFrame: (frame: Buffer) => void): void {
  let length: number | null = null;
  socket.on('readable', () => {
    for (;;) {
      const bytes: Buffer | null = socket.read(length ?? HEADER_BYTES);
      if (!bytes || bytes.length < (length ?? HEADER_BYTES)) return;
      if (length === null) {
        length = bytes.readUInt32BE();
      } else {
        length = null;
        onFrame(bytes);
      }
    }
  });
}
