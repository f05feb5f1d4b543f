// Queries run on GitHub's published schema, which checks both them and what the resolvers return.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildClientSchema, graphql, type GraphQLSchema } from 'graphql';
import type { GitHubServer } from './github.ts';
import type { Json } from './openapi.ts';
import type { Comment, Thread } from './records.ts';
import { Refusal } from './rest.ts';

let githubSchema: GraphQLSchema;

function loadSchema() {
  // The package's entry parses the schema twice over.
  const folder = join(import.meta.dirname, '../../../node_modules/@octokit/graphql-schema');
  const introspection = JSON.parse(readFileSync(join(folder, 'schema.json'), 'utf8'));
  return buildClientSchema(introspection, { assumeValid: true });
}

/** Throws for any error but a Refusal, which is one that the service itself would give. */
export async function execute(schema: GraphQLSchema, rootValue: Json, { query, variables }: Json) {
  const { data, errors = [] } = await graphql({ schema, rootValue, source: query, variableValues: variables });
  const broken = errors.find(({ originalError }) => !(originalError instanceof Refusal));
  if (broken) throw broken;
  return { data, errors };
}

export function connection<Item>(items: Item[], { first, last, after }: Json, limit = 100) {
  if (!((first ?? last) <= limit)) throw new Error(`A connection needs a first or last of at most ${limit}`);
  const start = last ? Math.max(items.length - last, 0) : Number(after ?? 0);
  const nodes = items.slice(start, start + (first ?? last));
  const end = start + nodes.length;
  return {
    nodes,
    totalCount: items.length,
    pageInfo: { hasNextPage: end < items.length, hasPreviousPage: start > 0, endCursor: String(end) },
  };
}

export async function answerGraphql(github: GitHubServer, body: Json) {
  const commentNode = (thread: Thread, { id, author, body: text, at }: Comment) => ({
    id: `PRRC_${id}`,
    body: text,
    url: `${github.origin}/discussion_r${id}`,
    createdAt: at,
    state: 'SUBMITTED',
    diffHunk: `@@ -${thread.line} +${thread.line} @@`,
    author: { __typename: author.endsWith('[bot]') ? 'Bot' : 'User', login: author.replace('[bot]', '') },
  });
  const threadNode = (thread: Thread) => ({
    ...thread,
    comments: (paging) =>
      connection(
        thread.comments.map((each) => commentNode(thread, each)),
        paging,
      ),
  });
  const findThread = (id: string) => {
    const pull = github.pulls.find(({ threads }) => threads.some((thread) => thread.id === id));
    if (!pull) throw new Refusal(404, `Could not resolve to a node with the global id of '${id}'`);
    return { pull, thread: pull.threads.find((thread) => thread.id === id) };
  };
  const root = {
    repository: ({ owner, name }) => ({
      pullRequest: ({ number }) => {
        const pull = github.pulls.find((each) => each.repo.fullName === `${owner}/${name}` && each.number === number);
        if (!pull) throw new Refusal(404, `Could not resolve to a PullRequest with the number of ${number}.`);
        return {
          reviewDecision: pull.decision,
          reviewThreads: (paging) => connection(pull.threads.map(threadNode), paging),
        };
      },
    }),
    addPullRequestReviewThreadReply: ({ input }) => {
      const { pull, thread } = findThread(input.pullRequestReviewThreadId);
      pull.reply(thread, github.viewer, input.body);
      return { comment: commentNode(thread, thread.comments.at(-1)) };
    },
    resolveReviewThread: ({ input }) => {
      const { thread } = findThread(input.threadId);
      thread.isResolved = true;
      return { thread: threadNode(thread) };
    },
  };
  const { data, errors } = await execute((githubSchema ??= loadSchema()), root, body);
  return errors.length > 0
    ? { data, errors: errors.map(({ message, path }) => ({ type: 'NOT_FOUND', message, path })) }
    : { data };
}
