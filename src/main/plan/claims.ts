// What a task needs to itself while it runs: its files, the lockfiles that they rewrite, and its resources.
import { impliedLockfiles, lockfilesNamedBy } from '#shared/lockfiles';
import type { Task } from '#shared/plan';
import { scopeProblem, type ScopeShape, shapeOf } from '../runs/scope.ts';

/** Files and resources have a root each, so that no scope, not even `**`, holds a resource. */
export function claimsOf(task: Task): ScopeShape {
  const { scope, resources = [] } = task;
  const lockfiles = [...impliedLockfiles(task).flatMap(({ paths }) => paths), ...resources.flatMap(lockfilesNamedBy)];
  return [
    ...shapeOf([...scope, ...new Set(lockfiles)]).map((glob) => ['files', ...glob]),
    ...shapeOf(resources.map(asFolder)).map((glob) => ['resources', ...glob]),
  ];
}

/** Why a name cannot be a resource, to follow it in a sentence. */
export function resourceProblem(resource: string): string | null {
  if (scopeProblem(`resources/${asFolder(resource)}`) === null && !resource.startsWith('!')) return null;
  return 'is not one plain name or glob; write a list, such as [db:schema, "generated:*"]';
}

/** `db` holds `db:schema` as a folder holds its files. */
function asFolder(resource: string): string {
  const parts = resource.split(/[:/\\]/).map((part) => part.trim());
  return `./${parts.filter(Boolean).join('/')}/`;
}
