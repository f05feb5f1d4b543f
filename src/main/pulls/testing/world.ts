// A model of GitHub, of one pull request and of its branch, with faults before and after each write.
import assert from 'node:assert/strict';
import { RemoteError } from '../../git/remote-error.ts';
import type { Saying } from '../actions.ts';
import type { FailureClass } from '../classify.ts';
import { answerMarker } from '../markers.ts';
import type { PullForge } from '../pull-forge.ts';
import type { Parent, ReviewRequest, Sight } from '../sight.ts';

export type Ci = 'pass' | 'pending' | 'none' | FailureClass;
export type Fault = 'crash-before' | 'crash-after' | 'outage-before' | 'outage-after';

export class Crash extends Error {}

interface Commit {
  parent: string | null;
  base: string;
  /** Every change on the branch. A rebase keeps them. */
  changes: string[];
}

interface Thread {
  id: string;
  comments: number;
  isTrusted: boolean;
  isResolved: boolean;
}

export class World {
  readonly commits = new Map<string, Commit>([['c0', { parent: null, base: 'b0', changes: ['first'] }]]);
  readonly threads: Thread[] = [];
  readonly said: Saying[] = [];
  readonly pushes: string[] = [];
  readonly reruns: string[] = [];
  readonly #checks = new Map<string, { result: Ci; id: number; attempt: number }>();
  tip = 'c0';
  base = 'b0';
  state: Sight['state'] = 'open';
  parent: Parent | null = null;
  conflicts = false;
  /** The head that the API still shows. */
  lagging: string | null = null;
  ci: (commit: Commit, attempt: number) => Ci = () => 'pass';
  fault: (write: string) => Fault | undefined = () => undefined;
  leaks: (commit: string) => string[] = () => [];
  looks = 0;
  #ids = 0;

  commit(parent: string, change: string | null, base = this.commits.get(parent).base) {
    const sha = `c${this.commits.size}`;
    this.commits.set(sha, {
      parent,
      base,
      changes: [...this.commits.get(parent).changes, ...(change ? [change] : [])],
    });
    return sha;
  }

  someonePushes(over = this.tip) {
    this.tip = this.commit(over, `theirs ${this.commits.size}`);
  }

  baseMoves(conflicts = false) {
    this.base = `b${++this.#ids}`;
    this.conflicts = conflicts;
  }

  /** As when a person presses "Re-run": the check gets a new id and URL. */
  setCi(result: Ci, attempt = this.#checkOf(this.tip).attempt) {
    this.#checks.set(this.tip, { result, id: ++this.#ids, attempt });
  }

  thread(isTrusted = true) {
    const thread = { id: `T${++this.#ids}`, comments: 1, isTrusted, isResolved: false };
    this.threads.push(thread);
    return thread;
  }

  readonly forge: PullForge = {
    look: async () => this.#look(),
    isOpen: async () => this.state === 'open',
    gather: async (failures, requests) => ({
      failures: failures.map(({ name }) => ({ name, step: 'Test', log: 'It failed' })),
      requests: requests.map(({ id }) => ({ id, where: 'a.ts', comments: [] })),
    }),
    fetch: async () => ({
      head: this.tip,
      base: this.base,
      forkPoint: this.commits.get(this.tip).base,
      formerBases: [],
    }),
    listLeaks: async (commit) => this.leaks(commit),
    branchHas: async (commit) => {
      for (let sha = this.tip; sha; sha = this.commits.get(sha).parent) if (sha === commit) return true;
      return false;
    },
    push: async (commit, lease) => {
      if (this.tip !== lease) return this.tip === commit;
      this.#write('push', () => {
        const kept = this.commits.get(commit).changes;
        const lost = this.commits.get(this.tip).changes.filter((change) => !kept.includes(change));
        assert.deepEqual(lost, [], 'A push lost commits');
        this.pushes.push(commit);
        this.tip = commit;
      });
      return true;
    },
    readAttempt: async (commit) => {
      const { result, attempt } = this.#checkOf(commit);
      if (result === 'pending') return 'running';
      return attempt === 1 && result === 'infrastructure' ? 'first' : 'later';
    },
    rerun: async (workflowRun) =>
      this.#write('rerun', () => {
        const sha = `c${workflowRun}`;
        this.reruns.push(sha);
        this.#checks.set(sha, { result: this.ci(this.commits.get(sha), 2), id: ++this.#ids, attempt: 2 });
      }),
    hasSaid: async ({ marker }) => this.said.some((each) => each.marker === marker),
    say: async (saying) => this.#write('say', () => this.said.push(saying)),
    readThread: async (id) => this.#requests().find((request) => request.id === id),
    resolve: async (id) =>
      this.#write('resolve', () => {
        const commit = /Fixed in (c\d+)/.exec(this.said.findLast(({ thread }) => thread === id)?.body ?? '')?.[1];
        assert.ok(this.pushes.includes(commit), 'A thread was resolved before its fix was pushed');
        this.threads.find((thread) => thread.id === id).isResolved = true;
      }),
  };

  #write(name: string, carryOut: () => unknown) {
    const fault = this.fault(name);
    const error = fault?.startsWith('crash') ? new Crash() : new RemoteError('network', 'Lost.');
    if (fault?.endsWith('before')) throw error;
    carryOut();
    if (fault) throw error;
  }

  #checkOf(sha: string) {
    if (!this.#checks.has(sha))
      this.#checks.set(sha, { result: this.ci(this.commits.get(sha), 1), id: ++this.#ids, attempt: 1 });
    return this.#checks.get(sha);
  }

  #requests(): ReviewRequest[] {
    return this.threads
      .filter(({ isResolved }) => !isResolved)
      .map(({ id, comments, isTrusted }) => {
        const last = `${id}.${comments}`;
        const awaits = isTrusted && !this.said.some(({ marker }) => marker === answerMarker(last)) ? last : null;
        return {
          id,
          kind: 'thread',
          author: 'reviewer',
          url: `https://forge.test/${id}`,
          path: 'a.ts',
          awaits,
          isTrusted,
        };
      });
  }

  #look(): Sight {
    this.looks++;
    const head = this.lagging ?? this.tip;
    const { result, id } = this.#checkOf(head);
    const stale = this.conflicts ? 'conflicting' : 'behind';
    const hasEnded = result !== 'pending' && result !== 'none';
    const failure = {
      name: 'test',
      id,
      conclusion: 'failure',
      url: `https://forge.test/${id}`,
      workflowRun: Number(head.slice(1)),
    };
    return {
      state: this.state,
      mergedBy: this.state === 'merged' ? 'maintainer' : null,
      isDraft: false,
      head,
      baseBranch: 'main',
      merge: this.commits.get(head).base === this.base ? 'clean' : stale,
      isPending: result === 'pending',
      passed: result === 'pass' ? ['test'] : [],
      reported: hasEnded ? ['test'] : [],
      failures: hasEnded && result !== 'pass' ? [{ ...failure, class: result }] : [],
      requests: this.#requests(),
      parent: this.parent && { ...this.parent, head: this.base },
    };
  }
}
