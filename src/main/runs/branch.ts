// The run's tip is a ref of ours. Its branch is the user's to check out and add to, so it only follows when it can.
import { errorMessage } from '#shared/errors';
import { isAncestor, listBranches, readRefs, updateRef } from '../git/refs.ts';
import { isCheckedOut } from '../git/worktree.ts';
import type { Project } from '../lanes/lane.ts';
import { savedRefOf } from '../lanes/save.ts';
import { isBranchReserved } from '../store/runs.ts';
import type { Step } from './step.ts';

const MAX_SLUG_LENGTH = 40;

export function tipRef(run: string): string {
  return `refs/espalier/runs/${run}`;
}

/** Calls `reserve` with a name that no branch and no other run has, with nothing in between. */
export async function reserveBranch(
  { paths, store }: Project,
  title: string,
  reserve: (branch: string) => void,
  own?: string,
): Promise<void> {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['run'];
  const slug = Array.from(words.join('-')).slice(0, MAX_SLUG_LENGTH).join('').replace(/-$/, '');
  const existing = new Set(await listBranches(paths.root));
  // Git cannot have both a branch and a folder of branches with one name.
  const stem = existing.has('espalier') ? `espalier-${slug}` : `espalier/${slug}`;
  let branch = stem;
  for (let number = 2; existing.has(branch) || (branch !== own && isBranchReserved(store, branch)); number++) {
    branch = `${stem}-${number}`;
  }
  reserve(branch);
}

/** Returns why the branch could not follow, if it could not. */
export async function advance(step: Step, commit: string): Promise<string | null> {
  const { root } = step.project.paths;
  const { id, branch, branchTip } = step.run;
  const branchRef = `refs/heads/${branch}`;
  const refs = await readRefs(root, [tipRef(id), branchRef]);
  const previous = refs.get(tipRef(id));
  if (previous !== commit) {
    if (previous && !(await isAncestor(root, previous, commit))) {
      await updateRef(root, savedRefOf(id, previous), previous);
    }
    await updateRef(root, tipRef(id), commit);
  }

  const current = refs.get(branchRef) ?? null;
  const remedy = `The run's work is at ${tipRef(id)}.`;
  if (current !== commit) {
    if (current !== null && current !== branchTip)
      return `${branch} has commits of yours, so it was not moved. ${remedy}`;
    if (await isCheckedOut(root, branch)) return `${branch} is checked out, so it was not moved. ${remedy}`;
    try {
      await updateRef(root, branchRef, commit, current);
    } catch (error) {
      return `${branch} could not be moved (${errorMessage(error)}). ${remedy}`;
    }
  }
  step.changeRun({ branchTip: commit });
  return null;
}
