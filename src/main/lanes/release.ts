import { existsSync } from 'node:fs';
import { deleteRef } from '../git/refs.ts';
import { removeWorktree } from '../git/worktree.ts';
import { listLanes } from '../store/lanes.ts';
import { changeLane, type Lane, type Project, toLane } from './lane.ts';
import { isPresent } from './open.ts';
import { releasePorts } from './ports.ts';
import { keepCommit, saveWork } from './save.ts';

/** A lane that cannot be saved stays as it is, and holds nothing up. A finished run lists it. */
export async function releaseLanes(project: Project, run: string, chosen: (name: string) => boolean): Promise<void> {
  const lanes = listLanes(project.store, run).filter(({ name, open }) => open && chosen(name));
  await Promise.allSettled(lanes.map((row) => releaseLane(project, toLane(project, row))));
}

/** Ends a lane's processes, saves its work under a ref, and removes its worktree and branch. */
async function releaseLane(project: Project, lane: Lane): Promise<void> {
  const { root, ports } = project.paths;
  await endLaneProcesses(project, lane);

  if (isPresent(lane)) {
    const { status, uncommitted } = await saveWork(project, lane);
    // No ref here can hold the work in a nested repository, so its lane stays.
    if (status.hasNestedWork) return;
    changeLane(project, lane, { head: status.head ?? lane.head, uncommitted });
  } else if (existsSync(lane.path)) {
    // It has lost its .git file, so its files cannot be saved.
    return;
  } else if (lane.head !== lane.start) {
    await keepCommit(project, lane, lane.head);
  }
  // Closed first: a half-deleted folder must never be taken for the lane's work.
  changeLane(project, lane, { open: false });
  await releasePorts(ports, lane.port, lane.path);
  await removeWorktree(root, lane.path);
  await deleteRef(root, `refs/heads/${lane.branch}`);
}

export async function endLaneProcesses({ terminals }: Project, lane: Lane): Promise<void> {
  const ids = new Set([lane.terminal, lane.conversation?.terminal].filter((id) => typeof id === 'string'));
  await Promise.all([...ids].map((id) => terminals.kill(id)));
}
