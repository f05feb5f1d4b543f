import { copyFile, mkdtemp, rm, stat, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { git, gitLine } from './run.ts';

export interface FileChanges {
  present: string[];
  deleted: string[];
}

/** For the user's own repository. In a lane, `git add` would look into nested repositories. Returns the tree. */
export async function stageAll(cwd: string, index?: string): Promise<string> {
  await git(cwd, ['add', '--all'], { index });
  return gitLine(cwd, ['write-tree'], { index });
}

/** Stages exactly these files, ignored or not, and returns the tree. */
export async function stageFiles(cwd: string, { present, deleted }: FileChanges, index?: string): Promise<string> {
  const update = async (flags: string[], paths: string[]): Promise<void> => {
    if (paths.length > 0)
      await git(cwd, ['update-index', ...flags, '-z', '--stdin'], { input: `${paths.join('\0')}\0`, index });
  };
  await update(['--force-remove'], deleted);
  await update(['--add', '--remove', '--replace'], present);
  return gitLine(cwd, ['write-tree'], { index });
}

/** Stages into a copy of the index, so that the real one is untouched. */
export async function withIndexCopy(cwd: string, stage: (index: string) => Promise<string>): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'espalier-index-'));
  try {
    const original = resolve(cwd, await gitLine(cwd, ['rev-parse', '--git-path', 'index']));
    const copy = join(folder, 'index');
    const stats = await stat(original).catch(() => null);
    if (stats) {
      await copyFile(original, copy);
      // Git rereads a file as new as the index. A copy with a later time would hide such a file's change.
      await utimes(copy, stats.atime, stats.mtime);
    }
    return await stage(copy);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
