// What the forge has said of the pull requests that a run opened.
import { connectGitHub } from '../../forge/github/connect.ts';
import { readPull } from '../../forge/github/pulls.ts';
import { RemoteError } from '../../git/remote-error.ts';
import type { Project } from '../../lanes/lane.ts';
import { listPushes } from '../../store/forge.ts';
import { findLatestPullRun } from '../../store/pulls.ts';
import { getRun } from '../../store/runs.ts';

/** The base of a merged pull request of one of `commits`: as a cycle saw it, or with `ask`, as GitHub says now. */
export async function findMergedInto(
  project: Project,
  run: string,
  commits: string[],
  ask: boolean,
): Promise<string | null> {
  const { store } = project;
  for (const { pull, pushed } of listPushes(store, run)) {
    if (!pull || !pushed || !commits.includes(pushed)) continue;
    const cycle = findLatestPullRun(store, pull.number);
    const seen = cycle && getRun(store, cycle.id).progress;
    if (seen?.kind === 'pull' && seen.url === pull.url && seen.status === 'merged') return seen.baseBranch;
    if (!ask) continue;
    try {
      const { url, state, base } = await readPull(await connectGitHub(project), pull.number);
      if (url === pull.url && state === 'merged') return base.branch;
    } catch (error) {
      // Following a base needs no forge.
      if (!(error instanceof RemoteError)) throw error;
    }
  }
  return null;
}
