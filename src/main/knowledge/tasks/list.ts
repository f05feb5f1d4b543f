// The tasks in the checkout, whoever made them.
import { type Dirent, readdirSync } from 'node:fs';
import { extname } from 'node:path';
import { errorMessage, UserError } from '#shared/errors';
import type { FileProblem } from '#shared/knowledge';
import { type KnowledgeFolder, readInside, resolveInside } from '../folder.ts';
import { checkManifest } from '../manifest.ts';
import { parseTaskJson, type TaskJson } from './task-json.ts';

export const MANIFESTS = ['implement.jsonl', 'check.jsonl'] as const;

export interface TaskPlace {
  name: string;
  path: string;
  isArchived: boolean;
}

export interface StoredTask extends TaskPlace {
  /** Null when its `task.json` cannot be read. */
  json: TaskJson | null;
}

/** Empty for a folder that is missing, or lies outside the repository. */
export function listFolder(root: string, path: string): Dirent[] {
  try {
    return readdirSync(resolveInside(root, path), { withFileTypes: true });
  } catch {
    return [];
  }
}

/** A link named like a task's file must not carry an ignored file, such as `.env`, to a model. */
export function readTaskFile(root: string, file: string): string | null {
  if (extname(resolveInside(root, file)) === extname(file)) return readInside(root, file);
  throw new UserError('bad_input', `${file} is a link to another kind of file. Remove it.`);
}

/** The archived ones come last. */
export function findTaskPlaces({ root, name: folder }: KnowledgeFolder): TaskPlace[] {
  const foldersIn = (path: string): TaskPlace[] =>
    listFolder(root, path)
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'))
      .map(({ name }) => ({ name, path: `${path}/${name}`, isArchived: path !== `${folder}/tasks` }));
  const active = foldersIn(`${folder}/tasks`).filter(({ name }) => name !== 'archive');
  return [...active, ...foldersIn(`${folder}/tasks/archive`).flatMap(({ path }) => foldersIn(path))];
}

export function readTasks(folder: KnowledgeFolder): { tasks: StoredTask[]; problems: FileProblem[] } {
  const { root } = folder;
  const problems: FileProblem[] = [];
  const read = (file: string, whenMissing?: string): string | null => {
    try {
      const text = readTaskFile(root, file);
      if (text === null && whenMissing) problems.push({ file, line: null, message: whenMissing });
      return text;
    } catch (error) {
      problems.push({ file, line: null, message: errorMessage(error) });
      return null;
    }
  };

  const tasks = new Map<string, StoredTask>();
  for (const place of findTaskPlaces(folder)) {
    const file = `${place.path}/task.json`;
    const source = read(file, 'It is missing. Restore it, or remove its folder.');
    const parsed = source === null ? null : parseTaskJson(source, file);
    problems.push(...(parsed?.problems ?? []));
    // An archived task's manifests name files as they were then.
    for (const name of place.isArchived ? [] : MANIFESTS) {
      const manifest = `${place.path}/${name}`;
      problems.push(...checkManifest(root, read(manifest) ?? '', manifest).problems);
    }
    const twin = tasks.get(place.name);
    if (twin && !twin.isArchived) {
      problems.push({ file: twin.path, line: null, message: `It is archived in ${place.path}. Remove this copy.` });
    }
    tasks.set(place.name, { ...place, json: parsed?.task ?? null });
  }
  return { tasks: [...tasks.values()], problems };
}
