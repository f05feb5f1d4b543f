// Before each job and commit: is the lane as the engine left it?
import { readFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { shortSha, someOf } from '#shared/text';
import { gitDirOf } from '../git/nested.ts';
import { isAncestor } from '../git/refs.ts';
import { readStatus, type Status } from '../git/status.ts';
import { realPath } from '../guard/sandbox/places.ts';
import type { Lane, Project } from './lane.ts';
import { workIn } from './save.ts';

export interface Preflight {
  /** What was found, a sentence each. */
  mismatches: string[];
  /** The lane as it is, for a user who accepts it so. Null when it is not our worktree at all. */
  found: Pick<Lane, 'head' | 'remotes'> | null;
  /** What git said, for a caller that would ask the same next. */
  status?: Status;
}

export async function preflight(project: Project, lane: Lane, sandboxed: boolean): Promise<Preflight> {
  // First, and without git: git would run what another repository's config tells it to.
  if (!(await isOurWorktree(project, lane))) {
    return { mismatches: [`${lane.path} is no longer a worktree of this repository`], found: null };
  }
  const [status, remotes] = await Promise.all([readStatus(lane.path), describeRemotes(project)]);
  const head = status.head ?? lane.head;
  const { present, deleted } = workIn(lane, status);
  const changes = [...present, ...deleted];
  // A user who has the lane may do as they like in it. An agent can commit only where there is no sandbox.
  const isUsers = lane.writer === 'user';
  const agentCommitted =
    lane.writer === 'agent' && !sandboxed && head !== lane.head && (await isAncestor(lane.path, lane.start, head));

  const mismatches = [
    !isUsers &&
      status.branch !== lane.branch &&
      `It is on ${status.branch ?? 'a detached HEAD'}, not on its own branch ${lane.branch}`,
    !isUsers &&
      head !== lane.head &&
      !agentCommitted &&
      `Its HEAD is ${shortSha(head)}, where Espalier left it at ${shortSha(lane.head)}`,
    lane.writer === null && changes.length > 0 && `Someone else has changed ${someOf(changes)}`,
    lane.remotes !== null &&
      lane.remotes !== remotes &&
      `The repository’s remotes are now ${remotes}; they were ${lane.remotes}`,
  ];
  return { mismatches: mismatches.filter((mismatch) => mismatch !== false), found: { head, remotes }, status };
}

/** Where `origin` points, less any password. Adding another remote is ordinary, and must not stop a run. */
async function describeRemotes({ gitConfig }: Project): Promise<string> {
  const entries = (await gitConfig()).filter(({ key }) => /^remote\.origin\.(push)?url$/.test(key));
  return entries.map(({ value }) => `origin ${value.replace(/:\/\/[^/]*@/, '://')}`).join(', ') || 'none';
}

async function isOurWorktree(project: Project, lane: Lane): Promise<boolean> {
  const ownDir = realPath(gitDirOf(lane.path));
  if (ownDir === null || dirname(ownDir) !== join(await project.commonDir(), 'worktrees')) return false;
  const pointsBackTo = (await readFile(join(ownDir, 'gitdir'), 'utf8')).replace(/\n$/, '');
  return realPath(resolve(ownDir, pointsBackTo)) === join(lane.path, '.git');
}
