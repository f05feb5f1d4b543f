import type { Task } from '#shared/plan';
import { claimsOf } from './claims.ts';
import { ScopeIndex } from './scope-index.ts';

/**
 * Each task goes to the earliest Wave that is after its dependencies and has no task that shares a file or a resource.
 * The tasks must have no cycle. A dependency that is not among them counts as done.
 */
export function deriveWaves(tasks: readonly Task[]): Task[][] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const waves: Task[][] = [];
  const scopes = new ScopeIndex();
  const placed = new Map<string, number>();

  const place = (id: string): number => {
    const task = byId.get(id);
    const known = placed.get(id);
    if (!task || known !== undefined) return known ?? -1;
    const shape = claimsOf(task);
    const earliest = task.after.reduce((latest, other) => Math.max(latest, place(other) + 1), 0);
    const index = scopes.firstFreeWave(shape, earliest);
    scopes.add(shape, index);
    (waves[index] ??= []).push(task);
    placed.set(id, index);
    return index;
  };

  for (const { id } of tasks) place(id);
  return waves;
}
