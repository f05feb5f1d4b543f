// What octokit sends through: conditional requests, a pause for rate limits, and the list of what may be written.
import { RemoteError } from '../../git/remote-error.ts';
import { rateLimited } from '../token.ts';

/** Every write that can be made. None merges, turns on auto-merge or moves a ref. */
const WRITES: RegExp[] = [
  /\/repos\/[^/]+\/[^/]+\/pulls$/,
  /\/repos\/[^/]+\/[^/]+\/issues\/\d+\/comments$/,
  /\/repos\/[^/]+\/[^/]+\/actions\/runs\/\d+\/rerun-failed-jobs$/,
];
export const MUTATIONS = {
  reply: `mutation ($thread: ID!, $body: String!) {
    addPullRequestReviewThreadReply(input: { pullRequestReviewThreadId: $thread, body: $body }) { comment { id } }
  }`,
  resolve: `mutation ($thread: ID!) { resolveReviewThread(input: { threadId: $thread }) { thread { id } } }`,
} as const;

const TIMEOUT_MS = 60_000;
const MAX_CACHED_CHARACTERS = 16_000_000;
/** GitHub asks for at least a minute when a limit names no time. */
const DEFAULT_PAUSE_MS = 60_000;

interface Reply {
  headers: Headers;
  text: string;
}

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export function createTransport(api: string): Fetch {
  const { origin, host } = new URL(api);
  const cache = new Map<string, Reply>();
  /** REST, search and GraphQL each have a limit of their own. */
  const pausedUntil = new Map<string, number>();
  let cachedCharacters = 0;

  const remember = (url: string, reply: Reply): void => {
    cachedCharacters += reply.text.length - (cache.get(url)?.text.length ?? 0);
    cache.delete(url);
    cache.set(url, reply);
    for (const [oldest, { text }] of cache) {
      if (cachedCharacters <= MAX_CACHED_CHARACTERS) break;
      cache.delete(oldest);
      cachedCharacters -= text.length;
    }
  };

  return async (url, init) => {
    const target = new URL(url);
    // A Link header could name any host.
    if (target.origin !== origin)
      throw new RemoteError('refused', `${host} pointed to ${target.host}, which is not it.`);
    if (!isAllowed(target.pathname, init))
      throw new RemoteError('refused', `${init.method} ${target.pathname} is never sent.`);
    const limit = /\/(graphql$|search\/issues$)/.exec(target.pathname)?.[1] ?? 'core';
    const paused = pausedUntil.get(limit) ?? 0;
    if (paused > Date.now()) throw rateLimited(host, paused);

    const cached = init.method === 'GET' ? cache.get(url) : undefined;
    const headers = new Headers(init.headers);
    if (cached) headers.set('if-none-match', cached.headers.get('etag') ?? '');
    const response = await fetch(url, { ...init, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
    // Read here, because octokit takes a body that breaks off for an empty one.
    const text = await response.text();
    const reply = response.status === 304 && cached ? cached : { headers: response.headers, text };
    const status = reply === cached ? 200 : response.status;

    const retryAt = rateLimitEnd(response, text);
    if (retryAt) {
      pausedUntil.set(limit, retryAt);
      throw rateLimited(host, retryAt);
    }
    if (status === 200 && !reply.headers.get('content-type')?.includes('json')) {
      throw new RemoteError(
        'server',
        `${host} answered with a page, not with GitHub's API. Check the host and any proxy.`,
      );
    }
    if (status === 200 && init.method === 'GET' && reply.headers.has('etag')) remember(url, reply);
    const result = new Response(reply.text || null, { status, headers: reply.headers });
    return Object.defineProperty(result, 'url', { value: url });
  };
}

function isAllowed(path: string, { method, body }: RequestInit): boolean {
  if (method === 'GET') return true;
  if (method !== 'POST') return false;
  if (!path.endsWith('/graphql')) return WRITES.some((write) => write.test(path));
  const { query } = JSON.parse(body as string) as { query: string };
  return !/\bmutation\b/.test(query) || Object.values<string>(MUTATIONS).includes(query);
}

function rateLimitEnd({ status, headers }: Response, text: string): number | null {
  const isSpent = headers.get('x-ratelimit-remaining') === '0';
  const isLimited =
    status === 429 ||
    (status === 403 && (isSpent || headers.has('retry-after') || /rate limit/i.test(text))) ||
    // GraphQL reports it with a 200.
    (status === 200 && /"type":\s*"RATE_LIMIT(ED)?"/.test(text));
  if (!isLimited) return null;
  const after = Number(headers.get('retry-after')) * 1000;
  // The reset is by the server's clock, which ours may not match.
  const serverNow = Date.parse(headers.get('date') ?? '') || Date.now();
  const untilReset = Math.max(Number(headers.get('x-ratelimit-reset')) * 1000 - serverNow, 1000);
  return Date.now() + (after || (isSpent && untilReset) || DEFAULT_PAUSE_MS);
}
