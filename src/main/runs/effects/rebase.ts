import { quitCherryPick } from '../../git/cherry-pick.ts';
import {
  commitResolution,
  type Conflict,
  findMergeWithChanges,
  listFilesWithMarkers,
  listOwnCommits,
  pickCommit,
  type Range,
} from '../../git/rebase.ts';
import { isAncestor, resolveCommit } from '../../git/refs.ts';
import { forceCheckout } from '../../git/reset.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import { reopenLane, resetLane } from '../../lanes/open.ts';
import { keepCommit } from '../../lanes/save.ts';
import type { Step } from '../step.ts';
import { restartWhenLost } from './command.ts';
import { readyForWork } from './setup.ts';

export interface RebaseRequest extends Range {
  lane: string;
  /** Carries on from a conflict, with the commit that holds the worker's files. */
  resolution?: { conflict: Conflict; commit: string; agent: string };
}

export type RebaseResult =
  | { outcome: 'rebased'; commit: string }
  /** The lane is at `conflict.marked`, ready for a worker. */
  | { outcome: 'conflict'; conflict: Conflict }
  /** The resolution still has markers in these files. The lane is untouched. */
  | { outcome: 'unresolved'; paths: string[] }
  | { outcome: 'merge-with-changes'; commit: string };

/** Rebases in a lane as far as the next conflict. It starts from its request alone, so it can be repeated. */
export async function rebaseInLane(step: Step, request: RebaseRequest): Promise<RebaseResult> {
  const { project } = step;
  const { tip, onto, resolution } = request;
  const lane = await reopenLane(project, step.run.id, request.lane);
  if (resolution) {
    const paths = await listFilesWithMarkers(lane.path, resolution.commit, resolution.conflict.paths);
    if (paths.length > 0) return { outcome: 'unresolved', paths };
  } else {
    if (await isAncestor(lane.path, onto, tip)) return { outcome: 'rebased', commit: tip };
    const merge = await findMergeWithChanges(lane.path, request);
    if (merge) return { outcome: 'merge-with-changes', commit: merge };
  }

  const identity = await project.identity();
  let commits = await listOwnCommits(lane.path, request);
  await quitCherryPick(lane.path);
  await resetLane(project, lane, resolution?.conflict.head ?? onto);
  if (resolution) {
    const { commit: original } = resolution.conflict;
    const trailer = `Espalier-Resolved-By: ${resolution.agent}`;
    await commitResolution(lane.path, { original, resolved: resolution.commit, trailer, identity });
    commits = commits.slice(commits.indexOf(original) + 1);
  }
  for (const commit of commits) {
    const conflict = await pickCommit(lane.path, commit, identity);
    if (conflict) return handToWorker(step, lane, conflict);
  }

  const commit = (await resolveCommit(lane.path, 'HEAD')) ?? onto;
  await keepCommit(project, lane, commit);
  changeLane(project, lane, { start: commit, head: commit });
  return { outcome: 'rebased', commit };
}

async function handToWorker(step: Step, lane: Lane, conflict: Conflict): Promise<RebaseResult> {
  // Setup cannot read a lockfile with markers in it, so it runs on the last whole commit.
  await moveLane(step, lane, conflict.head);
  await restartWhenLost(step, async () => (await readyForWork(step, lane)) || null);
  await moveLane(step, lane, conflict.marked);
  return { outcome: 'conflict', conflict };
}

async function moveLane({ project }: Step, lane: Lane, commit: string): Promise<void> {
  await forceCheckout(lane.path, lane.branch, commit);
  changeLane(project, lane, { start: commit, head: commit });
}
