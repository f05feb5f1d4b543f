// A Linear on loopback. Queries run on the schema of the SDK's types, which checks them and their replies.
import { STATUS_CODES } from 'node:http';
import type { GraphQLSchema } from 'graphql';
import { connection, execute } from './graphql.ts';
import { readLinearSchema } from './linear-schema.ts';
import { Loopback, type Reply, type Request } from './loopback.ts';
import type { Json } from './openapi.ts';
import { Refusal } from './rest.ts';

const OBJECTS = `Query PageInfo User Team WorkflowState ProjectMilestone Issue IssueConnection IssueSearchPayload
  IssueSearchResult IssueLabel IssueLabelConnection Comment CommentConnection`.split(/\s+/);

interface NewIssue {
  title: string;
  description?: string;
  team?: string;
  state?: string;
  labels?: string[];
  assignee?: string;
  milestone?: string;
  comments?: string[];
}

let schema: GraphQLSchema;

const COMPARISONS = {
  and: (value, filters) => filters.every((filter) => matches(value, filter)),
  or: (value, filters) => filters.some((filter) => matches(value, filter)),
  some: (value, filter) => value.nodes.some((node) => matches(node, filter)),
  null: (value, isNull) => (value === null) === isNull,
  eq: (value, other) => value === other,
  eqIgnoreCase: (value, other) => value?.toLowerCase() === other.toLowerCase(),
  nin: (value, others) => !others.includes(value),
};

function matches(value: Json, filter: Json = {}) {
  return Object.entries(filter).every(([key, operand]) =>
    COMPARISONS[key] ? COMPARISONS[key](value, operand) : value !== null && matches(value[key], operand),
  );
}

const user = (name: string) => ({ name, displayName: name, email: `${name}@example.com`, isMe: name === 'user' });

function error(type: string, code: string, message: string) {
  return { errors: [{ message, extensions: { type, code, userError: true } }] };
}

export class LinearServer extends Loopback {
  token = 'loopback-linear-secret';
  readonly #issues: Json[] = [];

  get env() {
    return { LINEAR_API_URL: `${this.origin}/graphql`, LINEAR_API_KEY: this.token };
  }

  /** Returns its identifier. */
  addIssue({
    title,
    description,
    team = 'ENG',
    state = 'unstarted',
    labels = [],
    assignee,
    milestone,
    comments = [],
  }: NewIssue) {
    const identifier = `${team}-${this.#issues.length + 1}`;
    const written = comments.map((body, index) => ({
      body,
      createdAt: new Date(index).toISOString(),
      user: user('reporter'),
    }));
    this.#issues.unshift({
      identifier,
      url: `https://linear.app/acme/issue/${identifier}`,
      title,
      description,
      team: { key: team, name: `Team ${team}` },
      state: { type: state },
      // A test may add to the list that it gave.
      get labels() {
        return { nodes: labels.map((name) => ({ name })) };
      },
      assignee: assignee ? user(assignee) : null,
      projectMilestone: milestone ? { name: milestone } : null,
      comments: { nodes: written.toReversed() },
    });
    return identifier;
  }

  protected failure(fault: number | 'rate-limit', seconds: number): Reply {
    if (fault === 401)
      return {
        status: 401,
        body: error('authentication error', 'AUTHENTICATION_ERROR', 'Authentication required, not authenticated'),
      };
    if (fault !== 'rate-limit') return { status: fault, body: STATUS_CODES[fault] };
    const headers = {
      'x-ratelimit-requests-remaining': '0',
      'x-ratelimit-requests-reset': String(Date.now() + seconds * 1000),
    };
    return { status: 400, headers, body: error('ratelimited', 'RATELIMITED', 'Rate limit exceeded') };
  }

  protected async answer({ headers, body }: Request, isEmptyPage: boolean): Promise<Reply> {
    if (headers.authorization !== this.token) return this.failure(401, 0);
    const list = ({ filter, term = '', ...paging }) => {
      const hasTerm = ({ title, description }) => `${title}\n${description}`.toLowerCase().includes(term.toLowerCase());
      const page = connection(
        this.#issues.filter((issue) => matches(issue, filter) && hasTerm(issue)),
        paging,
        250,
      );
      return isEmptyPage ? { ...page, nodes: [] } : page;
    };
    const issue = ({ id }) => {
      const found = this.#issues.find(({ identifier }) => identifier === id);
      if (!found) throw new Refusal(404, 'Entity not found: Issue');
      return found;
    };
    const root = { viewer: user('user'), issues: list, searchIssues: list, issue };
    const { data, errors } = await execute((schema ??= readLinearSchema(OBJECTS)), root, JSON.parse(body.toString()));
    return { status: 200, body: { data, ...(errors[0] && error('invalid input', 'INPUT_ERROR', errors[0].message)) } };
  }
}
