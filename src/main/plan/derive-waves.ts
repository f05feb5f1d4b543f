import type { Task } from '#shared/plan';
import { overlaps, type ScopeShape, shapeOf } from './scope.ts';

/**
 * Each task goes to the earliest Wave that is after its dependencies and has no task with an overlapping scope.
 * The tasks must have no cycle. A dependency that is not among them counts as done.
 */
export function deriveWaves(tasks: readonly Task[]): Task[][] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const waves: { task: Task; shape: ScopeShape }[][] = [];
  const placed = new Map<string, number>();

  const place = (id: string): number => {
    const task = byId.get(id);
    const known = placed.get(id);
    if (!task || known !== undefined) return known ?? -1;
    const shape = shapeOf(task.scope);
    let index = Math.max(-1, ...task.after.map(place)) + 1;
    while (waves[index]?.some((other) => overlaps(shape, other.shape))) index++;
    (waves[index] ??= []).push({ task, shape });
    placed.set(id, index);
    return index;
  };

  for (const { id } of tasks) place(id);
  return waves.map((wave) => wave.map(({ task }) => task));
}
