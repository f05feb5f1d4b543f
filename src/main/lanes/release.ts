import { existsSync } from 'node:fs';
import { hasNestedWork } from '../git/nested.ts';
import { deleteRefs, listBranches } from '../git/refs.ts';
import { removeWorktree } from '../git/worktree.ts';
import { sandboxFolders } from '../guard/sandbox/lane-home.ts';
import { listLanes } from '../store/lanes.ts';
import { removeTree } from '../support/remove.ts';
import { changeLane, type Lane, type Project, toLane } from './lane.ts';
import { isPresent } from './open.ts';
import { releasePorts } from './ports.ts';
import { keepCommit, saveWork } from './save.ts';
import { stopServices } from './services.ts';

/** A lane that cannot be saved stays as it is, and holds nothing up. A finished run lists it. */
export async function releaseLanes(project: Project, run: string, chosen: (name: string) => boolean): Promise<void> {
  const rows = listLanes(project.store, run).filter(({ name }) => chosen(name));
  const lanes = rows.map((row) => toLane(project, row));
  // A crash can leave a closed lane half made or half removed.
  const branches = new Set(
    lanes.every(({ open }) => open) ? [] : await listBranches(project.paths.root).catch(() => []),
  );
  const remaining = lanes.filter(({ open, branch, path }) => open || branches.has(branch) || existsSync(path));
  const removed: Lane[] = [];
  await Promise.allSettled(
    remaining.map(async (lane) => {
      if (lane.open) await closeLane(project, lane);
      if (lane.open) return;
      await removeLane(project, lane);
      removed.push(lane);
    }),
  );
  // The branches go last, so that one shows a removal which did not finish. A lane may be back by now.
  const refs = removed.filter(({ path }) => !existsSync(path)).map(({ branch }) => `refs/heads/${branch}`);
  await deleteRefs(project.paths.root, refs).catch(() => {});
}

/** Ends a lane's processes, saves its work under a ref and, if all of it could be saved, closes it. */
async function closeLane(project: Project, lane: Lane): Promise<void> {
  await endLaneProcesses(project, lane);
  await stopServices(project, lane);

  if (isPresent(lane)) {
    const { status, uncommitted } = await saveWork(project, lane);
    // No ref here can hold the work in a nested repository, so its lane stays.
    if (await hasNestedWork(lane.path)) return;
    changeLane(project, lane, { head: status.head ?? lane.head, uncommitted });
  } else if (existsSync(lane.path)) {
    // It has lost its .git file, so its files cannot be saved.
    return;
  } else if (lane.head !== lane.start) {
    await keepCommit(project, lane, lane.head);
  }
  // Closed first: a half-deleted folder must never be taken for the lane's work.
  changeLane(project, lane, { open: false });
}

async function removeLane({ paths }: Project, lane: Lane): Promise<void> {
  const { root, ports } = paths;
  await releasePorts(ports, lane.port, lane.path);
  await removeWorktree(root, lane.path);
  // Its home holds the conversation, to resume it from.
  const { folder, temp } = sandboxFolders(paths, lane.id);
  await removeTree(lane.conversation?.resumable ? temp : folder);
}

export async function endLaneProcesses({ terminals }: Project, lane: Lane): Promise<void> {
  const ids = new Set([lane.terminal, lane.conversation?.terminal, lane.shell].filter((id) => typeof id === 'string'));
  await Promise.all([...ids].map((id) => terminals.kill(id)));
}
