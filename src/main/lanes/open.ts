import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { checkoutTree, forceCheckout, removeUntracked, resetHard } from '../git/reset.ts';
import { readStatus } from '../git/status.ts';
import { addWorktree } from '../git/worktree.ts';
import { findLane, insertLane } from '../store/lanes.ts';
import { removeTree } from '../support/remove.ts';
import { changeLane, getLane, type Lane, laneId, type Project } from './lane.ts';
import { claimPorts, releasePorts } from './ports.ts';
import { isLeftover, saveWork } from './save.ts';
import { stopServices } from './services.ts';
import { fillSubmodules } from './submodules.ts';

export interface LaneRequest {
  name: string;
  title: string;
  task?: string;
  engineOnly?: boolean;
  at: string;
  /** A commit whose files a new lane starts with, as uncommitted work on top of `at`. */
  files?: string;
}

/** Gives a run a clean lane at a commit: a new one, or the one of that name, reset. */
export async function openLaneAt(project: Project, run: string, request: LaneRequest): Promise<Lane> {
  const { name, title, task = null, engineOnly = false, at, files = null } = request;
  const id = laneId(run, name);
  if (!findLane(project.store, id)) {
    const blank = { open: false, port: 0, savedRef: null, uncommitted: null, setUpFor: null, leftovers: [] };
    insertLane(project.store, {
      id,
      run,
      name,
      title,
      task,
      start: at,
      head: at,
      terminal: null,
      conversation: null,
      handoff: null,
      shell: null,
      engineOnly,
      writer: null,
      remotes: null,
      services: null,
      submodules: [],
      ...blank,
    });
  }
  const lane = getLane(project, run, name);
  if (isPresent(lane)) {
    if (files) return lane;
    await resetLane(project, lane, at);
    changeLane(project, lane, { start: at });
    if (lane.engineOnly) await removeBuildOutput(lane);
  } else {
    changeLane(project, lane, { start: at, head: at, uncommitted: files, writer: files ? 'agent' : null });
    await createWorktree(project, lane);
  }
  return lane;
}

/** The lane as it was left, brought back if it was released or its folder was deleted. */
export async function reopenLane(project: Project, run: string, name: string): Promise<Lane> {
  const lane = getLane(project, run, name);
  if (!isPresent(lane)) await createWorktree(project, lane);
  return lane;
}

/** Saves what the lane holds, then leaves it clean at a commit. Ignored files, such as dependencies, stay. */
export async function resetLane(project: Project, lane: Lane, commit: string): Promise<void> {
  const { status, uncommitted } = await saveWork(project, lane);
  if (status.branch !== lane.branch) await forceCheckout(lane.path, lane.branch, commit);
  else if (uncommitted || status.head !== commit) await resetHard(lane.path, commit);
  if (uncommitted) await removeUntracked(lane.path, lane.leftovers);
  changeLane(project, lane, { head: commit, writer: null });
}

/** What was built from another commit could make this one pass. Setup's files stay, and folders marked as caches. */
async function removeBuildOutput(lane: Lane): Promise<void> {
  const { untracked, ignored } = await readStatus(lane.path, 'folders');
  const holdsLeftover = (path: string): boolean => lane.leftovers.some((leftover) => leftover.startsWith(path));
  const isKept = (path: string): boolean =>
    isLeftover(lane, path) ||
    (path.endsWith('/') && (holdsLeftover(path) || existsSync(join(lane.path, path, 'CACHEDIR.TAG'))));
  const stale = [...untracked, ...ignored].filter((path) => !isKept(path));
  await Promise.all(stale.map((path) => removeTree(resolve(lane.path, path))));
}

export function isPresent(lane: Lane): boolean {
  return lane.open && existsSync(join(lane.path, '.git'));
}

async function createWorktree(project: Project, lane: Lane): Promise<void> {
  const { root, ports } = project.paths;
  if (lane.open && existsSync(lane.path)) {
    throw new Error(`${lane.path} has lost its .git file. Move out what you need, then delete that folder.`);
  }
  // Closed until the end, so that an interrupted attempt is started over.
  changeLane(project, lane, { open: false });
  await removeTree(lane.path);
  await mkdir(project.paths.lanes, { recursive: true });
  await addWorktree(root, lane.path, lane.head);
  await forceCheckout(lane.path, lane.branch, lane.head);
  const submodules = await fillSubmodules(root, lane.head, lane.path);
  if (lane.uncommitted) await checkoutTree(lane.path, lane.uncommitted);
  await stopServices(project, lane);
  await releasePorts(ports, lane.port, lane.path);
  const port = await claimPorts(ports, lane.path);
  changeLane(project, lane, { open: true, port, submodules, uncommitted: null, setUpFor: null, leftovers: [] });
}
