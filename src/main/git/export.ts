import { mkdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { newId } from '../support/ids.ts';
import { git } from './run.ts';

/** Writes a commit's files to a folder that is no worktree. */
export async function exportFiles(root: string, commit: string, folder: string): Promise<void> {
  const index = join(tmpdir(), newId('espalier-index-'));
  const config = { 'core.sparseCheckout': 'false' };
  await mkdir(folder, { recursive: true });
  try {
    await git(root, ['read-tree', commit], { index, config });
    await git(root, ['checkout-index', '--all', '--force', `--prefix=${folder}/`], { index, config });
  } finally {
    await rm(index, { force: true });
  }
}
