import { z } from 'zod';
import { checkSchema, durationSchema, insideRepository, switchSchema } from './check-config.ts';
import type { Grants } from './guard.ts';
import { command, fields, listOf, oneOf, shellLine, shorthand, text } from './lenient.ts';
import type { ProfileSettings } from './profiles.ts';
import { pullFields, type PullSettings } from './pull-config.ts';

export { durationSchema };

export const AUTONOMY_LEVELS = ['manual', 'gated', 'autonomous'] as const;
export type Autonomy = (typeof AUTONOMY_LEVELS)[number];
export const autonomySchema = oneOf(AUTONOMY_LEVELS);

export const ROLES = ['lead', 'worker', 'adviser', 'scout'] as const;
export type Role = (typeof ROLES)[number];

const MAX_CONCURRENCY = 64;

const agentFields = { agent: text, model: text.optional() };

export const assignmentSchema = shorthand(
  'agent',
  fields({ ...agentFields, fallbacks: listOf(shorthand('agent', fields(agentFields))).optional() }),
);

const amount = z.coerce.number({ error: 'must be a number, with no unit' }).positive('must be more than 0');

export const budgetSchema = fields({ usd: amount.optional(), tokens: amount.optional(), jobs: amount.optional() });

export const rolesSchema = fields({
  lead: assignmentSchema.optional(),
  adviser: assignmentSchema.optional(),
  worker: assignmentSchema.optional(),
  scout: assignmentSchema.optional(),
});

const variableName = text.regex(/^[A-Za-z_]\w*$/, 'must be the name of a variable, without its value');
const outsidePath = text.regex(/^(\/|~\/)/, 'must be a whole path, starting with / or ~/');

const sandboxSchema = shorthand(
  'enabled',
  fields({
    enabled: switchSchema.default(true),
    read: listOf(outsidePath).default([]),
    write: listOf(outsidePath).default([]),
    env: listOf(variableName).default([]),
    registries: switchSchema.default(false),
  }),
);

const servicesSchema = fields({
  up: command,
  down: command.optional(),
  env: z.record(variableName, z.string()).default({}),
});

const approvalLabel = text.refine(
  (label) => !/^(true|false|on|off|yes|no)$/i.test(label),
  'must be the name of a label, such as approved. To turn the gate off, leave `approval` out',
);

export const configSchema = fields({
  autonomy: autonomySchema.optional(),
  concurrency: z.coerce
    .number({ error: `must be a whole number from 1 to ${MAX_CONCURRENCY}` })
    .int()
    .min(1)
    .max(MAX_CONCURRENCY)
    .optional(),
  setup: shellLine.optional(),
  try: shellLine.optional(),
  copy: listOf(insideRepository).optional(),
  checks: z.record(text, checkSchema).optional(),
  services: servicesSchema.optional(),
  pulls: fields({ ...pullFields, poll: durationSchema.optional() }).optional(),
  sandbox: sandboxSchema.optional(),
  issues: fields({
    owners: listOf(
      text
        .regex(/^@?[\w.-]+$/, 'must be a GitHub user or organisation, such as acme')
        .transform((name) => name.replace('@', '')),
    ).default([]),
    team: text.optional(),
    approval: shorthand(
      'label',
      fields({ label: approvalLabel, rejected: listOf(text).default(['rejected']) }),
    ).optional(),
  }).optional(),
  timeouts: fields({
    check: durationSchema.optional(),
    job: durationSchema.optional(),
    start: durationSchema.optional(),
    silence: durationSchema.optional(),
  }).optional(),
  budget: budgetSchema.optional(),
  agents: z
    .record(
      text,
      fields({
        command: z
          .array(z.string(), { error: 'must be a list of words, such as [node, tools/agent.js]' })
          .min(1, 'must name a program'),
        env: listOf(variableName).optional(),
      }),
    )
    .optional(),
  roles: rolesSchema.optional(),
  degraded_adviser_passes: switchSchema.optional(),
  // The knowledge folder's keys, which are checked where it is read.
  packages: z.unknown().optional(),
  default_package: z.unknown().optional(),
  session_auto_commit: z.unknown().optional(),
  max_journal_lines: z.unknown().optional(),
  session_commit_message: z.unknown().optional(),
});

export type Config = z.output<typeof configSchema>;
export type Assignment = z.output<typeof assignmentSchema>;
export type Budget = z.output<typeof budgetSchema>;
export type Services = z.output<typeof servicesSchema>;
export type Check = z.output<typeof checkSchema> & { name: string };

/** The config with its defaults filled in. */
export interface Settings extends ProfileSettings {
  autonomy: Autonomy;
  concurrency: number;
  setup: string | null;
  /** Starts the project's app. */
  try: string | null;
  copy: string[];
  checks: Check[];
  /** In seconds. */
  timeouts: { check: number; job: number; start: number; silence: number };
  budget?: Budget;
  services: Services | null;
  pulls: PullSettings;
  issues?: Config['issues'];
  sandbox: {
    /** In a run's settings: whether it is sandboxed, which also needs a machine that can. */
    enabled: boolean;
    grants: Grants;
    /** The grants that the user has refused in this run. */
    declined: string[];
  };
  /** `env` names the variables that hold the agent's login. */
  agents: Record<string, { command: string[]; env?: string[] }>;
  roles: Partial<Record<Role, Assignment>>;
  /** Whether a degraded adviser on another model may pass a plan that is not critical. */
  degradedAdviserPasses?: boolean;
  /** The CLIs that were last found signed out. A role goes to one by default only when there is no other. */
  signedOut?: string[];
  /** In a run's settings: the agents that the user has put in place of the roles' own. */
  overrides?: Partial<Record<Role, Assignment>>;
}

export function describeAssignment({ agent, model }: Assignment): string {
  return model ? `${agent} · ${model}` : agent;
}

export function isSameAssignment(one: Assignment, other: Assignment): boolean {
  return one.agent === other.agent && one.model === other.model;
}
