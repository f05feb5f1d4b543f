// A plan as its form holds it. Tasks and criteria refer to one another by key, so that renaming one breaks nothing.
import { create } from 'zustand';
import type { Criterion, Plan, Task } from '#shared/plan';
import { linesOf } from '../../ui/form.tsx';

export type TaskDraft = Omit<Task, 'scope' | 'resources'> & { key: string; scope: string; resources: string };
export type CriterionDraft = Criterion & { key: string };

/** It carries whatever else the plan has, so that saving drops nothing that the form does not show. */
export interface PlanDraft extends Omit<Plan, 'tasks' | 'criteria'> {
  summary: string;
  tasks: TaskDraft[];
  criteria: CriterionDraft[];
}

/** By run and revision, so that closing the editor loses nothing. */
export const useDrafts = create<Record<string, PlanDraft | undefined>>(() => ({}));

export function toDraft({ summary = '', tasks, criteria, ...rest }: Plan): PlanDraft {
  return {
    ...rest,
    summary,
    tasks: tasks.map((task) => ({
      ...task,
      key: task.id,
      scope: task.scope.join('\n'),
      resources: task.resources?.join('\n') ?? '',
    })),
    criteria: criteria.map((criterion) => ({ ...criterion, key: criterion.id })),
  };
}

export function toPlan({ summary, tasks, criteria, ...rest }: PlanDraft): Plan {
  const taskIds = new Map(tasks.map(({ key, id }) => [key, id]));
  const criterionIds = new Map(criteria.map(({ key, id }) => [key, id]));
  return {
    ...rest,
    summary: summary || undefined,
    criteria: criteria.map(({ key: _key, ...criterion }) => ({
      ...criterion,
      after: criterion.after?.map((key) => criterionIds.get(key) ?? key),
    })),
    tasks: tasks.map(({ key: _key, ...task }) => ({
      ...task,
      scope: linesOf(task.scope),
      resources: task.resources.trim() ? linesOf(task.resources) : undefined,
      data_access: task.data_access?.trim() || undefined,
      after: task.after.flatMap((key) => taskIds.get(key) ?? []),
      criteria: task.criteria.flatMap((key) => criterionIds.get(key) ?? []),
    })),
  };
}

export function withoutCriterion(draft: PlanDraft, removed: string): PlanDraft {
  const criteria = draft.criteria
    .filter(({ key }) => key !== removed)
    .map((criterion) => ({ ...criterion, after: criterion.after?.filter((key) => key !== removed) }));
  return { ...draft, criteria };
}

export function blankTask({ tasks }: PlanDraft): TaskDraft {
  const id = unusedId('task', tasks);
  return { key: crypto.randomUUID(), id, goal: '', scope: '', resources: '', verify: '', after: [], criteria: [] };
}

export function blankCriterion({ criteria }: PlanDraft): CriterionDraft {
  return { key: crypto.randomUUID(), id: unusedId('AC', criteria), text: '', risk: 'standard' };
}

function unusedId(prefix: string, items: { id: string }[]): string {
  const taken = new Set(items.map(({ id }) => id));
  let number = items.length + 1;
  while (taken.has(`${prefix}-${number}`)) number++;
  return `${prefix}-${number}`;
}
