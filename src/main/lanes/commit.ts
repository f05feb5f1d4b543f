import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { FileChange } from '#shared/run';
import { commitTree } from '../git/commit.ts';
import { listChanges, readPatch } from '../git/diff.ts';
import { listIgnored } from '../git/ls-files.ts';
import { attachHead, resolveCommit, updateRef } from '../git/refs.ts';
import { restorePaths } from '../git/reset.ts';
import { stageFiles } from '../git/stage.ts';
import { readStatus, type Status } from '../git/status.ts';
import { floorKind, onlyAddsComments } from '../guard/floor-paths.ts';
import { digest } from '../support/paths.ts';
import { changeLane, type Lane, type Project } from './lane.ts';
import { isLeftover, keepCommit, saveFiles, workIn } from './save.ts';

const MAX_EXCERPTS = 10;
const MAX_EXCERPT_LENGTH = 2000;

export interface CommitRequest {
  message: string;
  /** Paths to put back as they were at the lane's start. */
  revert?: string[];
  /** Commit on top of the commits that were made in the lane, instead of replacing them. */
  keepHistory?: boolean;
  /** Files that the work was meant to write. */
  expected?: string[];
}

export interface LaneCommit {
  /** Null when the lane is as it was at its start. */
  commit: string | null;
  files: FileChange[];
  floorEdits: FloorEdit[];
  /** Expected files that git ignores, so that they are not in the commit, and the commit that keeps them. */
  ignored?: { paths: string[]; saved: string };
}

/** A change to a file on the human floor. */
export interface FloorEdit {
  path: string;
  kind: string;
  /** Differs whenever the change does. */
  content: string;
  /** The start of its patch. Empty for a file that may hold secrets. */
  excerpt: string;
}

/**
 * Makes one commit of the lane's files on top of its start, whatever was committed or checked out in between.
 * `status` is the lane's, if it has just been read.
 */
export async function commitLane(
  project: Project,
  lane: Lane,
  request: CommitRequest,
  status?: Status,
): Promise<LaneCommit> {
  const { message, revert = [], keepHistory } = request;
  const parent = (keepHistory && (await resolveCommit(lane.path, 'HEAD'))) || lane.start;
  let staged = await stage(lane, parent, status);
  const reverted = new Set(revert).intersection(new Set(staged.files.map(({ path }) => path)));
  if (reverted.size > 0) {
    await keepCommit(project, lane, lane.head);
    await restorePaths(lane.path, parent, [...reverted]);
    staged = await stage(lane, parent);
  }

  const { tree, files } = staged;
  const identity = await project.identity();
  const head = files.length > 0 ? await commitTree(lane.path, { tree, parent, message, identity }) : parent;
  await updateRef(lane.path, `refs/heads/${lane.branch}`, head);
  // Pre-flight has seen any other lane on its branch.
  if (lane.writer === 'user') await attachHead(lane.path, `refs/heads/${lane.branch}`);
  changeLane(project, lane, { head, writer: null });
  return {
    commit: head === lane.start ? null : head,
    files,
    floorEdits: await findFloorEdits(lane, parent, tree, files),
    ignored: await saveIgnored(
      project,
      lane,
      new Set(request.expected).difference(new Set(files.map(({ path }) => path))),
    ),
  };
}

async function saveIgnored(project: Project, lane: Lane, unchanged: Set<string>): Promise<LaneCommit['ignored']> {
  const isWritten = (path: string): boolean =>
    !isLeftover(lane, path) && lstatSync(join(lane.path, path), { throwIfNoEntry: false })?.isFile() === true;
  const written = [...unchanged].filter(isWritten);
  const paths = written.length > 0 ? await listIgnored(lane.path, written) : [];
  if (paths.length === 0) return undefined;
  return { paths, saved: await saveFiles(project, lane, lane.head, { present: paths, deleted: [] }) };
}

async function findFloorEdits(lane: Lane, parent: string, tree: string, files: FileChange[]): Promise<FloorEdit[]> {
  const edits: FloorEdit[] = [];
  for (const { path } of files) {
    const kind = floorKind(path);
    const patch = kind && (await readPatch(lane.path, parent, tree, path));
    if (!kind || !patch || onlyAddsComments(path, patch)) continue;
    const isShown = kind !== 'environment' && kind !== 'credentials' && edits.length < MAX_EXCERPTS;
    edits.push({ path, kind, content: digest(patch), excerpt: isShown ? patch.slice(0, MAX_EXCERPT_LENGTH) : '' });
  }
  return edits;
}

async function stage(lane: Lane, parent: string, status?: Status): Promise<{ tree: string; files: FileChange[] }> {
  const tree = await stageFiles(lane.path, workIn(lane, status ?? (await readStatus(lane.path))));
  return { tree, files: await listChanges(lane.path, parent, tree) };
}
