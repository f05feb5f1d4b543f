// `task.json`, in Trellis's format.
import { z } from 'zod';
import { UserError } from '#shared/errors';
import type { FileProblem } from '#shared/knowledge';
import { cleanText, inStyleOf } from '../folder.ts';
import { lineOfKey, lineOfSyntaxError, setJsonValue } from './json-text.ts';

const text = z.string('must be text, or null').nullish();
const names = z.array(z.string('must be a list of texts'), 'must be a list of texts').nullish();

/** The keys that are read. The others are kept as they are. */
const taskSchema = z.object({
  id: text,
  title: text,
  description: text,
  status: text,
  package: text,
  priority: text,
  assignee: text,
  branch: text,
  base_branch: text,
  pr_url: text,
  children: names,
  parent: text,
  relatedFiles: names,
});

export type TaskJson = z.output<typeof taskSchema>;

/** A key of the wrong type is reported and left out. `task` is null when nothing can be read. */
export function parseTaskJson(raw: string, file: string): { task: TaskJson | null; problems: FileProblem[] } {
  const source = cleanText(raw);
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch {
    const message = 'It stops being JSON here. Look for a missing or extra comma, quote or bracket.';
    return { task: null, problems: [{ file, line: lineOfSyntaxError(source), message }] };
  }
  if (!(value instanceof Object) || Array.isArray(value)) {
    return { task: null, problems: [{ file, line: 1, message: 'It must be one JSON object, in { }.' }] };
  }
  const wrong = new Map(taskSchema.safeParse(value).error?.issues.map(({ path, message }) => [path[0], message]));
  return {
    task: taskSchema.parse(Object.fromEntries(Object.entries(value).filter(([key]) => !wrong.has(key)))),
    problems: [...wrong].map(([key, message]) => ({
      file,
      line: lineOfKey(source, String(key)),
      message: `"${String(key)}" ${message}.`,
    })),
  };
}

export function requireTaskJson(raw: string, file: string): TaskJson {
  const { task, problems } = parseTaskJson(raw, file);
  if (task) return task;
  throw new UserError('bad_input', `${file}, line ${problems[0]?.line}: ${problems[0]?.message}`);
}

/** Changes these keys and no other byte. A dot in a key leads into an object, and an undefined value changes nothing. */
export function changeTaskJson(raw: string, changes: Record<string, unknown>): string {
  const before = cleanText(raw);
  const after = Object.entries(changes).reduce(
    (source, [key, value]) => (value === undefined ? source : setJsonValue(source, key.split('.'), value)),
    before,
  );
  return after === before ? raw : inStyleOf(raw, after);
}

interface NewTask {
  id: string;
  title: string;
  description: string;
  developer: string;
  date: string;
  parent: string | null;
  relatedFiles: string[];
}

export function newTaskJson({ id, title, description, developer, date, parent, relatedFiles }: NewTask): string {
  const task = {
    id,
    name: id,
    title,
    description,
    status: 'planning',
    dev_type: null,
    scope: null,
    package: null,
    priority: 'P2',
    creator: developer,
    assignee: developer,
    createdAt: date,
    completedAt: null,
    branch: null,
    base_branch: null,
    worktree_path: null,
    commit: null,
    pr_url: null,
    subtasks: [],
    children: [],
    parent,
    relatedFiles,
    notes: '',
    meta: {},
  };
  return `${JSON.stringify(task, null, 2)}\n`;
}
