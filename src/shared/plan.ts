import { z } from 'zod';
import { command, fields, listOf, oneOf, text } from './lenient.ts';

export const MAX_TASKS = 1000;
const MAX_SCOPE_ENTRIES = 200;

export const RISKS = ['low', 'standard', 'critical'] as const;
export type Risk = (typeof RISKS)[number];

// An id becomes part of a branch name and a folder name.
export const taskId = text
  .max(64)
  .regex(
    /^[\p{L}\p{N}]+((\.|[_-]+)[\p{L}\p{N}]+)*$/u,
    'may hold only letters and digits, with - _ or one . between them',
  );

const criterionSchema = fields({ id: text, text, risk: oneOf(RISKS).default('standard') });

const taskSchema = fields({
  id: taskId,
  goal: text,
  after: listOf(text).default([]),
  scope: listOf(text.max(400))
    .refine((scope) => scope.length > 0, 'is empty; list the files or globs that the task may change')
    .refine((scope) => scope.length <= MAX_SCOPE_ENTRIES, `has more than ${MAX_SCOPE_ENTRIES} entries; use globs`),
  verify: command,
  criteria: listOf(text).default([]),
  risk: oneOf(RISKS).optional(),
});

export const planFields = {
  title: text.max(300),
  summary: z.string().trim().optional(),
  criteria: z.array(criterionSchema).default([]),
  tasks: z
    .array(taskSchema)
    .min(1, 'is empty; a plan needs at least one task')
    .max(MAX_TASKS, `has more than ${MAX_TASKS} tasks; split the plan`),
};

export const planSchema = fields(planFields);

export type Criterion = z.output<typeof criterionSchema>;
export type Task = z.output<typeof taskSchema>;
export type Plan = z.output<typeof planSchema>;

export function riskOf(task: Task, plan: Pick<Plan, 'criteria'>): Risk {
  if (task.risk) return task.risk;
  const risks = plan.criteria.filter(({ id }) => task.criteria.includes(id)).map(({ risk }) => risk);
  return RISKS.findLast((risk) => risks.includes(risk)) ?? 'standard';
}
