// Commits a run's task folder: in the archive once it is completed, and among the open tasks until then.
import { posix } from 'node:path';
import { describeProblem } from '#shared/knowledge';
import { someOf } from '#shared/text';
import { findIgnored, FolderEdit } from '../../git/folder-edit.ts';
import { listBranches } from '../../git/refs.ts';
import { cleanText, inStyleOf } from '../../knowledge/folder.ts';
import { libraryOf } from '../../knowledge/library.ts';
import { formatManifest, parseManifest } from '../../knowledge/manifest.ts';
import { activePath, archivePath, localDate, slugOf } from '../../knowledge/tasks/names.ts';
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
import { carryOver, placeTask } from './task-files.ts';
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
  const { onto, folder } = request;
  const { config, problems } = await libraryOf(step.project).snapshot();
  const edit = await FolderEdit.open(paths.root, onto, `${folder}/tasks`);
  const stored = requireRunTask(step);
  const { name, archived } = await placeTask(stored, edit);
  const row = { ...stored, name };
  // A task never leaves the archive.
  const isCompleted = request.isCompleted || archived !== null;
  const date = localDate(Date.now());
  const path = archived ?? (isCompleted ? archivePath(folder, name, date) : activePath(folder, name));
  const hooks = Object.keys(config.hooks).filter((hook) => config.hooks[hook]?.length);
  const notes = [
    ...problems.slice(0, MAX_PROBLEMS).map(describeProblem),
    ...(hooks.length > 0 ? [`Espalier does not run the hooks in ${folder}/config.yaml: ${someOf(hooks)}.`] : []),
  ];

  const result: TaskCommit = { commit: onto, path: null, package: null, notes };
  if (!config.session_auto_commit) notes.push('The task was not committed, because session_auto_commit is false.');
  else if ((await findIgnored(paths.root, [`${path}/task.json`])).size > 0) {
    notes.push(`The task was not committed, because git does not track ${posix.dirname(path)}/.`);
  } else {
    const open = activePath(folder, name);
    const isCarried = !archived && (row.adopted || edit.entries.has(`${open}/task.json`));
    if (isCarried) notes.push(...(await carryOver(step, edit, open, path)));
    const mask = await projectMask(paths.root, step.run.settings.copy);
    const writing = { row, request: { ...request, isCompleted }, date, mask };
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
    completedAt: isCompleted ? date : task.status === 'completed' ? null : undefined,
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
