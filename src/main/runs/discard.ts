import type { Discarded } from '#shared/review';
import { deleteRef, resolveCommit, updateRef } from '../git/refs.ts';
import { isCheckedOut } from '../git/worktree.ts';
import type { Project } from '../lanes/lane.ts';
import { savedRefOf } from '../lanes/save.ts';
import { listLanes } from '../store/lanes.ts';
import { updateRun } from '../store/runs.ts';
import type { RunRow } from '../store/schema.ts';

/** For a run that has ended. Each step can be repeated, and the run leaves the list last. */
export async function discardRun({ paths, store }: Project, run: RunRow, tip: string): Promise<Discarded> {
  const savedRef = tip === run.base ? null : savedRefOf(run.id, tip);
  if (savedRef) await updateRef(paths.root, savedRef, tip);
  const branchKept = await deleteBranch(paths.root, run);
  updateRun(store, run.id, { discardedAt: Date.now() });
  const inLanes = listLanes(store, run.id).findLast((lane) => lane.savedRef)?.savedRef;
  return { savedRef: savedRef ?? inLanes ?? null, branchKept };
}

/** Returns why it stays, if it does. */
async function deleteBranch(root: string, { branch, branchTip }: RunRow): Promise<string | null> {
  const current = await resolveCommit(root, `refs/heads/${branch}`);
  if (current === null) return null;
  if (current !== branchTip) return `${branch} has commits of yours, so it stays.`;
  if (await isCheckedOut(root, branch)) return `${branch} is checked out, so it stays.`;
  await deleteRef(root, `refs/heads/${branch}`, current);
  return null;
}
