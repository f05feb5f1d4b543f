// Where a run's task goes on its branch, and which copy of each of its files goes there.
import { readdir } from 'node:fs/promises';
import { join, posix, relative } from 'node:path';
import { someOf } from '#shared/text';
import { type Entry, findIgnored, FolderEdit, storeFiles } from '../../git/folder-edit.ts';
import { mergeBase } from '../../git/merge-base.ts';
import { resolveCommit } from '../../git/refs.ts';
import { knowledgeFolder } from '../../knowledge/folder.ts';
import { findTaskPlaces } from '../../knowledge/tasks/list.ts';
import { freeName } from '../../knowledge/tasks/names.ts';
import type { RunTaskRow } from '../../store/run-tasks.ts';
import { listSteps } from '../../store/steps.ts';
import type { ResultOf } from '../actions.ts';
import type { Step } from '../step.ts';

/**
 * The base may hold tasks that the checkout does not, and once the run has been merged it holds the run's own.
 * `archived` is the task's folder where the base has it in the archive.
 */
export async function placeTask(row: RunTaskRow, edit: FolderEdit): Promise<{ name: string; archived: string | null }> {
  const paths = [...edit.entries.keys()];
  const twin = paths.find((path) => path.endsWith(`/${row.name}/task.json`));
  const isOwn = row.adopted || (twin !== undefined && (await edit.read(twin))?.includes(JSON.stringify(row.run)));
  if (isOwn) return { name: row.name, archived: twin?.includes('/tasks/archive/') ? posix.dirname(twin) : null };
  const taken = paths.map((path) => posix.basename(posix.dirname(path)));
  return { name: freeName(row.name, new Set(taken)), archived: null };
}

/**
 * Puts a task's own files at `to`. The checkout's copy of one is taken only if it has changed since the checkout and
 * the run's base parted, so that it never replaces a later one, and only if the run's work has not changed it too.
 */
export async function carryOver(step: Step, edit: FolderEdit, from: string, to: string): Promise<string[]> {
  const { project, run } = step;
  const { root } = project.paths;
  const fork = (await mergeBase(root, 'HEAD', run.base)) ?? run.base;
  const [onDisk, atFork, atBase, atHead] = await Promise.all([
    storeCheckoutFiles(root, from),
    FolderEdit.open(root, fork, from),
    FolderEdit.open(root, run.base, from),
    FolderEdit.open(root, 'HEAD', from),
  ]);
  const differs = (path: string, { object }: Entry, other: FolderEdit): boolean =>
    object !== other.entries.get(path)?.object;
  const files = new Map([...edit.entries].filter(([path]) => path.startsWith(`${from}/`)));
  for (const path of files.keys()) edit.set(path, null);
  const clashes: string[] = [];
  for (const [path, entry] of onDisk) {
    if (!differs(path, entry, atFork) || !differs(path, entry, edit)) continue;
    const own = files.get(path);
    if (own && differs(path, own, atBase)) clashes.push(path);
    else files.set(path, entry);
  }
  const kept = files.size > 0 ? files : await filesOfLastFinish(step, from);
  for (const [path, entry] of kept) edit.set(to + path.slice(from.length), entry);

  if (clashes.length > 0) {
    return [`You and the run both changed ${someOf(clashes)}. The branch has the run’s, so carry your edit over.`];
  }
  const isUncommitted = onDisk.entries().some(([path, entry]) => differs(path, entry, atHead));
  const note = `${from} is uncommitted in your checkout, and the branch now has it. Set that copy aside before you merge.`;
  return isUncommitted ? [note] : [];
}

/** Plain files only: a link could bring in a file from anywhere. */
async function storeCheckoutFiles(root: string, folder: string): Promise<Map<string, Entry>> {
  if (!findTaskPlaces(knowledgeFolder(root)).some(({ path }) => path === folder)) return new Map();
  const entries = await readdir(join(root, folder), { withFileTypes: true, recursive: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)))
    .filter((path) => !/\/\.git(\/|$)/i.test(path));
  const ignored = await findIgnored(root, paths);
  return storeFiles(
    root,
    paths.filter((path) => !ignored.has(path)),
  );
}

/** Once the user has set an uncommitted task aside, the run's last Finish has its only copy. */
async function filesOfLastFinish({ project, run }: Step, from: string): Promise<Map<string, Entry>> {
  const { root } = project.paths;
  const finishes = listSteps(project.store, run.id).flatMap(({ type, outcome }) =>
    type === 'commitTask' && outcome?.ok ? [outcome.result as ResultOf<'commitTask'>] : [],
  );
  const { commit, path } = finishes.at(-1) ?? {};
  if (!commit || !path || !(await resolveCommit(root, commit))) return new Map();
  const { entries } = await FolderEdit.open(root, commit, path);
  return new Map(entries.entries().map(([file, entry]) => [from + file.slice(path.length), entry]));
}
