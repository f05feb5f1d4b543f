import { hasFault } from '../../git/remote-error.ts';
import { type Author, type GitHub, toAuthor } from './connect.ts';
import { MUTATIONS } from './transport.ts';

export interface Comment {
  /** GitHub's node id. */
  id: string;
  author: Author;
  body: string;
  url: string;
  createdAt: string;
}

export interface Thread {
  id: string;
  isResolved: boolean;
  isOutdated: boolean;
  path: string;
  line: number | null;
  diffHunk: string;
  /** The last 100, oldest first. */
  comments: Comment[];
}

export interface Threads {
  /** APPROVED, CHANGES_REQUESTED or REVIEW_REQUIRED. Null where the branch requires no review. */
  decision: string | null;
  threads: Thread[];
}

export interface Review {
  id: string;
  author: Author;
  /** APPROVED, CHANGES_REQUESTED, COMMENTED, DISMISSED or PENDING. */
  state: string;
  body: string;
  url: string;
  commit: string | null;
}

interface ThreadNode extends Omit<Thread, 'comments' | 'diffHunk'> {
  comments: {
    nodes: (Omit<Comment, 'author'> & {
      state: string;
      diffHunk: string;
      author: { login: string; type: string } | null;
    })[];
  };
}

interface ThreadsPage {
  repository: {
    pullRequest: {
      reviewDecision: string | null;
      reviewThreads: { nodes: ThreadNode[]; pageInfo: { hasNextPage: boolean; endCursor: string | null } };
    };
  };
}

const THREADS = `query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviewDecision
      reviewThreads(first: 50, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes {
          id isResolved isOutdated path line
          comments(last: 100) { nodes { id body url createdAt state diffHunk author { login type: __typename } } }
        }
      }
    }
  }
}`;

/** By GraphQL, which has no ETags: each call costs a point of its rate limit. */
export async function readThreads({ client, repo }: GitHub, number: number): Promise<Threads> {
  const threads: Thread[] = [];
  for (let after: string | null = null; ;) {
    const page: ThreadsPage = await client.graphql(THREADS, { ...repo, number, after });
    const { reviewDecision, reviewThreads } = page.repository.pullRequest;
    threads.push(...reviewThreads.nodes.map(toThread).filter(({ comments }) => comments.length > 0));
    after = reviewThreads.pageInfo.hasNextPage ? reviewThreads.pageInfo.endCursor : null;
    if (!after) return { decision: reviewDecision, threads };
  }
}

/** Oldest first. */
export async function listReviews({ client, repo }: GitHub, number: number): Promise<Review[]> {
  const route = 'GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews';
  const reviews = await client.paginate(route, { ...repo, pull_number: number, per_page: 100 });
  return reviews.map((review) => ({
    id: review.node_id,
    author: toAuthor(review.user),
    state: review.state,
    body: review.body,
    url: review.html_url,
    commit: review.commit_id,
  }));
}

/**
 * Whether someone may push to the repository. Null when GitHub will not say, which it does to a token that cannot push
 * there itself.
 */
export async function hasWriteAccess({ client, repo }: GitHub, login: string): Promise<boolean | null> {
  try {
    const route = 'GET /repos/{owner}/{repo}/collaborators/{username}/permission';
    const { data } = await client.request(route, { ...repo, username: login });
    return data.permission === 'admin' || data.permission === 'write';
  } catch (error) {
    if (hasFault(error, 'not_found')) return false;
    if (hasFault(error, 'forbidden')) return null;
    throw error;
  }
}

export async function replyToThread({ client }: GitHub, thread: string, body: string): Promise<void> {
  await client.graphql(MUTATIONS.reply, { thread, body });
}

export async function resolveThread({ client }: GitHub, thread: string): Promise<void> {
  await client.graphql(MUTATIONS.resolve, { thread });
}

/** Those on an issue, or in a pull request's conversation. Oldest first. */
export async function listComments({ client, repo }: GitHub, number: number): Promise<Comment[]> {
  const route = 'GET /repos/{owner}/{repo}/issues/{issue_number}/comments';
  const comments = await client.paginate(route, { ...repo, issue_number: number, per_page: 100 });
  return comments.map((comment) => ({
    id: comment.node_id,
    author: toAuthor(comment.user),
    body: comment.body ?? '',
    url: comment.html_url,
    createdAt: comment.created_at,
  }));
}

/** Returns its URL. */
export async function postComment({ client, repo }: GitHub, number: number, body: string): Promise<string> {
  const route = 'POST /repos/{owner}/{repo}/issues/{issue_number}/comments';
  return (await client.request(route, { ...repo, issue_number: number, body })).data.html_url;
}

function toThread({ comments, ...thread }: ThreadNode): Thread {
  // The user sees the drafts of a review that they have not submitted.
  const submitted = comments.nodes.filter(({ state }) => state !== 'PENDING');
  return {
    ...thread,
    diffHunk: submitted[0]?.diffHunk ?? '',
    comments: submitted.map(({ id, author, body, url, createdAt }) => ({
      id,
      author: toAuthor(author),
      body,
      url,
      createdAt,
    })),
  };
}
