// A run's task, as its agents are told of it. Hooks call this, so it starts no process and replays nothing.
import { errorMessage } from '#shared/errors';
import type { FileProblem } from '#shared/knowledge';
import { knowledgeFolder } from '../knowledge/folder.ts';
import { readTaskFile } from '../knowledge/tasks/list.ts';
import { activePath, slugOf } from '../knowledge/tasks/names.ts';
import { parseTaskJson } from '../knowledge/tasks/task-json.ts';
import type { Project } from '../lanes/lane.ts';
import { findRunTask } from '../store/run-tasks.ts';

/** The statuses that a run sets. Any other is the user's own, and stands until the task is completed. */
const STOCK_STATUSES: string[] = ['planning', 'in_progress', 'completed'];

export interface TaskContext {
  id: string;
  /** Its folder, from the repository's root. That of a task which the run made is not on disk. */
  path: string;
  /** `task_error` when its `task.json` cannot be read. */
  status: string;
  title: string;
  prd: string;
  /** The text of `implement.jsonl` and `check.jsonl`: the task's own lines, then those that the lead added. */
  implement: string;
  check: string;
  /** The lead's research notes. */
  research: string;
  problems: FileProblem[];
}

export function isCustomStatus(status: string | null | undefined): status is string {
  return Boolean(status) && !STOCK_STATUSES.includes(status ?? '');
}

/** Null for a run with no task. A task that was there before the run is read from the checkout, as it is now. */
export function taskContext(
  { store, paths: { root } }: Pick<Project, 'store' | 'paths'>,
  run: string,
): TaskContext | null {
  const row = findRunTask(store, run);
  if (!row) return null;
  const path = activePath(knowledgeFolder(root).name, row.name);
  const problems: FileProblem[] = [];
  const read = (name: string): string | null => {
    try {
      return row.adopted ? readTaskFile(root, `${path}/${name}`) : null;
    } catch (error) {
      problems.push({ file: `${path}/${name}`, line: null, message: errorMessage(error) });
      return null;
    }
  };

  const source = read('task.json');
  const { task, problems: wrong } = parseTaskJson(source ?? '{}', `${path}/task.json`);
  const isReadable = task !== null && problems.length === 0;
  const status = row.status !== 'completed' && isCustomStatus(task?.status) ? task.status : row.status;
  problems.push(...wrong);
  return {
    id: task?.id || slugOf(row.name),
    path,
    status: isReadable ? status : 'task_error',
    title: task?.title || row.title,
    prd: read('prd.md') ?? row.prd,
    implement: [read('implement.jsonl')?.trimEnd(), row.implementRows].filter(Boolean).join('\n'),
    check: [read('check.jsonl')?.trimEnd(), row.checkRows].filter(Boolean).join('\n'),
    research: row.research,
    problems,
  };
}
