import { stripVTControlCharacters } from 'node:util';
import { errorMessage } from '#shared/errors';
import { hasFault, RemoteError } from '../../git/remote-error.ts';
import type { GitHub } from './connect.ts';

export interface CheckRun {
  id: number;
  name: string;
  /** The slug of the app that made it, such as github-actions. */
  app: string | null;
  /** success, failure, neutral, cancelled, skipped, timed_out, action_required, stale or startup_failure. Null until it ends. */
  conclusion: string | null;
  url: string | null;
  /** Its output's title and summary. */
  summary: string;
  /** Set for a job of GitHub Actions. */
  actions: { run: number; job: number } | null;
}

export interface CommitStatus {
  context: string;
  /** error, failure, pending or success. */
  state: string;
  description: string;
  url: string | null;
}

export interface WorkflowRun {
  id: number;
  name: string;
  /** Its workflow and its event. A later run with the same origin takes its place. */
  origin: string;
  /** Null until it ends. */
  conclusion: string | null;
  url: string;
}

export interface Job {
  name: string;
  workflow: string | null;
  run: number;
  attempt: number;
  steps: { name: string; conclusion: string | null }[];
}

export interface Annotation {
  path: string;
  line: number;
  /** notice, warning or failure. */
  level: string | null;
  message: string;
}

const LOG_TIMEOUT_MS = 120_000;
/** How much of a log's end is searched for its last error. Clean-up steps print after it. */
const LOG_WINDOW = 1_000_000;

/** The latest attempt of each. A workflow that was started twice for the commit has each of its jobs here twice. */
export async function listCheckRuns({ client, repo }: GitHub, sha: string): Promise<CheckRun[]> {
  const route = 'GET /repos/{owner}/{repo}/commits/{ref}/check-runs';
  const runs = await client.paginate(route, { ...repo, ref: sha, filter: 'latest', per_page: 100 });
  return runs.map((run) => {
    const app = run.app?.slug ?? null;
    const url = run.details_url ?? run.html_url;
    const [, workflowRun, job] = /\/actions\/runs\/(\d+)(?:\/job\/(\d+))?/.exec(url ?? '') ?? [];
    return {
      id: Number(run.id),
      name: run.name,
      app,
      conclusion: run.status === 'completed' ? run.conclusion : null,
      url,
      summary: [run.output.title, run.output.summary].filter(Boolean).join('\n'),
      actions:
        app === 'github-actions' && workflowRun ? { run: Number(workflowRun), job: Number(job ?? run.id) } : null,
    };
  });
}

/** The latest of each context. */
export async function listStatuses({ client, repo }: GitHub, sha: string): Promise<CommitStatus[]> {
  const found: CommitStatus[] = [];
  for (let page = 1; ; page++) {
    const route = 'GET /repos/{owner}/{repo}/commits/{ref}/status';
    const { data } = await client.request(route, { ...repo, ref: sha, per_page: 100, page });
    for (const { context, state, description, target_url: url } of data.statuses) {
      found.push({ context, state, description: description ?? '', url });
    }
    if (data.statuses.length === 0 || found.length >= data.total_count) return found;
  }
}

/** Those that a push or a pull request started. None where Actions is off, or the token may not read it. */
export async function listWorkflowRuns({ client, repo }: GitHub, sha: string): Promise<WorkflowRun[]> {
  const route = 'GET /repos/{owner}/{repo}/actions/runs';
  const runs = await client.paginate(route, { ...repo, head_sha: sha, per_page: 100 }).catch((error: unknown) => {
    if (hasFault(error, 'forbidden', 'not_found')) return [];
    throw error;
  });
  return runs
    .filter(({ event }) => /^(push|pull_request)/.test(event))
    .map((run) => ({
      id: Number(run.id),
      name: run.name ?? run.path,
      origin: `${run.workflow_id} ${run.event}`,
      conclusion: run.status === 'completed' ? run.conclusion : null,
      url: run.html_url,
    }));
}

export async function readJob({ client, repo }: GitHub, job: number): Promise<Job> {
  const { data } = await client.request('GET /repos/{owner}/{repo}/actions/jobs/{job_id}', { ...repo, job_id: job });
  return {
    name: data.name,
    workflow: data.workflow_name,
    run: Number(data.run_id),
    attempt: data.run_attempt ?? 1,
    steps: (data.steps ?? []).map(({ name, conclusion }) => ({ name, conclusion })),
  };
}

/** The first 50. A job that never started, as over billing, says why only here. */
export async function listAnnotations({ client, repo }: GitHub, checkRun: number): Promise<Annotation[]> {
  const route = 'GET /repos/{owner}/{repo}/check-runs/{check_run_id}/annotations';
  const { data } = await client.request(route, { ...repo, check_run_id: checkRun, per_page: 50 });
  return data.map((each) => ({
    path: each.path,
    line: each.start_line,
    level: each.annotation_level,
    message: each.message ?? '',
  }));
}

/** At most `limit` characters, ending at the last error, without timestamps or colours. Null when there is no log. */
export async function readLogTail({ client, repo }: GitHub, job: number, limit: number = 8000): Promise<string | null> {
  const route = 'GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs';
  try {
    const request = { redirect: 'manual' } as const;
    const first = await client.request(route, { ...repo, job_id: job, request });
    // A repository that was renamed first sends us to its new address in the API.
    const { headers } =
      Number(first.status) === 301
        ? await client.request({ method: 'GET', url: first.headers.location ?? '', request })
        : first;
    const log = headers.location ? await downloadEnd(headers.location) : null;
    return log && logTail(log, limit);
  } catch (error) {
    if (!(error instanceof RemoteError)) {
      throw new RemoteError('network', `The log of job ${job} could not be downloaded (${errorMessage(error)}).`);
    }
    if (error.fault === 'not_found') return null;
    throw error;
  }
}

export async function rerunFailedJobs({ client, repo }: GitHub, run: number): Promise<void> {
  await client.request('POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun-failed-jobs', { ...repo, run_id: run });
}

/** The address is signed, and on another host, so no token goes with it. */
async function downloadEnd(url: string): Promise<string | null> {
  const response = await fetch(url, { signal: AbortSignal.timeout(LOG_TIMEOUT_MS) });
  if (response.status >= 500) throw new Error(`HTTP ${response.status}`);
  if (!response.ok || !response.body) return null;
  let end = '';
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    end += text;
    if (end.length > 2 * LOG_WINDOW) end = end.slice(-LOG_WINDOW);
  }
  return end;
}

function logTail(log: string, limit: number): string {
  const lastError = log.lastIndexOf('##[error]');
  const lineEnd = lastError === -1 ? -1 : log.indexOf('\n', lastError);
  const plain = stripVTControlCharacters(lineEnd === -1 ? log : log.slice(0, lineEnd));
  return plain
    .replaceAll(/^\d{4}-[\d-]+T[\d:.]+Z |\r/gm, '')
    .trimEnd()
    .slice(-limit)
    .toWellFormed();
}
