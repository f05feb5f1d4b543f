import { commitTree } from '../git/commit.ts';
import { updateRef } from '../git/refs.ts';
import { type FileChanges, stageFiles, withIndexCopy } from '../git/stage.ts';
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
  const work = workIn(lane, status);
  const uncommitted = work.present.length + work.deleted.length > 0 ? await saveFiles(project, lane, head, work) : null;
  if (!uncommitted && head !== lane.start) await keepCommit(project, lane, head);
  return { status, uncommitted };
}

/** Keeps files under a ref, in a commit on top of `parent`. The lane's branch and index stay as they are. */
export async function saveFiles(project: Project, lane: Lane, parent: string, files: FileChanges): Promise<string> {
  const tree = await withIndexCopy(lane.path, (index) => stageFiles(lane.path, files, index));
  const message = `Uncommitted work in lane ${lane.id}`;
  const commit = await commitTree(lane.path, { tree, parent, message, identity: await project.identity() });
  await keepCommit(project, lane, commit);
  return commit;
}

/** `owner` is the id of a lane or a run. */
export function savedRefOf(owner: string, commit: string): string {
  return `refs/espalier/saved/${owner}/${commit.slice(0, 10)}`;
}

export async function keepCommit(project: Project, lane: Lane, commit: string): Promise<void> {
  const savedRef = savedRefOf(lane.id, commit);
  if (savedRef === lane.savedRef) return;
  await updateRef(project.paths.root, savedRef, commit);
  changeLane(project, lane, { savedRef });
}

/** What has changed in a lane, less what setup made and any repository nested in it. */
export function workIn(lane: Lane, { changed, deleted, untracked }: Status): FileChanges {
  const created = untracked.filter((path) => !path.endsWith('/') && !isLeftover(lane, path));
  return { present: [...new Set(changed).difference(new Set(deleted)), ...created], deleted };
}

export function isLeftover({ leftovers }: Lane, path: string): boolean {
  return leftovers.some((leftover) => path === leftover || (leftover.endsWith('/') && path.startsWith(leftover)));
}
