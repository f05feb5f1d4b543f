// The engine's client against the real, built terminal host.
import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { projectPaths } from '../support/paths.ts';
import { Terminals } from './terminals.ts';

const HOST = join(import.meta.dirname, '..', '..', '..', 'out', 'main', 'host.js');
const { signal } = new AbortController();
const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });
const onLinux = test.runIf(process.platform === 'linux');

function setUp() {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-host-'));
  const paths = projectPaths(folder, join(folder, 'data'));
  const started = [];
  const clients = [];
  const connect = () => clients[clients.push(new Terminals(paths, HOST)) - 1];
  const terminals = connect();
  const start = async (line, rest = {}) => {
    const id = randomBytes(6).toString('hex');
    const env = { PATH: process.env.PATH };
    started.push(id);
    await terminals.spawn({ id, command: ['/bin/sh', '-c', line], cwd: folder, env, cols: 80, rows: 24, ...rest });
    return id;
  };
  const log = (id) => readFileSync(terminals.files(id).log);
  const run = async (line) => {
    const id = await start(line);
    await terminals.exit(id, signal);
    return log(id);
  };
  const shows = (id, text) => eventually(() => expect(String(log(id))).toContain(text));
  onTestFinished(async () => {
    const last = connect();
    for (const id of started) await last.kill(id);
    for (const client of clients) await client.close();
    rmSync(folder, { recursive: true, force: true });
  });
  return { folder, paths, terminals, connect, start, log, run, shows };
}

test('every byte reaches the log, up to the last before the exit', async () => {
  const { folder, run } = setUp();
  const bytes = randomBytes(300_000);
  writeFileSync(join(folder, 'bytes'), bytes);

  const logs = await Promise.all(Array.from({ length: 8 }, () => run('stty raw -echo; exec cat bytes')));

  expect(logs.map((log) => log.length)).toEqual(logs.map(() => bytes.length));
  expect(logs.every((log) => log.equals(bytes))).toBe(true);
});

onLinux('a process inherits no other terminal, and the host leaks no descriptor', async () => {
  const { start, run } = setUp();
  await start('sleep 600');
  expect(String(await run('ls -l /proc/self/fd'))).not.toContain('ptmx');

  const descriptors = `/proc/${String(await run('echo $PPID')).trim()}/fd`;
  const before = readdirSync(descriptors).length;
  for (let round = 0; round < 10; round++) await run('true');
  await eventually(() => expect(readdirSync(descriptors).length).toBeLessThanOrEqual(before));
});

test('a late watcher gets the screen, a resize reaches the process, and a stalled watcher holds nothing up', async () => {
  const { terminals, start, shows } = setUp();
  const id = await start('echo early; read line; stty size; seq 200000; echo last');
  await shows(id, 'early');
  let seen = '';
  await terminals.watch(id, 'stalled', { output: (bytes) => (seen += Buffer.from(bytes).toString()), ended: () => {} });
  await eventually(() => expect(seen).toContain('early'));

  await terminals.resize(id, 120, 40);
  await terminals.write(id, '\r');

  expect(await terminals.exit(id, signal)).toMatchObject({ code: 0 });
  await eventually(() => expect(seen).toContain('last'));
  expect(seen).toContain('40 120');
  expect(seen).not.toContain('\n100000\r');
});

onLinux('a kill also ends a child that left the session and ignores TERM', async () => {
  const { terminals, start, shows, log } = setUp();
  const id = await start(`(setsid sh -c 'trap "" TERM HUP; echo $$ ready; exec sleep 600' &); sleep 600`);
  await shows(id, 'ready');
  const command = `/proc/${Number.parseInt(String(log(id)), 10)}/cmdline`;
  expect(readFileSync(command, 'utf8')).toContain('sleep');

  await terminals.kill(id);

  expect(existsSync(command) ? readFileSync(command, 'utf8') : '').toBe('');
});

test('events wait for the next engine, a wrong token is refused, and an unneeded host exits', async () => {
  const { folder, paths, terminals, connect, start } = setUp();
  const id = await start('until test -f go; do sleep 0.02; done; exit 5', { hookToken: 'right' });
  const url = `${await terminals.hookUrl()}/Stop`;
  await terminals.close();
  const post = async (token) =>
    (await fetch(url, { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: '{"turn":1}' })).status;

  expect([await post('wrong'), await post(''), await post('right')]).toEqual([401, 401, 200]);
  writeFileSync(join(folder, 'go'), '');
  await eventually(() => expect(existsSync(paths.hostSocket)).toBe(false));

  expect(await Array.fromAsync(connect().events(id, signal))).toMatchObject([
    { type: 'hook', name: 'Stop', payload: { turn: 1 } },
    { type: 'exit', code: 5 },
  ]);
});
