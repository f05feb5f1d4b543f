import { gitRemote, type Remote } from './remote.ts';
import { git } from './run.ts';

/** Git LFS uploads its files from a pre-push hook, and the engine's git runs no hook. */
export async function uploadLargeFiles(cwd: string, remote: Remote, commit: string): Promise<void> {
  const succeeds = async (args: string[]): Promise<boolean> =>
    (await git(cwd, args, { expect: [0, 1] })).exitCode === 0;
  const isUsed =
    (await succeeds(['config', '--get', 'filter.lfs.clean'])) &&
    (await succeeds(['grep', '--quiet', '-F', 'filter=lfs', commit, '--', ':(glob)**/.gitattributes']));
  if (isUsed) await gitRemote(cwd, remote, ['lfs', 'push', '--', remote.name, commit]);
}
