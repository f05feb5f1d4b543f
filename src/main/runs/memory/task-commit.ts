// Commits a run's task folder: in the archive once it is completed, and among the open tasks until then.
import { readdir } from 'node:fs/promises';
import { join, posix, relative } from 'node:path';
import { describeProblem } from '#shared/knowledge';
import { someOf } from '#shared/text';
import { type Entry, findIgnored, FolderEdit, storeFiles } from '../../git/folder-edit.ts';
import { mergeBase } from '../../git/merge-base.ts';
import { listBranches } from '../../git/refs.ts';
import { cleanText, inStyleOf, knowledgeFolder } from '../../knowledge/folder.ts';
import { libraryOf } from '../../knowledge/library.ts';
import { formatManifest, parseManifest } from '../../knowledge/manifest.ts';
import { findTaskPlaces } from '../../knowledge/tasks/list.ts';
import { activePath, archivePath, freeName, localDate, slugOf } from '../../knowledge/tasks/names.ts';
import { withRegion } from '../../knowledge/tasks/regions.ts';
import {
  changeTaskJson,
  newTaskJson,
  parseTaskJson,
  requireTaskJson,
  type TaskJson,
} from '../../knowledge/tasks/task-json.ts';
import { type RunTaskRow, updateRunTask } from '../../store/run-tasks.ts';
import { commitMessage } from '../commit-message.ts';
import { type Mask, projectMask } from '../report/secrets.ts';
import type { Step } from '../step.ts';
import { isCustomStatus } from '../task-context.ts';
import type { Added } from './actions.ts';
import { describeRootCauses } from './lessons.ts';
import { requireRunTask } from './task-state.ts';

const MAX_PROBLEMS = 3;

export interface TaskRequest {
  /** The run's work, with nothing of the memory on top. */
  onto: string;
  folder: string;
  developer: string;
  isCompleted: boolean;
  summary: string;
  /** The plan's lines, with their checkboxes. */
  checklist: string[];
  scope: string[];
}

export interface TaskCommit extends Added {
  /** Its folder on the branch. Null when it is kept out of git. */
  path: string | null;
  package: string | null;
}

export interface PullUrlRequest {
  onto: string;
  path: string;
  url: string;
}

export async function commitTask(step: Step, request: TaskRequest): Promise<TaskCommit> {
  const { store, paths } = step.project;
  const { onto, folder, isCompleted } = request;
  const { config, problems } = await libraryOf(step.project).snapshot();
  const edit = await FolderEdit.open(paths.root, onto, `${folder}/tasks`);
  const row = withFreeName(requireRunTask(step), edit);
  const date = localDate(Date.now());
  const path = isCompleted ? archivePath(folder, row.name, date) : activePath(folder, row.name);
  const hooks = Object.keys(config.hooks).filter((name) => config.hooks[name]?.length);
  const notes = [
    ...problems.slice(0, MAX_PROBLEMS).map(describeProblem),
    ...(hooks.length > 0 ? [`Espalier does not run the hooks in ${folder}/config.yaml: ${someOf(hooks)}.`] : []),
  ];

  const result: TaskCommit = { commit: onto, path: null, package: null, notes };
  if (!config.session_auto_commit) notes.push('The task was not committed, because session_auto_commit is false.');
  else if ((await findIgnored(paths.root, [`${path}/task.json`])).size > 0) {
    notes.push(`The task was not committed, because git does not track ${posix.dirname(path)}/.`);
  } else {
    if (row.adopted) notes.push(...(await carryOver(step, edit, activePath(folder, row.name), path)));
    const mask = await projectMask(paths.root, step.run.settings.copy);
    const writing = { row, request, date, mask };
    const task = await writeTaskJson(step, edit, path, writing);
    await writeDocuments(step, edit, path, writing);
    await linkRelatives(edit, folder, row, (isCompleted && task.children) || []);
    const subject = `chore(task): ${isCompleted ? 'archive' : 'record'} ${row.name}`;
    Object.assign(result, { commit: await commitEdit(step, edit, subject), path, package: task.package ?? null });
  }
  updateRunTask(store, row.run, { name: row.name, status: isCompleted ? 'completed' : 'in_progress' });
  return result;
}

export async function commitPullUrl(step: Step, { onto, path, url }: PullUrlRequest): Promise<Added> {
  const edit = await FolderEdit.open(step.project.paths.root, onto, path);
  const raw = await edit.read(`${path}/task.json`);
  if (raw !== null) edit.set(`${path}/task.json`, changeTaskJson(raw, { pr_url: url }));
  const subject = `chore(task): link ${posix.basename(path)} to its pull request`;
  return { commit: await commitEdit(step, edit, subject), notes: [] };
}

export async function commitEdit({ project, run }: Step, edit: FolderEdit, subject: string): Promise<string> {
  return edit.commit(commitMessage({ subject, run: run.id, agent: null }), await project.identity());
}

/** The base may hold tasks that the checkout does not. */
function withFreeName(row: RunTaskRow, edit: FolderEdit): RunTaskRow {
  const taken = edit.entries.keys().map((path) => posix.basename(posix.dirname(path)));
  return row.adopted ? row : { ...row, name: freeName(row.name, new Set(taken)) };
}

/**
 * Puts a task's own files at `to`. The checkout's copy of one is taken only if it has changed since the checkout and
 * the run's base parted, so that it never replaces a later one, and only if the run's work has not changed it too.
 */
async function carryOver({ project, run }: Step, edit: FolderEdit, from: string, to: string): Promise<string[]> {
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
  for (const [path, entry] of files) edit.set(to + path.slice(from.length), entry);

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

interface Writing {
  row: RunTaskRow;
  request: TaskRequest;
  date: string;
  /** For what agents wrote, which will be pushed. */
  mask: Mask;
}

async function writeTaskJson(step: Step, edit: FolderEdit, path: string, writing: Writing): Promise<TaskJson> {
  const { run, project } = step;
  const { row, request, date, mask } = writing;
  const { onto, folder, developer, isCompleted, summary, scope } = request;
  const raw =
    (await edit.read(`${path}/task.json`)) ??
    newTaskJson({
      id: slugOf(row.name),
      title: mask(row.title),
      description: mask(summary),
      developer,
      date: localDate(run.createdAt),
      parent: row.parent,
      relatedFiles: scope,
    });
  const task = requireTaskJson(raw, `${activePath(folder, row.name)}/task.json`);
  const isFromBranch = (await listBranches(project.paths.root)).includes(run.baseName);
  const hasWork = onto !== run.base;
  const changed = changeTaskJson(raw, {
    status: isCompleted ? 'completed' : isCustomStatus(task.status) ? undefined : 'in_progress',
    completedAt: isCompleted ? date : undefined,
    branch: hasWork || !task.branch ? run.branch : undefined,
    base_branch: isFromBranch && !task.base_branch ? run.baseName : undefined,
    commit: hasWork ? onto : undefined,
    'meta.espalier.run': run.id,
  });
  edit.set(`${path}/task.json`, changed);
  return task;
}

/** Adds to what the task has, and replaces nothing that a person wrote. */
async function writeDocuments(step: Step, edit: FolderEdit, path: string, writing: Writing): Promise<void> {
  const { row, request, mask } = writing;
  const change = async (name: string, rewrite: (text: string) => string): Promise<void> => {
    const raw = await edit.read(`${path}/${name}`);
    const [before, after] = [cleanText(raw ?? ''), rewrite(cleanText(raw ?? ''))];
    if (raw === null || after !== before) edit.set(`${path}/${name}`, inStyleOf(raw, after));
  };
  const addRegion = async (name: string, heading: string, lines: string[]): Promise<void> => {
    if (lines.length === 0) return;
    await change(name, (text) => withRegion(text, `espalier-${row.run}`, heading, mask(lines.join('\n')).split('\n')));
  };

  await change('prd.md', (text) => text || mask(row.prd));
  await change('implement.jsonl', (text) => addRows(text, mask(row.implementRows)));
  await change('check.jsonl', (text) => addRows(text, mask(row.checkRows)));
  await addRegion('implement.md', `## The plan of run ${row.run}`, request.checklist);
  await addRegion('research/notes.md', '## What the lead found', row.research ? [row.research] : []);
  await addRegion('research/root-causes.md', '## Failures that came back', describeRootCauses(step));
}

function addRows(manifest: string, rows: string): string {
  const named = new Set(parseManifest(manifest, '').entries.map(({ file }) => file));
  const added = formatManifest(parseManifest(rows, '').entries.filter(({ file }) => !named.has(file)));
  return manifest + (added && /[^\n]$/.test(manifest) ? '\n' : '') + added;
}

/** A parent lists its children for good. The open children of an archived one no longer point to it. */
async function linkRelatives(edit: FolderEdit, folder: string, row: RunTaskRow, orphans: string[]): Promise<void> {
  const change = async (name: string, changesFor: (task: TaskJson) => Record<string, unknown>): Promise<void> => {
    const file = `${activePath(folder, name)}/task.json`;
    const raw = await edit.read(file);
    const task = raw === null ? null : parseTaskJson(raw, file).task;
    if (raw !== null && task) edit.set(file, changeTaskJson(raw, changesFor(task)));
  };
  if (row.parent) await change(row.parent, ({ children }) => ({ children: [...new Set(children).add(row.name)] }));
  for (const name of orphans) await change(name, ({ parent }) => (parent === row.name ? { parent: null } : {}));
}
