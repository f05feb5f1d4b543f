import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, realpathSync } from 'node:fs';
import { userInfo } from 'node:os';
import { basename, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { UserError } from '#shared/errors';

export interface ProjectPaths {
  /** The user's checkout. */
  root: string;
  /** The data folder of all projects. */
  home: string;
  data: string;
  database: string;
  lock: string;
  lanes: string;
  jobs: string;
  terminals: string;
  /** Each lane's home and temp folders. */
  sandboxes: string;
  caches: string;
  /** Shared by all projects, so that no two lanes on the machine get the same ports. */
  ports: string;
  engineSocket: string;
  hostSocket: string;
}

export function dataHome(): string {
  return resolve(process.env.ESPALIER_HOME || envPaths('espalier', { suffix: '' }).data);
}

export function projectPaths(root: string, dataFolder: string = dataHome()): ProjectPaths {
  mkdirSync(dataFolder, { recursive: true, mode: 0o700 });
  // A sandbox hides what is around a lane, and with it any link on the way there.
  const home = realpathSync(dataFolder);
  const data = join(home, 'projects', `${basename(root).slice(0, 40)}-${digest(root)}`);
  // A socket's path is limited to about 100 bytes, which the data folder can exceed.
  const sockets = `/tmp/espalier-${userInfo().uid}`;
  makePrivateFolder(data);
  makePrivateFolder(sockets);
  return {
    root,
    home,
    data,
    sandboxes: join(data, 'sandboxes'),
    caches: join(data, 'caches'),
    database: join(data, 'espalier.db'),
    lock: join(data, 'engine.lock'),
    lanes: join(data, 'lanes'),
    jobs: join(data, 'jobs'),
    terminals: join(data, 'terminals'),
    ports: join(home, 'ports'),
    engineSocket: join(sockets, `${digest(data)}-engine`),
    hostSocket: join(sockets, `${digest(data)}-host`),
  };
}

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  const stats = lstatSync(path);
  if (!stats.isDirectory() || stats.uid !== userInfo().uid || (stats.mode & 0o077) !== 0) {
    throw new UserError('failed', `${path} must be a folder that only you can open. Run chmod 700 on it.`);
  }
}
