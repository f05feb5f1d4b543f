// Repositories inside a lane. Git looks into one by running git there, under a config that an agent may have written.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { gitLine, gitRecords } from './run.ts';

const GITLINK = /^160000 \w+ \w+\t/;

/** The paths of submodules, and of untracked repositories. */
async function listNested(cwd: string): Promise<string[]> {
  const records = await gitRecords(cwd, ['ls-files', '-z', '--stage', '--others', '--exclude-standard']);
  return records.flatMap((record) => {
    if (GITLINK.test(record)) return [record.replace(GITLINK, '')];
    return record.endsWith('/') ? [record.slice(0, -1)] : [];
  });
}

/** Whether one of them holds work that no commit of the lane can keep. Nothing may be running in the lane. */
export async function hasNestedWork(cwd: string): Promise<boolean> {
  const present = (await listNested(cwd)).filter((path) => existsSync(join(cwd, path, '.git')));
  if (present.length === 0) return false;
  // A submodule's git directory is inside the lane's own, which no agent can write to.
  const ownDir = await gitLine(cwd, ['rev-parse', '--absolute-git-dir']);
  if (!present.every((path) => gitDirOf(join(cwd, path)).startsWith(ownDir + sep))) return true;
  const pathspecs = present.map((path) => `:(literal)${path}`);
  return (await gitLine(cwd, ['status', '--porcelain', '--ignore-submodules=none', '--', ...pathspecs])) !== '';
}

/** Where a worktree's `.git` leads. */
export function gitDirOf(worktree: string): string {
  const pointer = join(worktree, '.git');
  if (!statSync(pointer, { throwIfNoEntry: false })?.isFile()) return pointer;
  return resolve(worktree, readFileSync(pointer, 'utf8').replaceAll(/^gitdir: |\n$/g, ''));
}
