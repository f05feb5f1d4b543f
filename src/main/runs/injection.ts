// What an agent is given besides its prompt.
import { join } from 'node:path';
import { UserError } from '#shared/errors';
import type { Injected, Moment } from '#shared/knowledge';
import type { Mount } from '../guard/sandbox/policy.ts';
import { realPath } from '../guard/sandbox/places.ts';
import { knowledgeFolder } from '../knowledge/folder.ts';
import { libraryOf } from '../knowledge/library.ts';
import type { Lane, Project } from '../lanes/lane.ts';
import { findLatestJob, hasInjections, recordInjection } from '../store/injections.ts';
import { compose, type Subject, type Told } from './context/compose.ts';
import { scopeProblem } from './scope.ts';
import { taskContext } from './task-context.ts';

const MAX_CONVERSATIONS = 256;

export interface Occasion {
  /** `start` and `compaction` need everything again. A `turn` needs the state, and whatever has changed. */
  moment: Moment;
  via: 'hook' | 'prompt';
  /** In characters. */
  limit: number;
}

/** By the lane's path. A conversation that is not here, as after a restart, is given everything again. */
const conversations: Map<string, Told> = new Map();

/** The text to give the lane's agent now. Empty while the project has no knowledge folder. */
export async function inject(project: Project, lane: Lane, { moment, via, limit }: Occasion): Promise<string> {
  const { store } = project;
  const folder = knowledgeFolder(project.paths.root);
  // A run keeps its specs when `workflow.md` goes missing under it.
  if (!folder.isOn && !hasInjections(store, lane.run)) return '';

  const library = libraryOf(project);
  const snapshot = await library.snapshot();
  const job = findLatestJob(store, lane.run, lane.name);
  const task = taskContext(project, lane.run);
  const subject: Subject = {
    library,
    folder,
    snapshot,
    task,
    worktree: lane.path,
    status: task?.status ?? 'no_task',
    scope: job?.scope ?? [],
    isReviewer: job?.role === 'adviser',
  };
  const injected = compose(subject, moment, limit, moment === 'subagent' ? new Map() : toldIn(lane));
  recordInjection(store, { run: lane.run, lane: lane.name, moment, via }, injected);
  return injected.text;
}

/** The start and the first turn of a conversation about a task in progress. */
export async function previewInjection(
  project: Project,
  audience: { scope: string[]; isReviewer: boolean },
  limit: number,
): Promise<(Injected & { moment: Moment })[]> {
  const library = libraryOf(project);
  const snapshot = await library.snapshot();
  const { folder } = snapshot;
  if (!folder.isOn) throw new UserError('not_found', 'This project has no memory yet. Run `espalier init`.');
  for (const entry of audience.scope) {
    const problem = scopeProblem(entry);
    if (problem) throw new UserError('bad_input', `${entry} ${problem}.`);
  }
  const subject = { library, folder, snapshot, task: null, worktree: null, status: 'in_progress', ...audience };
  const told: Told = new Map();
  return (['start', 'turn'] as const).map((moment) => ({ moment, ...compose(subject, moment, limit, told) }));
}

/** Lets a sandboxed agent read the specs that it is given by path, as they are now. Never through a link. */
export function knowledgeMounts({ paths: { root } }: Project): Mount[] {
  const { name, isOn } = knowledgeFolder(root);
  const path = join(root, name);
  return isOn && realPath(path) === path ? [{ path, access: 'read' }] : [];
}

function toldIn({ path }: Lane): Told {
  const told: Told = conversations.get(path) ?? new Map();
  conversations.delete(path);
  conversations.set(path, told);
  const [oldest] = conversations.keys();
  if (oldest && conversations.size > MAX_CONVERSATIONS) conversations.delete(oldest);
  return told;
}
