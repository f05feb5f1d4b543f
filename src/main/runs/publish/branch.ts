// Push branch: a finished run's branch, or a kept hypothesis's, to any remote. It needs no forge.
import type { PushRequest } from '#shared/api/forge';
import { UserError } from '#shared/errors';
import type { Pushed } from '#shared/forge';
import type { Progress } from '#shared/progress';
import type { RunDetail, RunSummary } from '#shared/run';
import { someOf } from '#shared/text';
import { findGitToken } from '../../forge/github/connect.ts';
import { type ProjectRemote, readRemotes, type Remotes } from '../../forge/remotes.ts';
import { pushBranch } from '../../git/push.ts';
import { isAncestor, resolveCommit } from '../../git/refs.ts';
import type { Remote } from '../../git/remote.ts';
import type { Project } from '../../lanes/lane.ts';
import { findPush, type PushRow, savePush } from '../../store/forge.ts';
import { getRun } from '../../store/runs.ts';
import { listLeaks } from './leaks.ts';

export interface Source {
  /** A lab's hypothesis. */
  task: string | null;
  branch: string;
  /** The commit that Espalier made and checked. */
  checked: string;
}

const SNAPSHOT_SUFFIX = ' with uncommitted files';

export function isOnSnapshot({ baseName }: RunSummary): boolean {
  return baseName.endsWith(SNAPSHOT_SUFFIX);
}

export function startingBranch({ baseName }: RunSummary): string {
  return baseName.replace(SNAPSHOT_SUFFIX, '');
}

function warnedChecks(progress: Progress): string[] {
  return (progress.kind === 'plan' && progress.warned) || [];
}

export function listSources({ run, progress }: RunDetail): Source[] {
  if (!run.listed || warnedChecks(progress).length > 0) return [];
  if (progress.kind === 'lab') return listKept(progress);
  const isOwnBranch = progress.kind === 'plan' || progress.kind === 'direct';
  const isReady = isOwnBranch && (run.status === 'done' || run.status === 'partial') && progress.tip !== run.base;
  return isReady ? [{ task: null, branch: run.branch, checked: progress.tip }] : [];
}

export function listKept(progress: Progress): Source[] {
  return (progress.kind === 'lab' ? progress.units : []).flatMap(({ id, commit, keptAs }) => {
    const branch = keptAs.at(-1);
    return branch && commit ? [{ task: id, branch, checked: commit }] : [];
  });
}

export function findSource(detail: RunDetail, task: string | undefined): Source {
  const { run } = detail;
  const sources = listSources(detail);
  const [only, another] = task === undefined ? sources : sources.filter((source) => source.task === task);
  if (only && !another) return only;
  const refuse = (why: string): UserError => new UserError('bad_input', why);
  if (!run.listed) throw refuse(`Run ${run.id} was discarded, so it has no branch to push.`);
  const warned = someOf(warnedChecks(detail.progress));
  if (warned) {
    const remedy = `Have it fixed with \`espalier request-changes ${run.id}\`, or push ${run.branch} yourself.`;
    throw refuse(`Run ${run.id} got past ${warned} only by an override, so Espalier does not push it. ${remedy}`);
  }
  if (run.kind === 'lab') {
    const kept = someOf(sources.map((source) => source.task ?? ''));
    const keep = `\`espalier lab keep ${run.id} ${task ?? '<hypothesis>'}\``;
    throw refuse(
      kept ? `Name one of the kept hypotheses (${kept}), or run ${keep}.` : `Keep a hypothesis first: ${keep}.`,
    );
  }
  if (task !== undefined) throw refuse('Only a lab’s hypotheses are pushed one by one. Leave the task out.');
  throw refuse(`Run ${run.id} is ${run.status}, with no finished work of its own. Only that can be pushed.`);
}

/** The checked commit, with whatever the user has added to its branch. */
export async function findCommit({ paths: { root } }: Project, { branch, checked }: Source): Promise<string> {
  const tip = await resolveCommit(root, `refs/heads/${branch}`);
  if (!tip || tip === checked || (await isAncestor(root, tip, checked))) return checked;
  if (await isAncestor(root, checked, tip)) return tip;
  const remedy = `Rebase ${branch} onto ${checked}, or push it yourself.`;
  throw new UserError('bad_input', `${branch} and the run's work have gone separate ways. ${remedy}`);
}

export function findRemote({ all }: Remotes, name: string): ProjectRemote {
  const remote = all.find((each) => each.name === name);
  if (remote) return remote;
  throw new UserError(
    'bad_input',
    `There is no remote "${name}". Name one of ${someOf(all.map((each) => each.name))}.`,
  );
}

export async function pushRun(project: Project, detail: RunDetail, request: PushRequest): Promise<Pushed> {
  const { run } = detail;
  const source = findSource(detail, request.task);
  const earlier = findPush(project.store, run.id, source.branch);
  if (isOnSnapshot(run) && !request.includeBase && !earlier?.pushed) {
    const remedy = 'To publish them too, add --include-base.';
    throw new UserError('bad_input', `This run starts from a snapshot of your uncommitted files. ${remedy}`);
  }
  const remotes = await readRemotes(project);
  const { name } = findRemote(remotes, request.remote ?? (earlier?.pushed ? earlier.remote : remotes.push.name));
  const token = await findGitToken(project);
  const branch = request.branch ?? (earlier?.pushed ? earlier.branch : source.branch);
  return pushSource(project, run, source, { name, token }, branch);
}

/** Makes the branch, or replaces what this run put there. A branch with anyone else's work at its tip is left alone. */
export async function pushSource(
  project: Project,
  run: RunSummary,
  source: Source,
  remote: Remote,
  branch: string,
): Promise<Pushed> {
  const { store, paths } = project;
  const commit = await findCommit(project, source);
  const copied = getRun(store, run.id).settings.copy;
  const leaks = await listLeaks(paths.root, { commit, known: [run.base], copied, token: remote.token });
  if (leaks.length > 0) {
    const remedy = `Take it out of every commit of ${source.branch}, and push that with git. If it is no secret, push with git first, and ask again.`;
    throw new UserError('failed', `One of your secrets is in ${someOf(leaks, 3)}, so nothing was pushed. ${remedy}`);
  }
  const earlier = findPush(store, run.id, source.branch);
  const offered = [...new Set([...(earlier?.offered ?? []), commit])];
  const fresh: PushRow = {
    run: run.id,
    source: source.branch,
    remote: remote.name,
    branch,
    offered,
    pushed: null,
    pull: null,
  };
  savePush(store, earlier?.pushed ? { ...earlier, offered } : fresh);

  const isOwn = async (tip: string): Promise<boolean> =>
    offered.includes(tip) ||
    ((await resolveCommit(paths.root, tip)) !== null &&
      (await isAncestor(paths.root, tip, commit)) &&
      // Moving a branch that the run started from would be a merge.
      !(await isAncestor(paths.root, tip, run.base)));
  let result = await pushBranch(paths.root, remote, { branch, commit, lease: null });
  if (result.outcome === 'moved' && result.tip && (await isOwn(result.tip))) {
    result = await pushBranch(paths.root, remote, { branch, commit, lease: result.tip });
  }
  if (result.outcome === 'moved') {
    const remedy = `Pull them into ${source.branch}, or push under another name.`;
    throw new UserError(
      'failed',
      `${branch} on ${remote.name} has commits that are not this run's, so nothing was pushed. ${remedy}`,
    );
  }
  const isSamePlace = earlier?.remote === remote.name && earlier.branch === branch;
  savePush(store, { ...fresh, pushed: commit, pull: isSamePlace ? earlier.pull : null });
  return { remote: remote.name, branch, commit, changed: result.outcome === 'pushed' };
}
