import { attachHead } from './refs.ts';
import { git } from './run.ts';

/** Puts a worktree on `branch` at `commit`, whatever it was on. Changes to tracked files are lost. */
export async function forceCheckout(cwd: string, branch: string, commit: string): Promise<void> {
  // Not `checkout -B`, which reads every other worktree's entry and fails on one that is being added.
  await attachHead(cwd, `refs/heads/${branch}`);
  await resetHard(cwd, commit);
}

/** Moves the branch that a worktree is on, and its files, to `commit`. Changes to tracked files are lost. */
export async function resetHard(cwd: string, commit: string): Promise<void> {
  await git(cwd, ['reset', '--quiet', '--hard', commit, '--']);
}

/** Deletes untracked files, but not ignored ones or the `kept` paths. */
export async function removeUntracked(cwd: string, kept: string[]): Promise<void> {
  const patterns = kept.map((path) => `--exclude=/${path.replaceAll(/[\\*?[ ]/g, String.raw`\$&`)}`);
  await git(cwd, ['clean', '--quiet', '--force', '-d', ...patterns]);
}

/** Makes the index and the files match a commit. HEAD stays. */
export async function checkoutTree(cwd: string, commit: string): Promise<void> {
  await git(cwd, ['read-tree', '-u', '--reset', commit]);
}

/** Gives staged `paths` the content that they have in `commit`, deleting those that it lacks. */
export async function restorePaths(cwd: string, commit: string, paths: string[]): Promise<void> {
  const input = paths.map((path) => `:(literal)${path}`).join('\0');
  const flags = ['--staged', '--worktree', '--pathspec-from-file=-', '--pathspec-file-nul'];
  await git(cwd, ['restore', `--source=${commit}`, ...flags], { input });
}
