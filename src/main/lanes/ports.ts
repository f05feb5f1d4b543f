import { once } from 'node:events';
import { mkdir, readlink, rm, stat, symlink } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';

export const PORTS_PER_LANE = 10;
// Above the ports that development servers default to, and below those that the system hands out.
const FIRST_PORT = 20_000;
const RANGES = 1200;

/** Claims ten ports for a lane, by a link to it that is named after the first. */
export async function claimPorts(claims: string, lanePath: string): Promise<number> {
  await mkdir(claims, { recursive: true });
  const offset = Math.floor(Math.random() * RANGES);
  for (let tried = 0; tried < RANGES; tried++) {
    const port = FIRST_PORT + ((offset + tried) % RANGES) * PORTS_PER_LANE;
    const claim = join(claims, String(port));
    // A link that leads nowhere was left by a lane that is gone.
    if (await succeeds(stat(claim))) continue;
    if (await succeeds(readlink(claim))) await rm(claim, { force: true });
    if ((await isFree(port)) && (await succeeds(symlink(lanePath, claim)))) return port;
  }
  throw new Error(`All ${RANGES} port ranges are taken by lanes. Stop some runs.`);
}

export async function releasePorts(claims: string, port: number, lanePath: string): Promise<void> {
  const claim = join(claims, String(port));
  if ((await readlink(claim).catch(() => null)) === lanePath) await rm(claim, { force: true });
}

async function isFree(port: number): Promise<boolean> {
  const server = createServer().listen(port, '127.0.0.1');
  const free = await succeeds(once(server, 'listening'));
  server.close();
  return free;
}

function succeeds(attempt: Promise<unknown>): Promise<boolean> {
  return attempt.then(
    () => true,
    () => false,
  );
}
