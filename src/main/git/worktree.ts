import pLimit from 'p-limit';
import { removeTree } from '../support/remove.ts';
import { git } from './run.ts';

// These commands read every worktree's entry, and fail on one that is half written or half removed.
const oneAtATime = pLimit(1);

// A lane has every file, even where the user's checkout is sparse.
const WHOLE_TREE = { 'core.sparseCheckout': 'false' };

/** Registers an empty, detached worktree. Checking its files out is the slow part, and can run in parallel. */
export async function addWorktree(root: string, path: string, commit: string): Promise<void> {
  // Forced twice, to replace the entry that an interrupted attempt leaves at the same path.
  const flags = ['--quiet', '--force', '--force', '--detach', '--no-checkout'];
  await oneAtATime(() => git(root, ['worktree', 'add', ...flags, path, commit], { config: WHOLE_TREE }));
}

/** Removes this worktree alone. `git worktree prune` would also drop the user's, on a disk that is unplugged. */
export async function removeWorktree(root: string, path: string): Promise<void> {
  await removeTree(path);
  await oneAtATime(() => git(root, ['worktree', 'remove', '--force', '--force', path], { expect: [0, 128] }));
}

export async function isCheckedOut(root: string, branch: string): Promise<boolean> {
  const { stdout } = await oneAtATime(() => git(root, ['worktree', 'list', '--porcelain']));
  return stdout.split('\n').includes(`branch refs/heads/${branch}`);
}
