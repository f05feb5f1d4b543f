// A GitHub on loopback: REST, GraphQL and git over HTTP, on real bare repositories.
//
//   const github = await GitHubServer.for(project);   // origin is acme/shop, and the token is in project.env
//   github.ci = ({ read }) => [{ name: 'test', conclusion: read('fixed.txt') ? 'success' : 'failure', step: 'Test', log: '…' }];
//   github.repo.commit('feature', { 'a.txt': 'a' });
//   const pull = github.openPull({ head: 'feature' });
//   pull.thread('maintainer', 'Please rename this');
//   github.fail('rate-limit');
//   github.close();                                   // throws if a request or a reply broke GitHub's schemas
//
// It answers in the test's own process, so a synchronous git command must use `repo.path`, not the remote.
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { STATUS_CODES } from 'node:http';
import { join } from 'node:path';
import { Bare } from './bare.ts';
import { Loopback, type Reply, type Request } from './loopback.ts';
import { Operation } from './openapi.ts';
import { type Check, type CheckRun, type Issue, nextId, Pull, type Status, type WorkflowRun } from './records.ts';
import { found, Refusal, ROUTES } from './rest.ts';

interface Checkout {
  folder: string;
  env: Record<string, string>;
  git: (...args: string[]) => string;
}

/** Puts a shell script first on the checkout's PATH. */
export function installProgram({ folder, env }: Checkout, name: string, script: string) {
  const programs = join(folder, 'programs');
  mkdirSync(programs, { recursive: true });
  writeFileSync(join(programs, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  if (!env.PATH.startsWith(programs)) env.PATH = `${programs}:${env.PATH}`;
}

const PATTERNS = Object.keys(ROUTES).map((route) => ({
  route,
  pattern: new RegExp(`^${route.replace(' ', ' /api/v3').replaceAll(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
}));

export class GitHubServer extends Loopback {
  /** Of no known shape, so that nothing masks it by its looks. */
  token = 'loopback-github-secret';
  viewer = 'user';
  readonly repos: Bare[] = [];
  /** acme/shop, where `user` and `maintainer` can push. */
  readonly repo: Bare;
  readonly issues: Issue[] = [];
  readonly pulls: Pull[] = [];
  /** Every attempt of every check. */
  readonly checkRuns: CheckRun[] = [];
  /** Decides a commit's checks when they are first asked for, and again for each rerun. */
  ci: (commit: { sha: string; attempt: number; read: (path: string) => string | null }) => Check[] = () => [];
  statusesOf: (sha: string) => Status[] = () => [];
  /** Lower it to make a short list take several pages. */
  maxPageSize = 100;
  readonly #folder: string;
  readonly #checks = new Map<string, CheckRun[]>();
  #lastNumber = 0;

  constructor(folder: string) {
    super();
    this.#folder = folder;
    this.repo = this.addRepo('acme/shop');
    this.repo.permissions.maintainer = 'write';
  }

  /** Makes acme/shop the checkout's `origin`, with its `main`, and signs its environment in. */
  static async for(checkout: Checkout) {
    const github = await new GitHubServer(join(checkout.folder, 'github')).listen();
    checkout.git('push', '--quiet', github.repo.path, 'main');
    checkout.git('remote', 'add', 'origin', github.urlOf(github.repo));
    Object.assign(checkout.env, github.env);
    // So that the machine's own gh is never asked for a token.
    installProgram(checkout, 'gh', 'exit 1');
    return github;
  }

  get env() {
    return { GITHUB_API_URL: `${this.origin}/api/v3`, GITHUB_TOKEN: this.token };
  }

  urlOf(repo: Bare) {
    return `${this.origin}/${repo.fullName}.git`;
  }

  /** With a parent, a fork of it. */
  addRepo(fullName: string, parent?: Bare) {
    const repo = new Bare(this.#folder, fullName, parent);
    repo.permissions[this.viewer] = 'write';
    this.repos.push(repo);
    return repo;
  }

  canPush(repo: Bare) {
    return ['admin', 'write'].includes(repo.permissions[this.viewer]);
  }

  addIssue(fields: Partial<Issue> & { title: string }) {
    const usual = { repo: this.repo.fullName, body: null, author: 'reporter', state: 'open', milestone: null } as const;
    const issue: Issue = { ...usual, number: ++this.#lastNumber, labels: [], assignees: [], comments: [], ...fields };
    this.issues.push(issue);
    return issue;
  }

  openPull(fields: Partial<Pull> & { head: string }) {
    const usual = { number: ++this.#lastNumber, author: this.viewer, repo: this.repo, headRepo: this.repo };
    const pull: Pull = Object.assign(new Pull(), usual, fields);
    this.pulls.push(pull);
    return pull;
  }

  /** The latest attempts. Change one in place to finish it. */
  checksOf(sha: string) {
    return this.#checks.get(sha) ?? this.setChecks(sha, this.#runCi(sha, 1));
  }

  /** By default, one for each run that has a job. */
  workflowRunsOf = (sha: string): WorkflowRun[] => {
    const jobs = this.checksOf(sha).filter(({ app }) => !app);
    return [...new Set(jobs.map(({ run }) => run))].map((id) => {
      const own = jobs.filter(({ run }) => run === id);
      const verdict = own.every(({ conclusion }) => conclusion === 'success') ? 'success' : 'failure';
      return { id, name: 'CI', workflow: 1, conclusion: own.every(({ conclusion }) => conclusion) ? verdict : null };
    });
  };

  /** Replaces a commit's checks with new ones, whose ids and URLs are new. */
  setChecks(sha: string, checks: Check[]) {
    const run = nextId();
    const runs = checks.map((check) => ({ run, ...check, id: nextId(), sha, attempt: 1 }));
    this.checkRuns.push(...runs);
    this.#checks.set(sha, runs);
    return runs;
  }

  rerun(jobs: CheckRun[]) {
    for (const job of jobs) {
      const { sha, run } = job;
      const attempt = job.attempt + 1;
      const result = this.#runCi(sha, attempt).find(({ name }) => name === job.name) ?? job;
      const again = { ...result, id: nextId(), sha, run, attempt };
      this.checkRuns.push(again);
      this.#checks.set(
        sha,
        this.checksOf(sha).map((each) => (each === job ? again : each)),
      );
    }
  }

  protected failure(fault: number | 'rate-limit', seconds: number): Reply {
    if (fault !== 'rate-limit')
      return { status: fault, body: { message: fault === 401 ? 'Bad credentials' : STATUS_CODES[fault] } };
    const now = new Date();
    const reset = String(Math.floor(now.getTime() / 1000) + seconds);
    const headers = { date: now.toUTCString(), 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset };
    return { status: 403, headers, body: { message: 'API rate limit exceeded for user ID 1.' } };
  }

  protected async answer(request: Request, isEmptyPage: boolean): Promise<Reply> {
    const { url, headers } = request;
    const [, name, gitPath] = /^\/(.+)\.git(\/.*)$/.exec(url.pathname) ?? [];
    if (name) return this.#serveGit(request, name, gitPath);
    if (url.pathname.startsWith('/logs/')) {
      if (headers.authorization) throw new Error('A token was sent to the storage of logs');
      return { status: 200, body: this.checkRuns.find(({ id }) => url.pathname === `/logs/${id}`).log };
    }
    if (headers.authorization?.replace(/^(token|bearer) /i, '') !== this.token) return this.failure(401, 0);
    const body = request.body.length > 0 ? JSON.parse(request.body.toString()) : undefined;
    if (url.pathname === '/api/graphql') {
      const { answerGraphql } = await import('./graphql.ts');
      return { status: 200, body: await answerGraphql(this, body) };
    }
    try {
      return this.#serveRest(request, body, isEmptyPage);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { status: error.status, body: { message: error.message, errors: error.errors } };
    }
  }

  #runCi(sha: string, attempt: number) {
    return this.ci({ sha, attempt, read: (path) => this.repo.read(sha, path) });
  }

  /** Anyone can fetch. A push needs the token. */
  async #serveGit(request: Request, name: string, path: string): Promise<Reply> {
    const repo = this.repos.find(({ fullName }) => fullName === name);
    if (!repo) return { status: 404, body: 'Repository not found.' };
    if (request.url.href.includes('git-receive-pack')) {
      const credentials = Buffer.from(request.headers.authorization?.slice('Basic '.length) ?? '', 'base64').toString();
      if (!credentials.endsWith(`:${this.token}`))
        return { status: 401, headers: { 'www-authenticate': 'Basic realm="GitHub"' } };
      if (!this.canPush(repo)) return { status: 403, body: `Permission to ${name}.git denied to ${this.viewer}.` };
    }
    return repo.serve(request, path);
  }

  #serveRest({ method, url, headers }: Request, body: unknown, isEmptyPage: boolean): Reply {
    const line = `${method} ${url.pathname}`;
    const { route, pattern } = PATTERNS.find((each) => each.pattern.test(line)) ?? {};
    if (!route) throw new Error('This is not an operation that Espalier may use');
    const inPath = Object.entries(pattern.exec(line).groups ?? {}).map(([key, text]) => [
      key,
      decodeURIComponent(text),
    ]);
    const values = Object.fromEntries([...inPath, ...url.searchParams]);
    const operation = new Operation(route);
    const problems = operation.checkRequest(values, body);
    if (problems.length > 0) throw new Error(problems.join('; '));

    const replyHeaders: Record<string, string> = {};
    const page = <Item>(items: Item[]) => {
      const size = Math.min(Number(values.per_page ?? 30), this.maxPageSize);
      const number = Number(values.page ?? 1);
      const next = new URL(url);
      next.searchParams.set('page', String(number + 1));
      if (number * size < items.length) replyHeaders.link = `<${next.href}>; rel="next"`;
      return isEmptyPage ? [] : items.slice((number - 1) * size, number * size);
    };
    const fullName = `${values.owner}/${values.repo}`.toLowerCase();
    const repo = values.owner && found(this.repos.find((each) => each.fullName.toLowerCase() === fullName));
    const partial = ROUTES[route]({ github: this, repo, values, body, page });
    if (partial instanceof URL)
      return { status: 302, headers: { location: partial.href }, body: operation.reply(302, null) };
    if (method === 'POST') return { status: 201, body: operation.reply(201, partial) };

    const etag = `W/"${createHash('sha1').update(JSON.stringify(partial)).digest('hex')}"`;
    if (headers['if-none-match'] === etag) return { status: 304, headers: { ...replyHeaders, etag } };
    return { status: 200, headers: { ...replyHeaders, etag }, body: operation.reply(200, partial) };
  }
}
