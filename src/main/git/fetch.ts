import { checkBranchName } from './push.ts';
import { gitRemote, type Remote } from './remote.ts';
import { gitLine } from './run.ts';

// The user's tags, FETCH_HEAD and remote-tracking branches stay as they are.
const ONLY_THIS_REF = ['--no-tags', '--no-prune', '--no-write-fetch-head', '--no-recurse-submodules', '--refmap='];

/** Fetches one branch into a ref of ours, and returns its tip. A branch that is not there is a `not_found` fault. */
export async function fetchBranch(
  cwd: string,
  remote: Remote,
  branch: string,
  into: `refs/espalier/${string}`,
): Promise<string> {
  await checkBranchName(cwd, branch);
  await gitRemote(cwd, remote, [
    'fetch',
    '--progress',
    ...ONLY_THIS_REF,
    '--',
    remote.name,
    `+refs/heads/${branch}:${into}`,
  ]);
  return gitLine(cwd, ['rev-parse', '--verify', into]);
}
