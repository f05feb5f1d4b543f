// The only push. It moves one named branch, never the default one, and overwrites only a commit that the caller names.
import { uploadLargeFiles } from './lfs.ts';
import { readRemoteBranch } from './ls-remote.ts';
import { RemoteError } from './remote-error.ts';
import { gitRemote, type Remote, remoteUrl, withoutCredentials } from './remote.ts';
import { git } from './run.ts';

export interface Push {
  branch: string;
  /** A whole SHA. */
  commit: string;
  /** The SHA that may be replaced, or null for a new branch. Without it, only a fast-forward. */
  lease?: string | null;
}

export type PushResult =
  /** `unchanged`: it was at the commit already, as when a push is repeated after a crash. */
  | { outcome: 'pushed' | 'unchanged' }
  /** Someone else changed the branch, or deleted it. Nothing was pushed. */
  | { outcome: 'moved'; tip: string | null };

const SHA = /^(?!0+$)([\da-f]{40}|[\da-f]{64})$/;
const USUAL_DEFAULTS = ['main', 'master', 'trunk'];
const ONLY_THIS_REF = ['--no-follow-tags', '--recurse-submodules=no', '--no-signed'];

export async function pushBranch(cwd: string, remote: Remote, { branch, commit, lease }: Push): Promise<PushResult> {
  await checkBranchName(cwd, branch);
  // An empty source would delete the branch, and a leading + would force it.
  if (!SHA.test(commit) || (typeof lease === 'string' && !SHA.test(lease))) throw new Error('A push takes whole SHAs.');

  // A remote may fetch from one repository and push to another.
  const target = { ...remote, name: await remoteUrl(cwd, remote.name, 'push') };
  const { tip, defaultBranch } = await readRemoteBranch(cwd, target, branch);
  if (defaultBranch ? branch === defaultBranch : USUAL_DEFAULTS.includes(branch)) {
    const name = withoutCredentials(remote.name);
    throw new RemoteError('refused', `${branch} is the default branch of ${name}, and is never pushed. Use another.`);
  }
  if (tip === commit) return { outcome: 'unchanged' };
  if (lease !== undefined && tip !== lease) return { outcome: 'moved', tip };

  await uploadLargeFiles(cwd, remote, commit);
  const ref = `refs/heads/${branch}`;
  const leased = lease === undefined ? [] : [`--force-with-lease=${ref}:${lease ?? ''}`];
  try {
    await gitRemote(cwd, remote, [
      'push',
      '--progress',
      ...ONLY_THIS_REF,
      ...leased,
      '--',
      remote.name,
      `${commit}:${ref}`,
    ]);
    return { outcome: 'pushed' };
  } catch (error) {
    // The reply may have been lost, or someone may have got there first. The branch says which.
    const now = await readRemoteBranch(cwd, target, branch).catch(() => ({ tip }));
    if (now.tip === commit) return { outcome: 'pushed' };
    const isBehind = error instanceof Error && /\[rejected\].*\((non-fast-forward|fetch first)\)/.test(error.message);
    if (isBehind || now.tip !== tip) return { outcome: 'moved', tip: now.tip };
    throw error;
  }
}

export async function checkBranchName(cwd: string, branch: string): Promise<void> {
  const { exitCode } = await git(cwd, ['check-ref-format', `refs/heads/${branch}`], { expect: [0, 1] });
  if (exitCode !== 0 || branch === 'HEAD') throw new RemoteError('refused', `"${branch}" cannot be a branch's name.`);
}
