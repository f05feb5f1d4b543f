import type { LinearDocument } from '@linear/sdk';
import type { IssueFilter } from '#shared/api/forge';
import { UserError } from '#shared/errors';
import type { Issue, IssuePage, IssueWithComments } from '#shared/forge';
import { askLinear, type Linear } from './connect.ts';

interface IssueNode {
  identifier: string;
  url: string;
  title: string;
  description: string | null;
  state: { type: string };
  labels: { nodes: { name: string }[] };
  assignee: { displayName: string } | null;
  projectMilestone: { name: string } | null;
}

interface Found {
  found: { nodes: IssueNode[]; pageInfo: { hasNextPage: boolean; endCursor: string | null } };
}

interface Read {
  issue: IssueNode & {
    comments: { nodes: { body: string; createdAt: string; user: { displayName: string } | null }[] };
  };
}

const CLOSED = ['completed', 'canceled', 'duplicate'];
const FIELDS = `identifier url title description
  state { type } labels(first: 20) { nodes { name } } assignee { displayName } projectMilestone { name }`;
const PAGE = `nodes { ${FIELDS} } pageInfo { hasNextPage endCursor }`;

const LIST = `query ($filter: IssueFilter, $after: String) {
  found: issues(filter: $filter, orderBy: updatedAt, first: 50, after: $after) { ${PAGE} }
}` as const;
const SEARCH = `query ($term: String!, $filter: IssueFilter, $after: String) {
  found: searchIssues(term: $term, filter: $filter, first: 50, after: $after) { ${PAGE} }
}` as const;
const READ = `query ($id: String!) {
  issue(id: $id) { ${FIELDS} comments(first: 100) { nodes { body createdAt user { displayName } } } }
}` as const;

export async function listLinearIssues(linear: Linear, filter: IssueFilter): Promise<IssuePage> {
  if (filter.repo) throw new UserError('bad_input', 'Linear’s issues have no repository. Filter by team instead.');
  const { search: term, after } = filter;
  const { found } = await askLinear<Found>(linear, term ? SEARCH : LIST, { term, after, filter: toFilter(filter) });
  const { hasNextPage, endCursor } = found.pageInfo;
  return { issues: found.nodes.map(toIssue), next: hasNextPage ? endCursor : null, truncated: false };
}

export async function readLinearIssue(linear: Linear, id: string): Promise<IssueWithComments> {
  const { issue } = await askLinear<Read>(linear, READ, { id });
  const comments = issue.comments.nodes.toSorted((one, other) => one.createdAt.localeCompare(other.createdAt));
  return {
    ...toIssue(issue),
    comments: comments.map(({ user, body }) => ({ author: user?.displayName ?? 'an integration', body })),
  };
}

function toFilter({ labels = [], assignee, milestone, team }: IssueFilter): LinearDocument.IssueFilter {
  const and: LinearDocument.IssueFilter[] = [{ state: { type: { nin: CLOSED } } }];
  for (const label of labels) and.push({ labels: { some: { name: { eqIgnoreCase: label } } } });
  if (team) and.push({ team: { or: [{ key: { eqIgnoreCase: team } }, { name: { eqIgnoreCase: team } }] } });
  if (assignee) and.push({ assignee: toUserFilter(assignee.replace(/^@/, '').toLowerCase()) });
  if (milestone) {
    and.push({
      projectMilestone: milestone.toLowerCase() === 'none' ? { null: true } : { name: { eqIgnoreCase: milestone } },
    });
  }
  return { and };
}

function toUserFilter(name: string): LinearDocument.NullableUserFilter {
  if (name === 'me') return { isMe: { eq: true } };
  if (name === 'none') return { null: true };
  const is = { eqIgnoreCase: name };
  return { or: [{ displayName: is }, { name: is }, { email: is }] };
}

function toIssue(issue: IssueNode): Issue {
  return {
    id: issue.identifier,
    url: issue.url,
    title: issue.title,
    body: issue.description ?? '',
    isOpen: !CLOSED.includes(issue.state.type),
    labels: issue.labels.nodes.map(({ name }) => name),
    assignees: issue.assignee ? [issue.assignee.displayName] : [],
    milestone: issue.projectMilestone?.name ?? null,
  };
}
