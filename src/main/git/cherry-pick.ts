import type { Identity } from './identity.ts';
import { git, gitLine } from './run.ts';

/** Returns the new commits, oldest first. On a conflict, returns the commit that caused it and undoes them all. */
export async function cherryPick(
  cwd: string,
  onto: string,
  commits: string[],
  identity: Identity,
): Promise<{ picked: string[] } | { conflict: string }> {
  const flags = ['--ff', '--keep-redundant-commits', '--cleanup=verbatim'];
  const { exitCode } = await git(cwd, ['cherry-pick', ...flags, ...commits], { config: identity, expect: [0, 1] });
  if (exitCode === 0) return { picked: (await gitLine(cwd, ['rev-list', '--reverse', `${onto}..HEAD`])).split('\n') };
  const conflict = await gitLine(cwd, ['rev-parse', 'CHERRY_PICK_HEAD']);
  await git(cwd, ['cherry-pick', '--abort']);
  return { conflict };
}

/** Forgets a cherry-pick that was interrupted, which would refuse the next one. */
export async function quitCherryPick(cwd: string): Promise<void> {
  await git(cwd, ['cherry-pick', '--quit']);
}
