// The issues, pull requests and checks of the GitHub server, and what people do to them.
import type { Bare } from './bare.ts';

export interface Comment {
  id: number;
  /** A login. One that ends in `[bot]` is a bot's. */
  author: string;
  body: string;
  at: string;
}

export interface Issue {
  repo: string;
  number: number;
  title: string;
  body: string | null;
  author: string;
  state: 'open' | 'closed';
  labels: string[];
  assignees: string[];
  milestone: string | null;
  comments: Comment[];
}

export interface Thread {
  id: string;
  path: string;
  line: number;
  isResolved: boolean;
  isOutdated: boolean;
  comments: Comment[];
}

export interface Check {
  name: string;
  /** Null while it runs. */
  conclusion: string | null;
  /** Default: github-actions, whose checks are jobs too. */
  app?: string;
  summary?: string;
  /** The step that has the job's conclusion. */
  step?: string;
  /** Without one, the job's log is a 404. */
  log?: string;
  annotations?: string[];
  /** Its workflow run. Default: one for all the checks that are set with it. */
  run?: number;
}

export interface WorkflowRun {
  id: number;
  name: string;
  workflow: number;
  conclusion: string | null;
}

export interface Status {
  context: string;
  state: 'error' | 'failure' | 'pending' | 'success';
  description?: string;
}

export type CheckRun = Check & { id: number; sha: string; run: number; attempt: number };

let lastId = 1000;

export function nextId() {
  return ++lastId;
}

export function comment(author: string, body: string): Comment {
  const id = nextId();
  return { id, author, body, at: new Date(Date.UTC(2026, 0, 1, 0, 0, id)).toISOString() };
}

export class Pull {
  number: number;
  title = 'A pull request';
  body: string | null = null;
  author: string;
  draft = false;
  state: 'open' | 'closed' = 'open';
  mergedBy: string | null = null;
  repo: Bare;
  base = 'main';
  headRepo: Bare;
  head: string;
  /** Overrides what the branches imply, with such as `blocked` or `unknown`. */
  mergeState: string | null = null;
  /** Branch protection. Without the first, GitHub does not call a branch `behind`. */
  requiresUpToDate = true;
  requiresReview = false;
  readonly comments: Comment[] = [];
  readonly threads: Thread[] = [];
  readonly reviews: (Comment & { state: string; commit: string })[] = [];
  #lastSha: string;
  #merging = { of: '', state: '' };

  /** A closed one stays at its last commit. */
  get sha() {
    if (this.state === 'open') this.#lastSha = this.headRepo.tip(this.head) ?? this.#lastSha;
    return this.#lastSha;
  }

  get decision() {
    const verdicts = this.reviews.filter(({ state }) => state !== 'COMMENTED');
    const latest = [...new Map(verdicts.map(({ author, state }) => [author, state])).values()];
    if (latest.includes('CHANGES_REQUESTED')) return 'CHANGES_REQUESTED';
    if (!this.requiresReview) return null;
    return latest.includes('APPROVED') ? 'APPROVED' : 'REVIEW_REQUIRED';
  }

  /** dirty, behind or clean. */
  get branchState() {
    const base = this.repo.tip(this.base);
    const of = `${base} ${this.sha} ${this.requiresUpToDate}`;
    if (this.#merging.of === of) return this.#merging.state;
    const diverged = this.requiresUpToDate ? 'behind' : 'clean';
    const state = this.repo.contains(this.sha, base)
      ? 'clean'
      : this.repo.mergedTree(base, this.sha)
        ? diverged
        : 'dirty';
    this.#merging = { of, state };
    return state;
  }

  comment(author: string, body: string) {
    this.comments.push(comment(author, body));
  }

  review(author: string, state: 'APPROVED' | 'CHANGES_REQUESTED' | 'COMMENTED', body = '') {
    this.reviews.push({ ...comment(author, body), state, commit: this.sha });
  }

  /** Starts a review thread. As on GitHub, it comes with a review. */
  thread(author: string, body: string, { path = 'README.md', line = 1 } = {}) {
    const thread = { id: `PRRT_${nextId()}`, path, line, isResolved: false, isOutdated: false, comments: [] };
    this.threads.push(thread);
    this.reply(thread, author, body);
    return thread as Thread;
  }

  reply(thread: Thread, author: string, body: string) {
    thread.comments.push(comment(author, body));
    this.review(author, 'COMMENTED');
  }

  close() {
    this.#lastSha = this.sha;
    this.state = 'closed';
  }

  /** A person merges it. */
  merge(by: string, method: 'merge' | 'squash' = 'merge') {
    const base = this.repo.tip(this.base);
    const parents = ['-p', base, ...(method === 'merge' ? ['-p', this.sha] : [])];
    const tree = this.repo.mergedTree(base, this.sha);
    const merged = this.repo.git('commit-tree', tree, ...parents, '-m', `${this.title} (#${this.number})`);
    this.repo.git('update-ref', `refs/heads/${this.base}`, merged);
    this.close();
    this.mergedBy = by;
    return merged;
  }
}
