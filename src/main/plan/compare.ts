import { isDeepStrictEqual } from 'node:util';
import type { Plan } from '#shared/plan';
import { headline } from '#shared/text';

const TASK_FIELDS = ['goal', 'scope', 'verify', 'after', 'criteria', 'risk', 'resources', 'data_access'] as const;

/** What a revision changed, a sentence each. */
export function comparePlans(before: Plan, after: Plan): string[] {
  return [
    ...(before.title === after.title ? [] : [`Renamed the plan to "${after.title}"`]),
    ...(Boolean(before.refactor) === Boolean(after.refactor)
      ? []
      : [`It is ${after.refactor ? 'now' : 'no longer'} a refactoring`]),
    ...compareItems('task', before.tasks, after.tasks, TASK_FIELDS),
    ...compareItems('criterion', before.criteria, after.criteria, ['text', 'risk']),
  ];
}

function compareItems<Field extends string, Item extends { id: string } & Partial<Record<Field, string | string[]>>>(
  noun: string,
  before: Item[],
  after: Item[],
  fields: readonly Field[],
): string[] {
  const earlier = new Map(before.map((item) => [item.id, item]));
  const remaining = new Set(after.map(({ id }) => id));
  const changes = after.flatMap((item) => {
    const original = earlier.get(item.id);
    if (!original) return [`Added ${noun} ${item.id}`];
    return fields
      .filter((field) => !isDeepStrictEqual(original[field], item[field]))
      .map((field) => `Changed ${field} of ${noun} ${item.id} from ${show(original[field])} to ${show(item[field])}`);
  });
  return [...changes, ...before.filter(({ id }) => !remaining.has(id)).map(({ id }) => `Removed ${noun} ${id}`)];
}

function show(value: string | string[] | undefined): string {
  return `"${headline([value ?? []].flat().join(', '), 100)}"`;
}
