// A network namespace with nothing in it but loopback, where one port leads to a Unix socket of the test's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** Why real agent CLIs cannot be tested here, if they cannot. */
export const NO_NAMESPACE =
  process.platform === 'linux' ? null : 'Real agent CLIs are run only in a network namespace, which needs Linux.';

const RELAY = `
  const { connect, createServer } = require('node:net');
  const { pipeline } = require('node:stream');
  const server = createServer((client) => pipeline(client, connect(process.argv[1]), client, () => {}));
  server.listen(0, '127.0.0.1', () => console.log(process.pid, server.address().port));
  process.stdin.resume().on('end', () => process.exit());
`;

/** `enter` is the start of a command line that runs the rest inside. */
export async function openNamespace(socket: string, env: Record<string, string>) {
  const isolation = ['--unshare-user', '--unshare-net', '--dev-bind', '/', '/'];
  const holder = spawn('bwrap', [...isolation, 'node', '-e', RELAY, socket], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  await once(holder, 'spawn');
  for await (const line of createInterface(holder.stdout)) {
    const [pid, port] = line.split(' ');
    return {
      url: `http://127.0.0.1:${port}`,
      enter: ['nsenter', '--target', pid, '--user', '--net', '--preserve-credentials', '--'],
      close: () => holder.stdin.end(),
    };
  }
  throw new Error('bwrap could not make a network namespace. Allow unprivileged user namespaces, then try again.');
}
