import { gitRemote, type Remote } from './remote.ts';

export interface RemoteBranch {
  /** Null when the remote has no such branch. */
  tip: string | null;
  /** Null when the remote does not say, as an empty one does not. */
  defaultBranch: string | null;
}

export async function readRemoteBranch(cwd: string, remote: Remote, branch: string): Promise<RemoteBranch> {
  const ref = `refs/heads/${branch}`;
  const { stdout } = await gitRemote(cwd, remote, ['ls-remote', '--symref', '--', remote.name, 'HEAD', ref]);
  const rows = stdout.split('\n').map((line) => line.split('\t'));
  return {
    tip: rows.find(([value, name]) => name === ref && !value?.startsWith('ref:'))?.[0] ?? null,
    defaultBranch: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(stdout)?.[1] ?? null,
  };
}
