import { readSync } from 'node:fs';
import type { ReadStream } from 'node:tty';
import { type IPty, spawn } from 'node-pty';
import { TERMINAL_VARIABLE, type TerminalSpec } from '../protocol.ts';

const READ_BYTES = 64 * 1024;
// A PTY buffers far less. The limit only stops a surviving child from keeping us here.
const MAX_FINAL_READS = 256;

export function spawnPty(spec: TerminalSpec, onOutput: (bytes: Buffer) => void): IPty {
  const [program = '', ...args] = spec.command;
  const pty = spawn(program, args, {
    name: 'xterm-256color',
    cwd: spec.cwd,
    env: { ...spec.env, [TERMINAL_VARIABLE]: spec.id },
    cols: spec.cols,
    rows: spec.rows,
    encoding: null,
  });
  pty.onData((bytes: string | Buffer) => onOutput(Buffer.from(bytes)));
  drainBeforeClose(pty, onOutput);
  return pty;
}

/**
 * On Linux node-pty closes the PTY with output still unread, and that is where a test runner prints its verdict.
 * This uses its private fields, so its version is pinned and a test holds the behaviour.
 */
function drainBeforeClose(pty: IPty, onOutput: (bytes: Buffer) => void): void {
  const socket: ReadStream = Reflect.get(pty, '_socket');
  const descriptor: number = Reflect.get(pty, 'fd');
  const destroy = socket.destroy.bind(socket);
  socket.destroy = (error?: Error): ReadStream => {
    if (socket.destroyed) return socket;
    // Each read emits what the stream had buffered as `data`.
    while (socket.read() !== null);
    try {
      for (let reads = 0; reads < MAX_FINAL_READS; reads++) {
        const buffer = Buffer.allocUnsafe(READ_BYTES);
        const length = readSync(descriptor, buffer);
        if (length === 0) break;
        onOutput(buffer.subarray(0, length));
      }
    } catch {
      // EAGAIN or EIO: nothing is left.
    }
    return destroy(error);
  };
}
