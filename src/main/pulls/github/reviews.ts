// What reviewers ask for, and whose words may reach a worker.
import type { Settings } from '#shared/config';
import type { Author, GitHub } from '../../forge/github/connect.ts';
import {
  type Comment,
  hasWriteAccess,
  listComments,
  listReviews,
  readThreads,
  type Thread,
} from '../../forge/github/reviews.ts';
import { answerMarker, markerOf } from '../markers.ts';
import type { Gathered, ReviewRequest } from '../sight.ts';

const MAX_COMMENTS = 10;
const MAX_COMMENT_LENGTH = 4000;
const MAX_HUNK_LENGTH = 1500;

export interface Reviewers {
  github: GitHub;
  number: number;
  viewer: string;
  mayStartFix: (author: Author) => Promise<boolean>;
}

export interface Asked {
  request: ReviewRequest;
  words: Gathered['requests'][number];
}

export function createReviewers(github: GitHub, number: number, viewer: string, rules: Settings['pulls']): Reviewers {
  const access = new Map<string, boolean>();
  const isAmong = (logins: string[], login: string): boolean => logins.some((each) => bare(each) === bare(login));
  const mayStartFix = async ({ login, isBot }: Author): Promise<boolean> => {
    if (isBot) return isAmong(rules.bots, login);
    if (login === viewer) return true;
    const may = access.get(login) ?? (await hasWriteAccess(github, login)) ?? isAmong(rules.maintainers, login);
    access.set(login, may);
    return may;
  };
  return { github, number, viewer, mayStartFix };
}

export async function listOpenThreads(reviewers: Reviewers): Promise<Asked[]> {
  const { threads } = await readThreads(reviewers.github, reviewers.number);
  const asked: Asked[] = [];
  for (const thread of threads) if (!thread.isResolved) asked.push(await readThread(reviewers, thread));
  return asked;
}

/** Once such a review has been answered and something has been pushed, it is the reviewer's turn. */
export async function listChangeRequests(reviewers: Reviewers, head: string): Promise<Asked[]> {
  const { github, number, viewer, mayStartFix } = reviewers;
  const verdicts = (await listReviews(github, number)).filter(
    ({ state }) => state !== 'COMMENTED' && state !== 'PENDING',
  );
  const asked: Asked[] = [];
  let markers: (string | null)[] | undefined;
  for (const { id, author, state, body, url, commit } of new Map(
    verdicts.map((each) => [each.author.login, each]),
  ).values()) {
    if (state !== 'CHANGES_REQUESTED' || !(await mayStartFix(author))) continue;
    markers ??= markersIn(await listComments(github, number), viewer);
    const awaits = body.trim() && !markers.includes(answerMarker(id)) ? id : null;
    if (!awaits && commit !== head) continue;
    asked.push({
      request: { id, kind: 'review', author: author.login, url, path: null, awaits, isTrusted: true },
      words: { id, where: 'On the whole pull request', comments: [quote({ author, body })] },
    });
  }
  return asked;
}

export function markersIn(comments: Comment[], viewer: string): (string | null)[] {
  return comments.map(({ author, body }) => markerOf({ author: author.login, body }, viewer));
}

async function readThread({ viewer, mayStartFix }: Reviewers, thread: Thread): Promise<Asked> {
  const { id, path, line, diffHunk, comments } = thread;
  const markers = markersIn(comments, viewer);
  const trusted: Comment[] = [];
  for (const [index, comment] of comments.entries()) {
    if (markers[index] === null && (await mayStartFix(comment.author))) trusted.push(comment);
  }
  const last = trusted.at(-1);
  const awaits = last && !markers.includes(answerMarker(last.id)) ? last.id : null;
  const [first] = comments;
  const author = first?.author.login ?? '';
  const where = `On ${path}${line === null ? ', a line that has since changed' : `, line ${line}`}:`;
  return {
    request: { id, kind: 'thread', author, url: first?.url ?? '', path, awaits, isTrusted: last !== undefined },
    words: {
      id,
      where: `${where}\n${diffHunk.slice(-MAX_HUNK_LENGTH)}`,
      comments: trusted.slice(-MAX_COMMENTS).map(quote),
    },
  };
}

function quote({ author, body }: Pick<Comment, 'author' | 'body'>): { author: string; body: string } {
  return { author: author.login, body: body.slice(0, MAX_COMMENT_LENGTH) };
}

function bare(login: string): string {
  return login.toLowerCase().replaceAll(/^@|\[bot\]$/g, '');
}
