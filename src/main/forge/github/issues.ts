import type { IssueFilter } from '#shared/api/forge';
import { UserError } from '#shared/errors';
import type { Issue, IssuePage, IssueWithComments } from '#shared/forge';
import { RemoteError } from '../../git/remote-error.ts';
import { isSameRepo, type Repo, repoName } from '../remotes.ts';
import { type GitHub, readRepository } from './connect.ts';
import { listComments } from './reviews.ts';

interface RestIssue {
  number: number;
  title: string;
  body?: string | null;
  state: string;
  html_url: string;
  repository_url: string;
  labels: (string | { name?: string })[];
  assignees?: { login: string }[] | null;
  milestone: { title: string } | null;
}

const PAGE_SIZE = 50;
/** GitHub's search gives no more. */
const MAX_RESULTS = 1000;

/** By search, since the list of a repository's issues has its pull requests in it too. */
export async function listGitHubIssues(github: GitHub, filter: IssueFilter, owners: string[]): Promise<IssuePage> {
  const { search = '', labels = [], assignee, milestone, team, after = '1' } = filter;
  if (team) throw new UserError('bad_input', 'Only Linear’s issues have a team. Leave it out, or list those.');
  if (!/^[1-9]\d?$/.test(after)) throw new UserError('bad_input', `"${after}" is not a page. Give its number.`);
  const page = Number(after);
  const terms = [
    await placeOf(github, filter.repo, owners),
    'is:issue is:open',
    ...labels.map((label) => `label:${quote(label)}`),
    assignee && (/^@?me$/i.test(assignee) ? 'assignee:@me' : qualifier('assignee', assignee.replace(/^@/, ''))),
    milestone && qualifier('milestone', milestone),
    // Quoted, so that no word can be an operator or name another repository.
    ...(search.match(/"[^"]+"|[^\s"]+/g) ?? []).map((word) => quote(word.replaceAll('"', ''))),
  ];
  const q = terms.filter(Boolean).join(' ');
  const { data } = await github.client.request('GET /search/issues', { q, sort: 'updated', per_page: PAGE_SIZE, page });
  const { items, total_count: total, incomplete_results: isIncomplete } = data;
  if (items.length === 0 && Math.min(total, MAX_RESULTS) > (page - 1) * PAGE_SIZE) {
    throw new RemoteError('server', `${github.server.host} counted ${total} issues and sent an empty page. Try again.`);
  }
  const hasMore = page * PAGE_SIZE < Math.min(total, MAX_RESULTS);
  return {
    issues: items.map(toIssue),
    next: hasMore ? String(page + 1) : null,
    truncated: isIncomplete || total > MAX_RESULTS,
  };
}

export async function readGitHubIssue(
  github: GitHub,
  named: Repo | null,
  number: number,
  owners: string[],
): Promise<IssueWithComments> {
  const repo = named ?? github.repo;
  await requireAllowed(github, repo, owners);
  const route = 'GET /repos/{owner}/{repo}/issues/{issue_number}';
  const { data } = await github.client.request(route, { ...repo, issue_number: number });
  if (data.pull_request) {
    throw new UserError(
      'bad_input',
      `#${number} is a pull request, not an issue. \`espalier babysit ${number}\` watches it.`,
    );
  }
  // An issue that was transferred answers from its new repository.
  await requireAllowed(github, repoOf(data), owners);
  const comments = await listComments({ ...github, repo: repoOf(data) }, data.number);
  return { ...toIssue(data), comments: comments.map(({ author, body }) => ({ author: author.login, body })) };
}

/** One place for each query: GitHub's two search syntaxes disagree on whether several are alternatives. */
async function placeOf(github: GitHub, typed: string | undefined, owners: string[]): Promise<string> {
  // Search does not follow a repository that was renamed.
  if (!typed) return `repo:${repoName((await readRepository(github)).repo)}`;
  const [, owner, repo = ''] = /^([\w.-]+)(?:\/([\w.-]+))?$/.exec(typed) ?? [];
  if (!owner) throw new UserError('bad_input', `"${typed}" is neither an owner nor owner/repository.`);
  await requireAllowed(github, { owner, repo }, owners);
  return repo ? `repo:${owner}/${repo}` : `user:${owner}`;
}

async function requireAllowed(github: GitHub, repo: Repo, owners: string[]): Promise<void> {
  if (isSameRepo(repo, github.repo) || owners.some((owner) => owner.toLowerCase() === repo.owner.toLowerCase())) return;
  if (isSameRepo(repo, (await readRepository(github)).repo)) return;
  const remedy = `To allow more, add ${repo.owner} to \`issues.owners\` in .espalier/config.yaml.`;
  throw new UserError(
    'bad_input',
    `This project takes issues only from ${[repoName(github.repo), ...owners].join(', ')}. ${remedy}`,
  );
}

function qualifier(name: string, value: string): string {
  return value.toLowerCase() === 'none' ? `no:${name}` : `${name}:${quote(value)}`;
}

function quote(text: string): string {
  return `"${text.replaceAll(/["\\]/g, String.raw`\$&`)}"`;
}

function repoOf({ repository_url: url }: RestIssue): Repo {
  const [owner = '', repo = ''] = url.split('/').slice(-2);
  return { owner, repo };
}

function toIssue(issue: RestIssue): Issue {
  return {
    id: `${repoName(repoOf(issue))}#${issue.number}`,
    url: issue.html_url,
    title: issue.title,
    body: issue.body ?? '',
    isOpen: issue.state === 'open',
    labels: issue.labels.flatMap((label) => (typeof label === 'string' ? label : (label.name ?? []))),
    assignees: (issue.assignees ?? []).map(({ login }) => login),
    milestone: issue.milestone?.title ?? null,
  };
}
