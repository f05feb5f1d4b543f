import { commitTree, snapshotTree } from '../git/commit.ts';
import { updateRef } from '../git/refs.ts';
import { readStatus, type Status } from '../git/status.ts';
import { changeLane, type Lane, type Project } from './lane.ts';

export interface Saved {
  status: Status;
  /** A commit of the uncommitted files, if there were any. */
  uncommitted: string | null;
}

/** Keeps whatever the lane holds under a ref. Comes before every reset and removal. */
export async function saveWork(project: Project, lane: Lane): Promise<Saved> {
  const status = await readStatus(lane.path);
  const head = status.head ?? lane.head;

  let uncommitted: string | null = null;
  if (status.changed.length > 0 || !status.untracked.every((path) => isLeftover(lane, path))) {
    uncommitted = await commitTree(lane.path, {
      tree: await snapshotTree(lane.path, lane.leftovers),
      parent: head,
      message: `Uncommitted work in lane ${lane.id}`,
      identity: await project.identity(),
    });
  }
  const work = uncommitted ?? head;
  if (work !== lane.start) await keepCommit(project, lane, work);
  return { status, uncommitted };
}

export async function keepCommit(project: Project, lane: Lane, commit: string): Promise<void> {
  const savedRef = `refs/espalier/saved/${lane.id}/${commit.slice(0, 10)}`;
  if (savedRef === lane.savedRef) return;
  await updateRef(project.paths.root, savedRef, commit);
  changeLane(project, lane, { savedRef });
}

export function isLeftover({ leftovers }: Lane, path: string): boolean {
  return leftovers.some((leftover) => path === leftover || (leftover.endsWith('/') && path.startsWith(leftover)));
}
