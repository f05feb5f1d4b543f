import { z } from 'zod';
import { command, fields, listOf, oneOf, text } from './lenient.ts';

export const MAX_TASKS = 1000;
const MAX_SCOPE_ENTRIES = 200;
const MAX_SURFACES = 100;

export const RISKS = ['low', 'standard', 'critical'] as const;
export type Risk = (typeof RISKS)[number];

// An id becomes part of a branch name and a folder name.
export const taskId = text
  .max(64)
  .regex(
    /^[\p{L}\p{N}]+((\.|[_-]+)[\p{L}\p{N}]+)*$/u,
    'may hold only letters and digits, with - _ or one . between them',
  );

export const CRITERION_CLASSES = ['property', 'boundary', 'state-transition', 'model', 'metamorphic'] as const;

/** What a contract can say of a surface: six invariants, then four terms of the task that it serves. */
export const TERMS = {
  I1: 'identity',
  I2: 'cardinality and ownership',
  I3: 'what holds in each state',
  I4: 'legal transitions',
  I5: 'authority',
  I6: 'concurrency, units, freshness and reversibility',
  T1: 'observable outcome',
  T2: 'preconditions',
  T3: 'failures',
  T4: 'undo',
} as const;
export const TERM_IDS = ['I1', 'I2', 'I3', 'I4', 'I5', 'I6', 'T1', 'T2', 'T3', 'T4'] as const;
export type TermId = (typeof TERM_IDS)[number];

export const TAGS = ['ui', 'state', 'oracle', 'change_risk', 'user', 'failure_impact'] as const;

const termId = z.preprocess(
  (value) => (typeof value === 'string' ? value.trim().toUpperCase() : value),
  z.enum(TERM_IDS, { error: 'must be one of I1 to I6 or T1 to T4' }),
);

const termsSchema = z.preprocess(
  (value) =>
    value instanceof Object && !Array.isArray(value)
      ? Object.fromEntries(
          Object.entries(value)
            .filter(([, term]) => term !== null)
            .map(([id, term]) => [id.trim().toUpperCase(), term]),
        )
      : value,
  z.partialRecord(z.enum(TERM_IDS), text, { error: 'must map I1 to I6 and T1 to T4 to a sentence each' }),
);

export const surfaceSchema = fields({
  /** In lower case, so that a contract is found however a plan spells it. */
  id: taskId.toLowerCase(),
  ui: oneOf(['none', 'api-only', 'human-ui', 'machine+human']).optional(),
  state: oneOf(['stateless', 'crud', 'workflow', 'realtime']).optional(),
  oracle: oneOf(['deterministic', 'schema-checkable', 'heuristic', 'human-gated']).optional(),
  change_risk: oneOf(['local', 'cross-surface', 'contract-breaking']).optional(),
  user: oneOf(['end-user', 'operator', 'admin', 'developer']).optional(),
  failure_impact: oneOf(['cosmetic', 'recoverable', 'data-loss', 'security']).optional(),
  terms: termsSchema.default({}),
  /** Terms and criteria to take out of its existing contract. What a plan only leaves out stays. */
  remove: listOf(text).optional(),
  routes: listOf(text.regex(/^\/(?![/\\])\S*$/, 'must be a path that starts with one /, such as /invoices')).optional(),
});

export const criterionSchema = fields({
  id: text,
  text,
  risk: oneOf(RISKS).default('standard'),
  class: oneOf(CRITERION_CLASSES).optional(),
  surface: text.toLowerCase().optional(),
  /** The terms of its surface that it comes from. */
  source: listOf(termId).optional(),
  /** The criteria that it depends on. */
  after: listOf(text).optional(),
});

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
  /** What it changes besides files, such as `db:schema`. */
  resources: listOf(text.max(200))
    .refine((names) => names.length <= MAX_SCOPE_ENTRIES, `has more than ${MAX_SCOPE_ENTRIES} entries`)
    .optional(),
  /** How it reads or caches server data. */
  data_access: text.optional(),
  verify_profile: text.optional(),
  design_profile: text.optional(),
});

export const planFields = {
  title: text.max(300),
  summary: z.string().trim().optional(),
  refactor: z.union([z.boolean(), z.stringbool()], 'must be true or false').optional(),
  surfaces: z
    .array(surfaceSchema)
    .max(MAX_SURFACES, `has more than ${MAX_SURFACES} entries; split the plan`)
    .optional(),
  criteria: z.array(criterionSchema).default([]),
  tasks: z
    .array(taskSchema)
    .min(1, 'is empty; a plan needs at least one task')
    .max(MAX_TASKS, `has more than ${MAX_TASKS} tasks; split the plan`),
};

export const planSchema = fields(planFields);

export type Surface = z.output<typeof surfaceSchema>;
export type Criterion = z.output<typeof criterionSchema>;
export type Task = z.output<typeof taskSchema>;
export type Plan = z.output<typeof planSchema>;

export function riskOf(task: Task, plan: Pick<Plan, 'criteria'>): Risk {
  if (task.risk) return task.risk;
  const risks = plan.criteria.filter(({ id }) => task.criteria.includes(id)).map(({ risk }) => risk);
  return RISKS.findLast((risk) => risks.includes(risk)) ?? 'standard';
}

export function hasHumanInterface({ ui }: Surface): boolean {
  return ui === 'human-ui' || ui === 'machine+human';
}

/** The surface that a criterion names, or else the one in its id, `AC-<surface>-<n>`. */
export function surfaceIdOf({ id, surface }: Criterion): string | undefined {
  return surface ?? /^AC-(.+)-\d+$/i.exec(id)?.[1]?.toLowerCase();
}

/** The surfaces that a task works on: those of its criteria. */
export function surfacesOf(task: Task, plan: Pick<Plan, 'criteria' | 'surfaces'>): Surface[] {
  if (!plan.surfaces) return [];
  const ids = new Set(plan.criteria.filter(({ id }) => task.criteria.includes(id)).map(surfaceIdOf));
  return plan.surfaces.filter(({ id }) => ids.has(id));
}
