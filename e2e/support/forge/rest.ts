// The REST operations that the GitHub server has. A reply names the fields that matter, and the schema fills in the rest.
import type { Bare } from './bare.ts';
import type { GitHubServer } from './github.ts';
import type { Json } from './openapi.ts';
import { type CheckRun, comment, type Comment, type Issue, type Pull } from './records.ts';

export interface Call {
  github: GitHubServer;
  repo: Bare;
  /** Of the path and the query. */
  values: Record<string, string>;
  body: Json;
  /** Takes the page that was asked for, and sets the Link header. */
  page: <Item>(items: Item[]) => Item[];
}

export class Refusal extends Error {
  readonly status: number;
  readonly errors: Json;

  constructor(status: number, message: string, errors?: Json) {
    super(message);
    this.status = status;
    this.errors = errors;
  }
}

export function found<Value>(value: Value | undefined | null) {
  if (!value) throw new Refusal(404, 'Not Found');
  return value;
}

function invalid(error: Json) {
  return new Refusal(422, 'Validation Failed', [{ resource: 'PullRequest', code: 'custom', ...error }]);
}

function checkLength(body = '') {
  if (body.length > 65_536) throw invalid({ field: 'body', message: 'body is too long (maximum is 65536 characters)' });
}

const user = (login: string) => ({ login, type: login.endsWith('[bot]') ? 'Bot' : 'User' });

function repository(repo: Bare) {
  return {
    name: repo.name,
    full_name: repo.fullName,
    owner: user(repo.owner),
    default_branch: repo.defaultBranch,
    fork: !!repo.parent,
  };
}

function simplePull({ origin }: GitHubServer, pull: Pull) {
  return {
    number: pull.number,
    html_url: `${origin}/${pull.repo.fullName}/pull/${pull.number}`,
    title: pull.title,
    body: pull.body,
    user: user(pull.author),
    state: pull.state,
    draft: pull.draft,
    merged_at: pull.mergedBy && '2026-01-02T00:00:00Z',
    head: { ref: pull.head, sha: pull.sha, repo: repository(pull.headRepo) },
    base: { ref: pull.base, sha: pull.repo.tip(pull.base) ?? '', repo: repository(pull.repo) },
  };
}

function fullPull(github: GitHubServer, pull: Pull) {
  const state = pull.mergeState ?? (pull.state === 'open' ? mergeState(github, pull) : 'unknown');
  return {
    ...simplePull(github, pull),
    merged: !!pull.mergedBy,
    merged_by: pull.mergedBy && user(pull.mergedBy),
    mergeable: state === 'unknown' ? null : state !== 'dirty',
    mergeable_state: state,
  };
}

function mergeState(github: GitHubServer, pull: Pull) {
  if (pull.branchState !== 'clean') return pull.branchState;
  if (pull.requiresReview && pull.decision !== 'APPROVED') return 'blocked';
  const results = [
    ...github.checksOf(pull.sha).map((check) => check.conclusion),
    ...github.statusesOf(pull.sha).map(({ state }) => state),
  ];
  return results.every((result) => ['success', 'neutral', 'skipped'].includes(result)) ? 'clean' : 'unstable';
}

function issue({ origin }: GitHubServer, each: Issue) {
  return {
    number: each.number,
    title: each.title,
    ...(each.body === null ? {} : { body: each.body }),
    state: each.state,
    html_url: `${origin}/${each.repo}/issues/${each.number}`,
    repository_url: `${origin}/api/v3/repos/${each.repo}`,
    user: user(each.author),
    labels: each.labels.map((name) => ({ name })),
    assignees: each.assignees.map(user),
    milestone: each.milestone && { title: each.milestone },
  };
}

function issueComment({ github, repo, values }: Call, { id, author, body, at }: Comment) {
  const url = `${github.origin}/${repo.fullName}/issues/${values.issue_number}#issuecomment-${id}`;
  return { id, node_id: `IC_${id}`, user: user(author), body, html_url: url, created_at: at, updated_at: at };
}

function checkRun({ github, repo }: Call, check: CheckRun) {
  const app = check.app ?? 'github-actions';
  const path = app === 'github-actions' ? `actions/runs/${check.run}/job/${check.id}` : `runs/${check.id}`;
  return {
    id: check.id,
    name: check.name,
    head_sha: check.sha,
    status: check.conclusion ? 'completed' : 'in_progress',
    conclusion: check.conclusion,
    html_url: `${github.origin}/${repo.fullName}/${path}`,
  };
}

const pullOf = ({ github, repo, values }: Call) =>
  github.pulls.find((pull) => pull.repo === repo && pull.number === Number(values.pull_number ?? values.issue_number));
const issueOf = ({ github, repo, values }: Call) =>
  github.issues.find((each) => each.repo === repo.fullName && each.number === Number(values.issue_number));
const jobOf = ({ github, values }: Call) =>
  found(github.checkRuns.find(({ id }) => id === Number(values.job_id ?? values.check_run_id)));

function requireWrite({ github, repo }: Call, message: string) {
  if (!github.canPush(repo)) throw new Refusal(403, message);
}

/** The part of GitHub's search syntax that lists issues. Several `repo:` or `user:` are alternatives. */
function search({ github, values }: Call) {
  const terms = [...values.q.matchAll(/(?:(\w+):)?(?:"((?:[^"\\]|\\.)*)"|(\S+))/g)].map(([, key, quoted, bare]) => ({
    key: key ?? 'text',
    value: (quoted?.replaceAll(/\\(.)/g, '$1') ?? bare).toLowerCase(),
  }));
  const has = (names: string[], value: string) => names.some((name) => name?.toLowerCase() === value);
  const tests = {
    repo: (each: Issue, value) => has([each.repo], value),
    user: (each: Issue, value) => has([each.repo.split('/')[0]], value),
    is: (each: Issue, value) => value === 'issue' || value === each.state,
    label: (each: Issue, value) => has(each.labels, value),
    assignee: (each: Issue, value) => has(each.assignees, value === '@me' ? github.viewer : value),
    milestone: (each: Issue, value) => has([each.milestone], value),
    no: (each: Issue, value) => ({ assignee: each.assignees.length === 0, milestone: !each.milestone })[value],
    text: (each: Issue, value) => `${each.title}\n${each.body}`.toLowerCase().includes(value),
  };
  const isPlace = ({ key }) => key === 'repo' || key === 'user';
  const places = terms.filter(isPlace);
  return github.issues.toReversed().filter((each) => {
    const passes = ({ key, value }) => tests[key](each, value);
    return (places.length === 0 || places.some(passes)) && terms.filter((term) => !isPlace(term)).every(passes);
  });
}

const REPO = '/repos/{owner}/{repo}';

export const ROUTES: Record<string, (call: Call) => Json> = {
  'GET /user': ({ github }) => user(github.viewer),
  [`GET ${REPO}`]: ({ github, repo }) => ({
    ...repository(repo),
    permissions: { admin: false, pull: true, push: github.canPush(repo) },
    ...(repo.parent ? { parent: repository(repo.parent) } : {}),
  }),
  [`GET ${REPO}/collaborators/{username}/permission`]: (call) => {
    requireWrite(call, 'Must have push access to view collaborator permission.');
    const permission = call.repo.permissions[call.values.username] ?? 'read';
    return { permission, role_name: permission, user: user(call.values.username) };
  },

  'GET /search/issues': (call) => {
    const matches = search(call);
    const items = call.page(matches).map((each) => issue(call.github, each));
    return { total_count: matches.length, incomplete_results: false, items };
  },
  [`GET ${REPO}/issues/{issue_number}`]: (call) => {
    const pull = pullOf(call);
    return pull
      ? { number: pull.number, title: pull.title, pull_request: {} }
      : issue(call.github, found(issueOf(call)));
  },
  [`GET ${REPO}/issues/{issue_number}/comments`]: (call) =>
    call.page(found(pullOf(call) ?? issueOf(call)).comments).map((each) => issueComment(call, each)),
  [`POST ${REPO}/issues/{issue_number}/comments`]: (call) => {
    checkLength(call.body.body);
    const posted = comment(call.github.viewer, call.body.body);
    found(pullOf(call) ?? issueOf(call)).comments.push(posted);
    return issueComment(call, posted);
  },

  [`GET ${REPO}/pulls`]: ({ github, repo, values: { state = 'open', head, base }, page }) => {
    const matches = github.pulls
      .filter((pull) => pull.repo === repo && ['all', pull.state].includes(state) && (!base || pull.base === base))
      .filter((pull) => !head || head === `${pull.headRepo.owner}:${pull.head}`);
    return page(matches.toReversed()).map((pull) => simplePull(github, pull));
  },
  [`POST ${REPO}/pulls`]: ({ github, repo, body: { title, body = null, base, draft = false, ...source } }) => {
    const [head, owner = repo.owner] = source.head.split(':').toReversed();
    const headRepo = github.repos.find((each) =>
      source.head_repo
        ? each.fullName === source.head_repo
        : each.owner === owner && [each, each.parent].includes(repo),
    );
    checkLength(body ?? '');
    if (!title || title.length > 256) throw invalid({ field: 'title', code: 'invalid' });
    if (!headRepo?.tip(head)) throw invalid({ field: 'head', code: 'invalid' });
    if (!repo.tip(base)) throw invalid({ field: 'base', code: 'invalid' });
    if (repo.contains(repo.tip(base), headRepo.tip(head)))
      throw invalid({ message: `No commits between ${base} and ${head}` });
    if (
      github.pulls.some(
        (pull) => pull.state === 'open' && pull.headRepo === headRepo && pull.head === head && pull.base === base,
      )
    ) {
      throw invalid({ message: `A pull request already exists for ${owner}:${head}.` });
    }
    return fullPull(github, github.openPull({ repo, headRepo, head, base, title, body, draft }));
  },
  [`GET ${REPO}/pulls/{pull_number}`]: (call) => fullPull(call.github, found(pullOf(call))),
  [`GET ${REPO}/pulls/{pull_number}/reviews`]: (call) =>
    call.page(found(pullOf(call)).reviews).map(({ id, author, body, state, commit, at }) => {
      return { id, node_id: `PRR_${id}`, user: user(author), body, state, commit_id: commit, submitted_at: at };
    }),

  [`GET ${REPO}/commits/{ref}/check-runs`]: (call) => {
    const checks = call.github.checksOf(call.values.ref);
    const runs = call.page(checks).map((check) => {
      const run = checkRun(call, check);
      const output = { summary: check.summary ?? null, annotations_count: check.annotations?.length ?? 0 };
      return {
        ...run,
        details_url: run.html_url,
        app: { slug: check.app ?? 'github-actions', owner: user('apps') },
        output,
      };
    });
    return { total_count: checks.length, check_runs: runs };
  },
  [`GET ${REPO}/commits/{ref}/status`]: ({ github, repo, values, page }) => {
    const all = github.statusesOf(values.ref);
    const states = all.map(({ state }) => (state === 'error' ? 'failure' : state));
    const state = ['failure', 'pending', 'success'].find((each) => states.includes(each)) ?? 'pending';
    return { state, sha: values.ref, total_count: all.length, statuses: page(all), repository: repository(repo) };
  },
  [`GET ${REPO}/check-runs/{check_run_id}/annotations`]: (call) =>
    call
      .page(jobOf(call).annotations ?? [])
      .map((message) => ({ path: '.github', start_line: 1, annotation_level: 'failure', message })),
  [`GET ${REPO}/actions/runs`]: ({ github, values, page }) => {
    const runs = github.workflowRunsOf(values.head_sha).map(({ workflow, ...run }) => {
      return { ...run, workflow_id: workflow, event: 'pull_request', status: run.conclusion ? 'completed' : 'queued' };
    });
    return { total_count: runs.length, workflow_runs: page(runs) };
  },
  [`GET ${REPO}/actions/jobs/{job_id}`]: (call) => {
    const job = jobOf(call);
    const { status, conclusion } = checkRun(call, job);
    const setUp = { number: 1, name: 'Set up job', status: 'completed', conclusion: 'success' };
    const steps = job.step ? [setUp, { number: 2, name: job.step, status, conclusion }] : [];
    return { ...checkRun(call, job), run_id: job.run, run_attempt: job.attempt, workflow_name: 'CI', steps };
  },
  [`GET ${REPO}/actions/jobs/{job_id}/logs`]: (call) => {
    found(jobOf(call).log);
    return new URL(`/logs/${call.values.job_id}`, call.github.origin);
  },
  [`POST ${REPO}/actions/runs/{run_id}/rerun-failed-jobs`]: (call) => {
    requireWrite(call, 'Must have admin rights to Repository.');
    const { sha } = found(call.github.checkRuns.find(({ run }) => run === Number(call.values.run_id)));
    const jobs = call.github.checksOf(sha).filter(({ app }) => !app);
    if (jobs.some(({ conclusion }) => !conclusion)) throw new Refusal(403, 'This workflow is already running');
    call.github.rerun(jobs.filter(({ conclusion }) => !['success', 'skipped', 'neutral'].includes(conclusion)));
    return {};
  },
};
