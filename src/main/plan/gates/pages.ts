// Which web surfaces a gate inspects.
import { hasHumanInterface, type Plan, type Surface, surfacesOf, type Task } from '#shared/plan';
import type { TaskProgress } from '#shared/progress';

export interface DueSurface {
  surface: Surface;
  tasks: Task[];
}

/** A surface that no task's criteria name may be changed by any task. */
export function webSurfacesOf(task: Task, plan: Plan): Surface[] {
  return tasksBySurface(plan).flatMap(({ surface, tasks }) => (tasks.some(({ id }) => id === task.id) ? surface : []));
}

/** Those that `judged` work on and that lack no other task, since a page need not exist before its last task. */
export function dueSurfaces(plan: Plan, states: TaskProgress[], judged: Task[]): DueSurface[] {
  const judgedIds = new Set(judged.map(({ id }) => id));
  const doneIds = new Set(states.filter(({ status }) => status === 'done').map(({ task }) => task.id));
  return tasksBySurface(plan).filter(
    ({ tasks }) =>
      tasks.some(({ id }) => judgedIds.has(id)) && tasks.every(({ id }) => judgedIds.has(id) || doneIds.has(id)),
  );
}

const known: WeakMap<Plan, DueSurface[]> = new WeakMap();

function tasksBySurface(plan: Plan): DueSurface[] {
  const web = plan.surfaces?.filter((surface) => hasHumanInterface(surface) && surface.routes?.length) ?? [];
  if (web.length === 0) return [];
  const found = known.get(plan) ?? assign(web, plan);
  known.set(plan, found);
  return found;
}

function assign(web: Surface[], plan: Plan): DueSurface[] {
  const pairs = plan.tasks.flatMap((task) => surfacesOf(task, plan).map((surface) => ({ surface, task })));
  const bySurface = Map.groupBy(pairs, ({ surface }) => surface);
  return web.map((surface) => ({ surface, tasks: bySurface.get(surface)?.map(({ task }) => task) ?? plan.tasks }));
}
