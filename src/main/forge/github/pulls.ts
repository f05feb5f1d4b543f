import { isSameRepo, type Repo, repoName } from '../remotes.ts';
import { type Author, type GitHub, readViewer, toAuthor } from './connect.ts';

export interface PullSummary {
  number: number;
  url: string;
  title: string;
  author: Author;
  state: 'open' | 'closed' | 'merged';
  isDraft: boolean;
  /** `repo` is null when the fork has been deleted. */
  head: { repo: Repo | null; branch: string; sha: string };
  /** GitHub does not keep `sha` at the branch's tip. Fetch the branch for that. */
  base: { branch: string; sha: string; defaultBranch: string };
}

export interface Pull extends PullSummary {
  body: string;
  /** Null while GitHub works it out. */
  mergeable: boolean | null;
  /** clean, dirty, behind, blocked, unstable, has_hooks, draft or unknown. */
  mergeState: string;
  mergedBy: Author | null;
}

interface RestPull {
  number: number;
  html_url: string;
  title: string;
  user: { login: string; type: string } | null;
  state: string;
  merged_at: string | null;
  draft?: boolean;
  head: { ref: string; sha: string; repo: { name: string; owner: { login: string } } | null };
  base: { ref: string; sha: string; repo: { default_branch: string } };
}

export async function readPull({ client, repo }: GitHub, number: number): Promise<Pull> {
  const { data } = await client.request('GET /repos/{owner}/{repo}/pulls/{pull_number}', {
    ...repo,
    pull_number: number,
  });
  return {
    ...toSummary(data),
    body: data.body ?? '',
    mergeable: data.mergeable,
    mergeState: data.mergeable_state,
    mergedBy: data.merged_by && toAuthor(data.merged_by),
  };
}

/** `head` is `owner:branch`. */
export async function listOpenPulls(
  { client, repo }: GitHub,
  filter: { head?: string; base?: string } = {},
): Promise<PullSummary[]> {
  const pulls = await client.paginate('GET /repos/{owner}/{repo}/pulls', {
    ...repo,
    ...filter,
    state: 'open',
    per_page: 100,
  });
  return pulls.map(toSummary);
}

export async function listOwnPulls(github: GitHub): Promise<PullSummary[]> {
  const viewer = await readViewer(github);
  return (await listOpenPulls(github)).filter(({ author }) => author.login === viewer);
}

export async function createPull(
  { client, repo }: GitHub,
  { head, branch, ...pull }: { title: string; body: string; head: Repo; branch: string; base: string; draft: boolean },
): Promise<PullSummary> {
  // The owner alone does not tell apart a fork in the repository's own organisation.
  const isSibling = head.owner.toLowerCase() === repo.owner.toLowerCase() && !isSameRepo(head, repo);
  const source = { head: `${head.owner}:${branch}`, ...(isSibling ? { head_repo: repoName(head) } : {}) };
  return toSummary((await client.request('POST /repos/{owner}/{repo}/pulls', { ...repo, ...pull, ...source })).data);
}

function toSummary({ head, base, ...pull }: RestPull): PullSummary {
  const closed = pull.merged_at ? 'merged' : 'closed';
  return {
    number: pull.number,
    url: pull.html_url,
    title: pull.title,
    author: toAuthor(pull.user),
    state: pull.state === 'open' ? 'open' : closed,
    isDraft: pull.draft ?? false,
    head: {
      repo: head.repo && { owner: head.repo.owner.login, repo: head.repo.name },
      branch: head.ref,
      sha: head.sha,
    },
    base: { branch: base.ref, sha: base.sha, defaultBranch: base.repo.default_branch },
  };
}
