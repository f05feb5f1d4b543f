// Starting a cycle authorises pushes to that pull request's branch, and replies on it. Nothing else.
import type { Assignment, Settings } from '#shared/config';
import { UserError } from '#shared/errors';
import { type GitHub, readViewer } from '../forge/github/connect.ts';
import type { PullSummary } from '../forge/github/pulls.ts';
import { isSameRepo } from '../forge/remotes.ts';
import { readRemoteBranch } from '../git/ls-remote.ts';
import type { Project } from '../lanes/lane.ts';
import { createRun } from '../runs/create.ts';
import { updateRun } from '../store/runs.ts';
import type { PullInput } from './cycle.ts';
import { fetchBase, fetchBranches, headRemote } from './github/branches.ts';

export interface NewCycle {
  pull: PullSummary;
  /** The stack below it, the nearest first. */
  ancestors: PullSummary[];
  settings: Settings;
  worker: Assignment;
  until: PullInput['until'];
}

export async function requireOwnOpenPull({ paths }: Project, github: GitHub, pull: PullSummary): Promise<void> {
  const { number, state, author, head, base } = pull;
  if (state !== 'open') throw new UserError('bad_input', `#${number} is ${state}, so there is nothing to babysit.`);
  const viewer = await readViewer(github);
  if (author.login !== viewer) {
    throw new UserError(
      'bad_input',
      `#${number} is ${author.login}’s, and you are signed in as ${viewer}. Espalier pushes only to your own.`,
    );
  }
  const defaultBranch =
    head.repo && isSameRepo(head.repo, github.repo)
      ? base.defaultBranch
      : (await readRemoteBranch(paths.root, headRemote(github, pull), head.branch)).defaultBranch;
  if (head.branch === defaultBranch) {
    throw new UserError(
      'bad_input',
      `#${number} comes from ${head.branch}, a default branch, which is never pushed. Open it from another.`,
    );
  }
}

export async function createCycle(project: Project, github: GitHub, request: NewCycle): Promise<string> {
  const { pull, ancestors, settings, worker, until } = request;
  const { root } = project.paths;
  const { number, url, head: source, base: target } = pull;
  const { head, base, forkPoint } = await fetchBranches(root, github, pull);
  // Services run outside the sandbox, from the run's base, so that is never a pull request's branch.
  const trunk = ancestors.at(-1)?.base.branch;
  const [nearest] = ancestors;
  const parent = nearest ? { number: nearest.number, head: base } : null;
  const input: PullInput = {
    number,
    url,
    branch: source.branch,
    baseBranch: target.branch,
    head,
    forkPoint,
    parent,
    worker,
    until,
  };
  const run = await createRun(project, {
    kind: 'pull',
    title: `#${number} ${pull.title}`,
    input,
    settings: { ...settings, roles: { worker } },
    base: trunk ? await fetchBase(root, github, number, trunk, 'trunk') : base,
  });
  updateRun(project.store, run, { branch: source.branch, baseName: trunk ?? target.branch });
  return run;
}
