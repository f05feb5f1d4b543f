import { copyFile, mkdtemp, rm, stat, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { isDistrusted } from './distrust.ts';
import type { Identity } from './identity.ts';
import { listNested } from './nested.ts';
import { git, gitLine } from './run.ts';

/** Stages every file but the `excluded` paths and a lane's nested repositories, and returns the tree. */
export async function stageAll(cwd: string, excluded: string[], index?: string): Promise<string> {
  const left = [...excluded, ...(isDistrusted(cwd) ? await listNested(cwd, index) : [])];
  const input = ['.', ...left.map((path) => `:(exclude,literal)${path}`)].join('\0');
  // Exit code 1 says that an excluded path is also ignored. Everything else has been staged.
  const expect = left.length > 0 ? [0, 1] : [0];
  await git(cwd, ['add', '--all', '--pathspec-from-file=-', '--pathspec-file-nul'], { input, index, expect });
  return gitLine(cwd, ['write-tree'], { index });
}

/** Makes a commit object. No ref moves. */
export function commitTree(
  cwd: string,
  commit: { tree: string; parent?: string; message: string; identity: Identity },
): Promise<string> {
  const input = `${commit.message.replaceAll('\0', '')}\n`;
  const parents = commit.parent ? ['-p', commit.parent] : [];
  return gitLine(cwd, ['commit-tree', commit.tree, ...parents], { input, config: commit.identity });
}

/** The tree of the files as they are now, made through a copy of the index, so that the real one is untouched. */
export async function snapshotTree(cwd: string, excluded: string[] = []): Promise<string> {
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
    return await stageAll(cwd, excluded, copy);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
