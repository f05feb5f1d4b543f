// Runs a command line that starts Electron inside a network namespace, for a Playwright that is outside.
// Each debugger address that Electron prints is replaced with one that leads there.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';

const DIAL = `process.stdin.pipe(require('node:net').connect(process.argv[1], '127.0.0.1')).pipe(process.stdout)`;

const [program, ...args] = process.argv.slice(2);
const enter = args.slice(0, args.indexOf('--') + 1);
const electron = spawn(program, args, { stdio: ['ignore', 'inherit', 'pipe'] });
electron.on('exit', (code) => process.exit(code ?? 1));

for await (const line of createInterface(electron.stderr)) {
  const port = /listening on ws:\/\/127\.0\.0\.1:(\d+)/.exec(line)?.[1];
  console.error(port ? line.replace(`:${port}`, `:${await relay(port)}`) : line);
}

async function relay(port) {
  const server = createServer({ noDelay: true }, (client) => {
    const dialler = spawn(program, [...enter, process.execPath, '-e', DIAL, port], {
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    pipeline(client, dialler.stdin, () => {});
    pipeline(dialler.stdout, client, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}
