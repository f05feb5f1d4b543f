import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { type Plan, planSchema, type Task } from '#shared/plan';
import { judgeCommand } from '../guard/policy/judge.ts';
import { type Checked, checkShape } from '../support/typed-file.ts';
import { scopeProblem } from '../runs/scope.ts';
import { resourceProblem } from './claims.ts';

const taskIdsSchema = z.object({ tasks: z.array(z.object({ id: z.string() }).catch({ id: '' })) }).catch({ tasks: [] });

/**
 * Checks a plan, with errors that name the task. `kept` are the tasks that an earlier revision finished:
 * the plan may repeat them unchanged or leave them out, and the result holds them either way.
 */
export function validatePlan(
  raw: unknown,
  kept: Pick<Plan, 'tasks' | 'criteria'> = { tasks: [], criteria: [] },
): Checked<Plan> {
  const { tasks } = taskIdsSchema.parse(raw);
  const shaped = checkShape(planSchema, raw, (path) => placeIn(tasks, path));
  if (!shaped.ok) return shaped;

  const written = shaped.value;
  const keptIds = new Set(kept.tasks.map(({ id }) => id));
  const plan: Plan = {
    ...written,
    criteria: [
      ...kept.criteria.filter(({ id }) => !written.criteria.some((own) => own.id === id)),
      ...written.criteria,
    ],
    tasks: [...kept.tasks, ...written.tasks.filter(({ id }) => !keptIds.has(id))],
  };
  const ids = new Set(plan.tasks.map(({ id }) => id));
  const criteria = new Set(plan.criteria.map(({ id }) => id));
  const problems = [
    ...written.tasks.flatMap((task) => changedAfterPassing(task, kept.tasks)),
    ...repeated(plan.tasks).map((id) => `Task "${id}" is there twice. Give each task its own id.`),
    ...repeated(plan.criteria).map((id) => `Criterion "${id}" is there twice. Give each criterion its own id.`),
    ...plan.tasks.flatMap((task) => taskProblems(task, ids, criteria)),
    ...cycleProblems(plan.tasks),
  ];
  return problems.length > 0 ? { ok: false, problems } : { ok: true, value: plan };
}

function placeIn(tasks: { id: string }[], path: PropertyKey[]): string {
  const [section, index, ...rest] = path;
  if (section !== 'tasks' || typeof index !== 'number')
    return path.length > 0 ? `The plan's \`${path.join('.')}\`` : 'The plan';
  const id = tasks[index]?.id;
  const task = id ? `Task "${id}"` : `Task number ${index + 1}`;
  return rest.length > 0 ? `${task}: \`${String(rest[0])}\`` : task;
}

function changedAfterPassing(task: Task, kept: Task[]): string[] {
  const original = kept.find(({ id }) => id === task.id);
  const essence = ({ goal, scope, verify }: Task): unknown => ({ goal, scope, verify });
  if (!original || isDeepStrictEqual(essence(original), essence(task))) return [];
  return [
    `Task "${task.id}" has already passed, so it cannot change. Add a task with a new id, or rewind to before its Wave.`,
  ];
}

/** Ignoring case, as the folders that are named after them may. */
function repeated(items: { id: string }[]): string[] {
  const groups = Map.groupBy(items, ({ id }) => id.toLowerCase());
  return [...groups.values()].flatMap(([, second]) => second?.id ?? []);
}

function taskProblems(task: Task, ids: Set<string>, criteria: Set<string>): string[] {
  const ruling = judgeCommand(task.verify);
  return [
    ...(ruling.decision === 'deny'
      ? [`Task "${task.id}": its verify command is denied; give one that only tests. ${ruling.reason}`]
      : []),
    ...task.after
      .filter((id) => !ids.has(id))
      .map((id) => `Task "${task.id}" comes after "${id}", which is not a task of this plan. Correct or remove it.`),
    ...task.criteria
      .filter((id) => !criteria.has(id))
      .map(
        (id) => `Task "${task.id}" names the criterion "${id}", which the plan does not have. Add it, or correct it.`,
      ),
    ...task.scope.flatMap((entry) => {
      const problem = scopeProblem(entry);
      return problem ? [`Task "${task.id}": the scope "${entry}" ${problem}.`] : [];
    }),
    ...(task.resources ?? []).flatMap((name) => {
      const problem = resourceProblem(name);
      return problem ? [`Task "${task.id}": the resource "${name}" ${problem}.`] : [];
    }),
  ];
}

function cycleProblems(tasks: Task[]): string[] {
  const dependencies = new Map(tasks.map(({ id, after }) => [id, after]));
  const finished = new Set<string>();
  const trail: string[] = [];

  const findCycle = (id: string): string[] | null => {
    if (finished.has(id)) return null;
    if (trail.includes(id)) return [...trail.slice(trail.indexOf(id)), id];
    trail.push(id);
    for (const dependency of dependencies.get(id) ?? []) {
      const cycle = findCycle(dependency);
      if (cycle) return cycle;
    }
    finished.add(id);
    trail.pop();
    return null;
  };

  for (const { id } of tasks) {
    const cycle = findCycle(id);
    if (cycle) return [`Task "${cycle[0]}" is in a dependency cycle: ${cycle.join(' → ')}. Remove one \`after\`.`];
  }
  return [];
}
