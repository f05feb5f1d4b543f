// Opening a pull request. Each step can be repeated, so a crash or a lost reply is cured by asking again.
import { homedir } from 'node:os';
import type { PullRequest } from '#shared/api/forge';
import { errorMessage, UserError } from '#shared/errors';
import type { OpenedPull, PullPreview, PullRef } from '#shared/forge';
import type { RunDetail, RunSummary } from '#shared/run';
import { count, headline, someOf } from '#shared/text';
import {
  connectGitHub,
  type GitHub,
  gitToken,
  isOnServer,
  readRepository,
  readViewer,
  type Repository,
} from '../../forge/github/connect.ts';
import { createPull, listOpenPulls, readPull } from '../../forge/github/pulls.ts';
import { isSameRepo, type ProjectRemote, type Repo, repoName } from '../../forge/remotes.ts';
import { fetchBranch } from '../../git/fetch.ts';
import { resolveCommit } from '../../git/refs.ts';
import { hasFault } from '../../git/remote-error.ts';
import { gitLine } from '../../git/run.ts';
import type { Project } from '../../lanes/lane.ts';
import { findPush, listClaims, type PushRow, savePush } from '../../store/forge.ts';
import { findRunTask, updateRunTask } from '../../store/run-tasks.ts';
import { digest } from '../../support/paths.ts';
import { recordPullRequest } from '../memory/additions.ts';
import { readReport } from '../report/export.ts';
import { maskJson, masker } from '../report/secrets.ts';
import type { Runner } from '../runner.ts';
import { detail as readDetail, summarise } from '../views.ts';
import { disarm, pullBody } from './body.ts';
import { findCommit, findRemote, findSource, pushSource, type Source, startingBranch } from './branch.ts';

const MAX_SUBJECTS = 10;

export async function previewPull(project: Project, detail: RunDetail, request: PullRequest): Promise<PullPreview> {
  return (await prepare(project, await connectGitHub(project), detail, request)).preview;
}

export async function openPull(project: Project, runner: Runner, request: PullRequest): Promise<OpenedPull> {
  const detail = readDetail(project, runner, request.run);
  const source = findSource(detail, request.task);
  const github = await connectGitHub(project);
  const readPush = (): PushRow | undefined => findPush(project.store, request.run, source.branch);
  const record = async ({ number, url }: PullRef, created: boolean): Promise<OpenedPull> => {
    const push = readPush();
    if (!push) throw new Error(`Run ${request.run} has no record of its push.`);
    savePush(project.store, { ...push, pull: { number, url } });
    const note = await linkTask(project, runner, github, source, push, url).then(
      () => null,
      (error: unknown) => `Its link in the run’s task was not pushed. ${errorMessage(error)}`,
    );
    return { number, url, created, note };
  };
  const earlier = await findOpened(github, readPush());
  if (earlier) return record(earlier, false);

  const { preview, head } = await prepare(project, github, detail, request);
  const { title, body, base, branch, baseCommits } = preview;
  if (baseCommits.total > 0 && !request.includeBase) {
    const commits = `${count(baseCommits.total, 'commit')} that ${base} of ${preview.repo} lacks (${someOf(baseCommits.subjects, 3)})`;
    const remedy = 'Push them first, name another --base, or add --include-base.';
    throw new UserError('bad_input', `This run starts from ${commits}. ${remedy}`);
  }
  await pushSource(project, detail.run, source, { name: preview.remote, token: gitToken(github) }, branch);
  return createPull(github, { title, body, base, head, branch, draft: request.draft ?? false }).then(
    (opened) => record(opened, true),
    async (error: unknown) => {
      // It may have been opened all the same, or by hand.
      const opened = await findOpened(github, readPush()).catch(() => null);
      if (!opened) throw error;
      return record(opened, hasFault(error, 'network', 'server'));
    },
  );
}

/** A run that has a task gets one more commit, which names the pull request. It is pushed only on its own. */
async function linkTask(
  project: Project,
  runner: Runner,
  github: GitHub,
  source: Source,
  push: PushRow,
  url: string,
): Promise<void> {
  updateRunTask(project.store, push.run, { pullUrl: url });
  // The commit would fork a branch that the user has added to.
  if (source.task || (await findCommit(project, source)) !== source.checked) return;
  const tip = await recordPullRequest(project, runner, push.run, url);
  const isOnlyTheLink =
    findRunTask(project.store, push.run) && (await resolveCommit(project.paths.root, `${tip}^`)) === push.pushed;
  if (!isOnlyTheLink) return;
  const remote = { name: push.remote, token: gitToken(github) };
  await pushSource(project, summarise(project, runner, push.run), { ...source, checked: tip }, remote, push.branch);
}

/** The pull request of what this run pushed, unless it was closed without being merged. */
async function findOpened(github: GitHub, push: PushRow | undefined): Promise<PullRef | null> {
  const recorded = push?.pull && (await readPull(github, push.pull.number));
  // With another `upstream`, the number is another repository's.
  if (recorded && recorded.state !== 'closed' && recorded.head.branch === push.branch) return recorded;
  const head =
    push?.pushed &&
    repoOf(
      github,
      github.remotes.all.find(({ name }) => name === push.remote),
    );
  if (!head) return null;
  const [open] = await listOpenPulls(github, { head: `${head.owner}:${push.branch}` });
  return open ?? null;
}

async function prepare(
  project: Project,
  github: GitHub,
  detail: RunDetail,
  request: PullRequest,
): Promise<{ preview: PullPreview; head: Repo }> {
  const { run, progress } = detail;
  const source = findSource(detail, request.task);
  const commit = await findCommit(project, source);
  const earlier = findPush(project.store, run.id, source.branch);
  const repository = await readRepository(github);
  const repo = repoName(repository.repo);
  const { remote, head } = await chooseHead(
    github,
    repository,
    request.remote ?? (earlier?.pushed ? earlier.remote : undefined),
  );
  const { base, tip } = await chooseBase(project, github, repository, run, request.base);
  const log = await gitLine(project.paths.root, ['rev-list', '--no-commit-header', '--format=%s', run.base, `^${tip}`]);
  const subjects = log.split('\n').filter(Boolean);

  // A path on this machine would give away the user's name and folders.
  const mask = masker([github.token.value]);
  const conceal = (text: string): string =>
    mask(text).replaceAll(project.paths.data, '…').replaceAll(`${homedir()}/`, '~/');
  const { report: whole } = await readReport(project, detail);
  const report = maskJson(whole, conceal) as typeof whole;
  const issues = listClaims(project.store, run.id);
  const hypothesis = progress.kind === 'lab' && report.units?.find((unit) => unit.hypothesis_id === source.task)?.text;
  const checkedUpTo = commit === source.checked ? null : source.checked;
  const notes = [
    run.status === 'partial' && !source.task && 'The run is partial, so the pull request closes no issue.',
    checkedUpTo && `${source.branch} has commits of yours, which are pushed too and were not checked.`,
    repository.parent &&
      `${repo} is a fork. To open it in ${repoName(repository.parent)}, add that as the remote \`upstream\`.`,
  ];
  const preview: PullPreview = {
    repo,
    base,
    remote: remote.name,
    branch: request.branch ?? (earlier?.pushed ? earlier.branch : source.branch),
    title: request.title ?? disarm(headline(hypothesis || report.run.title, 200)),
    body: pullBody(report, { issues, repo, task: source.task, checkedUpTo }),
    baseCommits: {
      subjects: subjects.slice(0, MAX_SUBJECTS).map((subject) => headline(subject)),
      total: subjects.length,
    },
    notes: notes.filter((note) => typeof note === 'string'),
  };
  return { preview, head };
}

/** The remote that branches go to. If that is the repository itself and the user cannot push there, their fork. */
async function chooseHead(
  github: GitHub,
  { repo, canPush }: Repository,
  named: string | undefined,
): Promise<{ remote: ProjectRemote; head: Repo }> {
  const remote = named ? findRemote(github.remotes, named) : github.remotes.push;
  const head = repoOf(github, remote);
  if (!head)
    throw new UserError(
      'bad_input',
      `The remote ${remote.name} is not on ${github.server.host}. Name another with --remote.`,
    );
  if (!isSameRepo(head, github.repo)) return { remote, head };
  if (canPush) return { remote, head: repo };

  const viewer = (await readViewer(github)).toLowerCase();
  for (const other of github.remotes.all) {
    const fork = repoOf(github, other);
    if (fork?.owner.toLowerCase() === viewer) return { remote: other, head: fork };
  }
  const remedy = 'Fork it, and add your fork as a remote: `gh repo fork --remote`.';
  throw new UserError('failed', `${viewer} cannot push to ${repoName(repo)}. ${remedy}`);
}

/** The branch that the run started from, if the repository has it. Otherwise its default branch. */
async function chooseBase(
  project: Project,
  github: GitHub,
  { defaultBranch }: Repository,
  run: RunSummary,
  named: string | undefined,
): Promise<{ base: string; tip: string }> {
  const remote = { name: github.remotes.base.name, token: gitToken(github) };
  const fetchBase = async (base: string): Promise<{ base: string; tip: string }> => ({
    base,
    tip: await fetchBranch(project.paths.root, remote, base, `refs/espalier/bases/${digest(base)}`),
  });
  if (named) return fetchBase(named);
  const started = startingBranch(run);
  const tracked = github.remotes.all.find(({ name }) => started.startsWith(`${name}/`));
  return fetchBase(tracked ? started.slice(tracked.name.length + 1) : started).catch((error: unknown) => {
    if (!hasFault(error, 'not_found', 'refused')) throw error;
    return fetchBase(defaultBranch);
  });
}

function repoOf({ server }: GitHub, remote: ProjectRemote | undefined): Repo | undefined {
  const address = remote?.pushes.find((each) => isOnServer(server, each));
  return address && { owner: address.owner, repo: address.repo };
}
