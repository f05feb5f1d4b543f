// The checkout's tasks and the runs' own, as one list.
import { UserError } from '#shared/errors';
import type { ListedTask, TaskList } from '#shared/tasks';
import { someOf } from '#shared/text';
import { knowledgeFolder, type KnowledgeFolder } from '../../knowledge/folder.ts';
import { readTasks, type StoredTask } from '../../knowledge/tasks/list.ts';
import { slugOf } from '../../knowledge/tasks/names.ts';
import type { Project } from '../../lanes/lane.ts';
import { listRunTasks, type RunTaskListing } from '../../store/run-tasks.ts';
import { listRuns, type RunListing } from '../../store/runs.ts';
import { isCustomStatus } from '../task-context.ts';

type Source = Pick<Project, 'paths' | 'store'>;

export function requireKnowledge({ paths }: Source): KnowledgeFolder {
  const folder = knowledgeFolder(paths.root);
  if (folder.isOn) return folder;
  throw new UserError('not_found', 'This project has no memory yet. Run `espalier init`.');
}

export function listTasks(project: Source): TaskList {
  const { tasks: stored, problems } = readTasks(requireKnowledge(project));
  const tasks = new Map(stored.map((task) => [task.name, fromCheckout(task)]));
  const runs = new Map(listRuns(project.store).map((run) => [run.id, run]));
  const own = listRunTasks(project.store).filter(({ run }) => runs.get(run)?.discardedAt === null);
  for (const row of new Map(own.map((each) => [each.name, each])).values()) {
    const run = runs.get(row.run);
    if (run) tasks.set(row.name, withRun(tasks.get(row.name), row, run));
  }
  linkFamilies(tasks);
  return { tasks: inOrder(tasks), problems };
}

/** By its folder's name or path, or by that name without the date. An open task comes before a completed one. */
export function findTask(project: Source, typed: string): ListedTask {
  const { tasks } = listTasks(project);
  const wanted = typed
    .replace(/\/(task\.json)?$/, '')
    .split('/')
    .at(-1);
  const named = tasks.filter(({ name }) => slugOf(name) === wanted);
  const open = named.filter(({ status }) => status !== 'completed');
  const exact = tasks.filter(({ name }) => name === wanted);
  const [found, ...others] = [exact, open, named].find(({ length }) => length > 0) ?? [];
  if (!found) throw new UserError('not_found', `There is no task "${typed}". \`espalier tasks\` lists them.`);
  if (others.length === 0) return found;
  const names = someOf([found, ...others].map(({ name }) => name));
  throw new UserError('bad_input', `Several tasks are called ${wanted}. Name one of ${names}.`);
}

function fromCheckout({ name, path, isArchived, json }: StoredTask): ListedTask {
  const status = json ? json.status || (isArchived ? 'completed' : 'planning') : 'task_error';
  const isOpen = json !== null && !isArchived && status !== 'completed';
  return {
    name,
    path,
    title: json?.title?.trim() || slugOf(name),
    status,
    isArchived,
    priority: json?.priority ?? null,
    assignee: json?.assignee ?? null,
    parent: json?.parent ?? null,
    children: json?.children ?? [],
    childrenDone: 0,
    branch: json?.branch ?? null,
    pullUrl: json?.pr_url ?? null,
    run: null,
    next: isOpen ? (status === 'planning' ? 'start' : 'continue') : null,
  };
}

/** The run knows better than the checkout, until the task is completed there. */
function withRun(stored: ListedTask | undefined, row: RunTaskListing, run: RunListing): ListedTask {
  const json = { title: row.title, parent: row.parent };
  const task = stored ?? { ...fromCheckout({ name: row.name, path: '', isArchived: false, json }), path: null };
  const linked = { ...task, run: run.id, pullUrl: row.pullUrl ?? task.pullUrl };
  if (task.next === null) return linked;
  const isCompleted = row.status === 'completed';
  return {
    ...linked,
    status: !isCompleted && isCustomStatus(task.status) ? task.status : row.status,
    branch: run.branchTip === null ? task.branch : run.branch,
    next: isCompleted && run.status === 'done' ? null : 'continue',
  };
}

/** Either side may hold the link, since a run cannot write to a parent that is uncommitted. */
function linkFamilies(tasks: Map<string, ListedTask>): void {
  for (const task of tasks.values()) {
    for (const child of task.children.flatMap((name) => tasks.get(name) ?? [])) {
      if (!task.isArchived) child.parent ??= task.name;
    }
  }
  const byParent = Map.groupBy(tasks.values(), ({ parent }) => parent);
  for (const task of tasks.values()) {
    task.children = [...new Set([...task.children, ...(byParent.get(task.name) ?? []).map(({ name }) => name)])];
    task.childrenDone = task.children.filter((name) => isDone(tasks.get(name))).length;
  }
}

function isDone(task: ListedTask | undefined): boolean {
  return task?.isArchived === true || task?.status === 'completed';
}

function inOrder(tasks: Map<string, ListedTask>): TaskList['tasks'] {
  const sortKey = ({ isArchived, path, name }: ListedTask): string => (isArchived ? `0${path}` : `1${name}`);
  const sorted = [...tasks.values()].toSorted((one, other) => (sortKey(one) < sortKey(other) ? 1 : -1));
  const byParent = Map.groupBy(sorted, ({ parent }) => parent);
  const placed = new Map<string, TaskList['tasks'][number]>();
  const isRoot = ({ parent, isArchived }: ListedTask): boolean => {
    const above = tasks.get(parent ?? '');
    return !above || (above.isArchived && !isArchived);
  };
  // The second round places tasks that are one another's parents.
  for (const first of [...sorted.filter(isRoot), ...sorted]) {
    const waiting = [{ ...first, depth: 0 }];
    for (let task = waiting.pop(); task; task = waiting.pop()) {
      if (placed.has(task.name)) continue;
      placed.set(task.name, task);
      for (const child of byParent.get(task.name) ?? []) waiting.push({ ...child, depth: task.depth + 1 });
    }
  }
  return [...placed.values()];
}
