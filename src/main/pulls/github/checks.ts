// A commit's check runs and statuses, as one verdict.
import {
  type Annotation,
  type CheckRun,
  listAnnotations,
  listCheckRuns,
  listStatuses,
  readJob,
  readLogTail,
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

/** A check run or a commit status. */
type Check = Omit<CheckRun, 'app'> & { source: string };

export async function readVerdict(github: GitHub, commit: string): Promise<Verdict> {
  const checks = await listChecks(github, commit);
  const isPending = checks.some(({ conclusion }) => conclusion === null);
  const failures: Failure[] = [];
  for (const check of checks) {
    const { id, name, source, conclusion, url, actions } = check;
    if (conclusion === null || HARMLESS.has(conclusion)) continue;
    const annotations = actions && failures.length < MAX_ANNOTATED ? await listAnnotations(github, id) : [];
    const text = [check.summary, ...annotations.map(({ message }) => message)].join('\n');
    const workflowRun = actions?.run ?? null;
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

/** In order of name. A commit status has the id 0. */
async function listChecks(github: GitHub, commit: string): Promise<Check[]> {
  const runs = await listCheckRuns(github, commit);
  const statuses = await listStatuses(github, commit);
  const newest = new Map(runs.toSorted((one, other) => one.id - other.id).map(({ name, id }) => [name, id]));
  // A workflow that allows one run at a time cancels the earlier run, which stays listed.
  const current = runs.filter(({ id, name, conclusion }) => conclusion !== 'cancelled' || newest.get(name) === id);
  return [
    ...current.map(({ app, ...run }) => ({ ...run, source: app ?? '' })),
    ...statuses.map(({ context, state, description, url }) => ({
      id: 0,
      name: context,
      source: '',
      conclusion: state === 'pending' ? null : state,
      url,
      summary: description,
      actions: null,
    })),
  ].toSorted((one, other) => one.name.localeCompare(other.name, 'en') || one.id - other.id);
}
