// A pull request's branches, fetched into refs of ours.
import { type GitHub, remoteFor } from '../../forge/github/connect.ts';
import type { PullSummary } from '../../forge/github/pulls.ts';
import { fetchBranch } from '../../git/fetch.ts';
import { mergeBase } from '../../git/merge-base.ts';
import { RemoteError } from '../../git/remote-error.ts';
import type { Remote } from '../../git/remote.ts';
import type { Fetched } from '../actions.ts';

export function headRemote(github: GitHub, { number, head }: PullSummary): Remote {
  if (head.repo) return remoteFor(github, head.repo);
  throw new RemoteError(
    'not_found',
    `The fork that #${number} comes from has been deleted. Open it again from another.`,
  );
}

/** `name` tells apart the branches that are kept for one pull request. */
export function pullRef(number: number, name: string): `refs/espalier/${string}` {
  return `refs/espalier/pulls/${number}/${name}`;
}

export function fetchHead(root: string, github: GitHub, pull: PullSummary): Promise<string> {
  return fetchBranch(root, headRemote(github, pull), pull.head.branch, pullRef(pull.number, 'head'));
}

export function fetchBase(root: string, github: GitHub, number: number, branch: string, name: string): Promise<string> {
  return fetchBranch(root, remoteFor(github, github.repo), branch, pullRef(number, name));
}

export async function fetchBranches(
  root: string,
  github: GitHub,
  pull: PullSummary,
): Promise<Omit<Fetched, 'formerBases'>> {
  const head = await fetchHead(root, github, pull);
  const base = await fetchBase(root, github, pull.number, pull.base.branch, 'base');
  const forkPoint = await mergeBase(root, base, head);
  if (forkPoint) return { head, base, forkPoint };
  const remedy = 'If this clone is shallow, run `git fetch --unshallow`.';
  throw new RemoteError('refused', `${pull.head.branch} shares no commit with ${pull.base.branch}. ${remedy}`);
}
