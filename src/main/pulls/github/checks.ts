// A commit's check runs and statuses, as one verdict.
import {
  type Annotation,
  type CheckRun,
  listAnnotations,
  listCheckRuns,
  listStatuses,
  listWorkflowRuns,
  readJob,
  readLogTail,
  type WorkflowRun,
} from '../../forge/github/checks.ts';
import type { GitHub } from '../../forge/github/connect.ts';
import { classify } from '../classify.ts';
import type { Failure, Gathered, Sight } from '../sight.ts';

const HARMLESS = new Set(['success', 'neutral', 'skipped']);
/** Of the failures of one commit, how many have their annotations read, and how many their logs. */
const MAX_ANNOTATED = 20;
const MAX_LOGS = 8;
const MAX_LOG_LENGTH = 8000;

export type Verdict = Pick<Sight, 'isPending' | 'passed' | 'reported' | 'failures'>;

/** A check run, a commit status, or a workflow run that its jobs do not speak for. */
type Check = Omit<CheckRun, 'app'> & { source: string; workflowRun: number | null };

export async function readVerdict(github: GitHub, commit: string): Promise<Verdict> {
  const checks = await listChecks(github, commit);
  const isPending = checks.some(({ conclusion }) => conclusion === null);
  const failures: Failure[] = [];
  for (const check of checks) {
    const { id, name, source, conclusion, url, actions, workflowRun } = check;
    if (conclusion === null || HARMLESS.has(conclusion)) continue;
    const annotations = actions && failures.length < MAX_ANNOTATED ? await listAnnotations(github, id) : [];
    const text = [check.summary, ...annotations.map(({ message }) => message)].join('\n');
    failures.push({
      id,
      name,
      conclusion,
      url,
      workflowRun,
      class: classify({ name, source, conclusion, text, workflowRun }),
    });
  }
  const namesOf = (some: Check[]): string[] => (isPending ? [] : [...new Set(some.map(({ name }) => name))]);
  const passed = checks.filter(({ conclusion }) => conclusion === 'success');
  return { isPending, passed: namesOf(passed), reported: namesOf(checks), failures };
}

export async function gatherFailures(
  github: GitHub,
  commit: string,
  failures: Failure[],
): Promise<Gathered['failures']> {
  const checks = failures.length > 0 ? await listChecks(github, commit) : [];
  const gathered: Gathered['failures'] = [];
  for (const { id, name } of failures) {
    const check = checks.find((each) => each.id === id && each.name === name);
    const isRead = check && gathered.length < MAX_LOGS;
    gathered.push(isRead ? await gatherFailure(github, check) : { name, step: null, log: '(not read)' });
  }
  return gathered;
}

export async function readAttempt(github: GitHub, commit: string, run: number): Promise<'first' | 'running' | 'later'> {
  const jobs = (await listCheckRuns(github, commit)).filter(({ actions }) => actions?.run === run);
  if (jobs.some(({ conclusion }) => conclusion === null)) return 'running';
  const failed = jobs.find(({ conclusion }) => !HARMLESS.has(conclusion ?? ''))?.actions;
  return failed && (await readJob(github, failed.job)).attempt === 1 ? 'first' : 'later';
}

async function gatherFailure(github: GitHub, check: Check): Promise<Gathered['failures'][number]> {
  const { id, name, summary, actions } = check;
  const job = actions && (await readJob(github, actions.job));
  const step = job?.steps.find(({ conclusion }) => conclusion === 'failure')?.name ?? null;
  const log = actions && (await readLogTail(github, actions.job, MAX_LOG_LENGTH));
  if (log) return { name, step, log };
  const annotations = id === 0 ? [] : await listAnnotations(github, id);
  return { name, step, log: [summary, ...annotations.map(describeAnnotation)].join('\n').slice(0, MAX_LOG_LENGTH) };
}

function describeAnnotation({ path, line, message }: Annotation): string {
  return `${path}:${line}: ${message}`;
}

/** In order of name. Only a check run has an id other than 0. */
async function listChecks(github: GitHub, commit: string): Promise<Check[]> {
  // First, so that a run which is seen to have ended has all its jobs listed.
  const workflowRuns = await listWorkflowRuns(github, commit);
  const runs = await listCheckRuns(github, commit);
  const statuses = await listStatuses(github, commit);
  return [
    ...withoutReplaced(runs, workflowRuns).map(({ app, ...run }) => ({
      ...run,
      source: app ?? '',
      workflowRun: run.actions?.run ?? null,
    })),
    ...listUnreported(workflowRuns, runs),
    ...statuses.map(({ context, state, description, url }) => ({
      id: 0,
      name: context,
      source: '',
      conclusion: state === 'pending' ? null : state,
      url,
      summary: description,
      actions: null,
      workflowRun: null,
    })),
  ].toSorted((one, other) => one.name.localeCompare(other.name, 'en') || one.id - other.id);
}

/** A workflow that starts again for the same commit, as when a title is edited, leaves its earlier jobs listed. */
function withoutReplaced(runs: CheckRun[], workflowRuns: WorkflowRun[]): CheckRun[] {
  const origins = new Map(workflowRuns.map(({ id, origin }) => [id, origin]));
  const originOf = ({ actions }: CheckRun): string | undefined => origins.get(actions?.run ?? 0);
  const replaces = (later: CheckRun, run: CheckRun): boolean => {
    const isSameWorkflow = originOf(run) !== undefined && originOf(run) === originOf(later);
    const isRepeat = isSameWorkflow && later.actions?.run !== run.actions?.run && later.conclusion !== 'skipped';
    return later.id > run.id && (isRepeat || run.conclusion === 'cancelled');
  };
  const byName = Map.groupBy(runs, ({ name }) => name);
  return runs.filter((run) => !byName.get(run.name)?.some((later) => replaces(later, run)));
}

/** A run has no job while it is queued, awaits approval or has a broken file, and none running between two stages. */
function listUnreported(workflowRuns: WorkflowRun[], runs: CheckRun[]): Check[] {
  const withJobs = new Set(runs.map(({ actions }) => actions?.run));
  const latest = new Map(workflowRuns.toSorted((one, other) => one.id - other.id).map((run) => [run.origin, run]));
  const summary = 'The workflow started no job. Its file in .github/workflows may be invalid.';
  return [...latest.values()]
    .filter(({ id, conclusion }) => conclusion === null || (!withJobs.has(id) && !HARMLESS.has(conclusion)))
    .map(({ id, name, conclusion, url }) => ({
      id: 0,
      name,
      source: '',
      conclusion,
      url,
      summary,
      actions: null,
      workflowRun: id,
    }));
}
