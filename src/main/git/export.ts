import { mkdir, rm } from 'node:fs/promises';
import { git } from './run.ts';

/** Writes a commit's files to a folder that is no worktree. */
export async function exportFiles(root: string, commit: string, folder: string): Promise<void> {
  const index = `${folder}.index`;
  await mkdir(folder, { recursive: true });
  try {
    await git(root, ['read-tree', commit], { index });
    await git(root, ['checkout-index', '--all', '--force', `--prefix=${folder}/`], { index });
  } finally {
    await rm(index, { force: true });
  }
}
