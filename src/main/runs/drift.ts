// How far each run's base has moved, and whether a person has merged its work.
import type { Drift } from '#shared/drift';
import { findGitToken } from '../forge/github/connect.ts';
import { type BranchTip, readBranchTips } from '../git/branch-tips.ts';
import { containsWork, countCommits } from '../git/contains.ts';
import { fetchBranch } from '../git/fetch.ts';
import { isAncestor } from '../git/refs.ts';
import type { Project } from '../lanes/lane.ts';
import { findDrift, saveDrift } from '../store/drifts.ts';
import type { RunListing } from '../store/runs.ts';
import { findMergedInto } from './publish/merged.ts';

/** A lab has no branch of its own, so its work is the commits of the hypotheses that were `kept`. */
export type Followed = RunListing & { kept: string[] };

type Target = Pick<Drift, 'name' | 'target'>;

/** Uses the network only to `fetch`. Returns the ids of the runs whose drift has changed. */
export async function refreshDrift(project: Project, runs: Followed[], fetch: boolean = false): Promise<string[]> {
  const { root } = project.paths;
  const tips = runs.length > 0 ? await readBranchTips(root) : new Map<string, BranchTip>();
  const changed: string[] = [];
  const targets = new Map<string, Target | null>();
  for (const run of runs) {
    const known = findDrift(project.store, run.id);
    // The user may have added to the branch before merging it, and may have deleted it since.
    const works = run.kept.length > 0 ? run.kept : [tips.get(run.branch)?.commit ?? run.branchTip ?? run.base];
    const tip = works.join(' ');
    if (known?.isMerged && (known.tip === tip || !tips.has(run.branch))) continue;

    // Git cannot tell once the pull request has gained fixes and been squashed, or before the base is fetched.
    const mergedInto = await findMergedInto(project, run.id, works, fetch);
    if (mergedInto) {
      saveDrift(project.store, run.id, { name: mergedInto, target: run.base, behind: 0, tip, isMerged: true });
      changed.push(run.id);
      continue;
    }

    const found = targets.get(run.baseName) ?? (await findTarget(project, run, tips, known, fetch));
    targets.set(run.baseName, found);
    if (!found || (known?.target === found.target && known.tip === tip)) continue;
    const { target } = found;
    const behind = target === run.base ? 0 : await countCommits(root, run.base, target);
    let isMerged = false;
    for (const work of behind > 0 ? works : []) {
      isMerged ||= await containsWork(root, { target, base: run.base, tip: work }, await project.identity());
    }
    saveDrift(project.store, run.id, { ...found, behind, tip, isMerged });
    changed.push(run.id);
  }
  return changed;
}

/** Null for a run that started from a tag, a commit or a snapshot, or whose base branch is gone. */
async function findTarget(
  project: Project,
  { id, baseName }: RunListing,
  tips: Map<string, BranchTip>,
  known: Drift | null,
  fetch: boolean,
): Promise<Target | null> {
  const { root } = project.paths;
  const local = tips.get(baseName);
  if (!local) return null;
  const own = { name: baseName, target: local.commit };
  if (!local.upstream) return own;

  const { name, remote, branch } = local.upstream;
  let target = tips.get(name)?.commit;
  if (fetch)
    target = await fetchBranch(
      root,
      { name: remote, token: await findGitToken(project) },
      branch,
      `refs/espalier/bases/${id}`,
    );
  // Our own fetch moves no ref of the user's, so what it found may be newer than theirs.
  else if (known?.name === name && (!target || (await isBehind(root, target, known.target)))) target = known.target;
  // Where the two have parted, the work is bound for the remote's.
  return target && target !== own.target && !(await isBehind(root, target, own.target)) ? { name, target } : own;
}

async function isBehind(root: string, commit: string, other: string): Promise<boolean> {
  return commit !== other && (await isAncestor(root, commit, other));
}
