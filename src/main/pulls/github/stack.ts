// A stack is a chain of one author's pull requests, each based on the branch of the one below.
import type { GitHub } from '../../forge/github/connect.ts';
import { listOpenPulls, type Pull, type PullSummary, readPull } from '../../forge/github/pulls.ts';
import { isSameRepo } from '../../forge/remotes.ts';
import type { Parent, Sight } from '../sight.ts';
import { readVerdict } from './checks.ts';

const MAX_DEPTH = 20;

/** The pull requests below this one, the nearest first. */
export async function listAncestors(github: GitHub, pull: PullSummary): Promise<PullSummary[]> {
  const chain = [pull];
  for (let child = pull; child.base.branch !== child.base.defaultBranch && chain.length <= MAX_DEPTH;) {
    const candidates = await listOpenPulls(github, { head: `${github.repo.owner}:${child.base.branch}` });
    const parent = candidates.find(
      ({ number, author, head }) =>
        author.login === pull.author.login &&
        head.repo !== null &&
        isSameRepo(head.repo, github.repo) &&
        !chain.some((earlier) => earlier.number === number),
    );
    if (!parent) break;
    chain.push(parent);
    child = parent;
  }
  return chain.slice(1);
}

export async function readParent(
  github: GitHub,
  pull: PullSummary,
  isTended: (number: number) => boolean,
): Promise<Parent | null> {
  const ancestors = await listAncestors(github, pull);
  const [nearest] = ancestors;
  if (!nearest) return null;
  const parent = { number: nearest.number, url: nearest.url, head: nearest.head.sha };
  for (const { number } of ancestors.toReversed()) {
    const below = await readPull(github, number);
    const { failures, isPending } = await readVerdict(github, below.head.sha);
    const fault = describeFault(below, failures.length > 0);
    if (fault) return { ...parent, trouble: `#${number} is ${fault}`, isMoving: isPending || isTended(number) };
    if (isPending) return { ...parent, trouble: null, isMoving: true };
  }
  return { ...parent, trouble: null, isMoving: false };
}

export function mergeOf({ mergeable, mergeState }: Pull): Sight['merge'] {
  if (mergeable === false || mergeState === 'dirty') return 'conflicting';
  if (mergeable === null) return 'unknown';
  return mergeState === 'behind' ? 'behind' : 'clean';
}

function describeFault(pull: Pull, isFailing: boolean): string | null {
  const merge = mergeOf(pull);
  if (merge === 'conflicting' || merge === 'behind') return merge;
  if (isFailing) return 'failing';
  return pull.isDraft ? 'a draft' : null;
}
