// The JSON that scripts read: a run in the CLI's output, and `report.json`.
import { z } from 'zod';
import { confidenceSchema, type OpenDossier } from './dossier.ts';
import { contractReportSchema } from './report-contract.ts';
import { labReportSchema } from './report-lab.ts';
import { pullReportSchema } from './report-pull.ts';
import { RUN_STATUSES, type RunSummary } from './run.ts';
import type { Total } from './spend.ts';

const strings = z.array(z.string());
const maybeString = z.string().nullable();

const dossierJsonSchema = z.object({
  id: z.string(),
  gate: z.string(),
  title: z.string(),
  why: z.string(),
  verified: strings,
  risks: strings,
  recommended: maybeString,
  confidence: confidenceSchema.nullable(),
  rationale: maybeString,
  blocked_reason: maybeString,
  unblock: maybeString,
  output: maybeString,
  task: maybeString,
  options: z.array(z.object({ id: z.string(), label: z.string(), effect: z.string(), needs_note: z.boolean() })),
});

const runJsonSchema = z.object({
  id: z.string(),
  kind: z.string(),
  title: z.string(),
  status: z.enum(RUN_STATUSES),
  headline: z.string(),
  autonomy: z.string(),
  branch: z.string(),
  base: z.string(),
  /** How many commits its base branch has gained. Null when that is not known. */
  base_behind: z.int().nullable(),
  merged: z.boolean(),
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
  dossiers: z.array(dossierJsonSchema),
});

const usageJsonSchema = z.object({
  jobs: z.int(),
  tokens: z.object({ input: z.int(), cached: z.int(), output: z.int() }).nullable().describe('Null when no CLI said.'),
  tokens_partial: z.boolean().describe('Whether a job is left out of `tokens`, because its CLI did not say.'),
  cost_usd: z.number().nullable().describe('As the CLIs reckon it. Null when none said.'),
  cost_partial: z.boolean().describe('Whether a job is left out of `cost_usd`, because its CLI did not say.'),
});

export const reportSchema = z.object({
  schema_version: z.literal(1),
  run: runJsonSchema,
  conclusion: z.string(),
  tip: z.string(),
  verified: strings,
  not_verified: strings,
  left_for_you: strings,
  changes: z.array(z.object({ path: z.string(), added: z.int(), removed: z.int() })),
  decisions: z.array(
    z.object({
      gate: z.string(),
      subject: z.string(),
      option: z.string(),
      by: z.enum(['user', 'adviser', 'engine']),
      who: z.string(),
      why: z.string(),
      at: z.iso.datetime(),
    }),
  ),
  gates: z.array(
    z.object({
      gate: z.string(),
      name: z.string(),
      outcome: z.enum(['running', 'passed', 'tolerated', 'failed', 'flaky', 'advisory', 'skipped', 'warned']),
      cached: z.literal(true).optional(),
      /** Of a flaky check: the log of the run that failed. */
      failedLog: z.string().optional(),
      screenshots: z.array(z.object({ title: z.string(), path: z.string() })).optional(),
      task: maybeString,
      command: maybeString,
      commit: maybeString,
      detail: z.string(),
      log: maybeString,
      seconds: z.number().nullable(),
      at: z.iso.datetime(),
    }),
  ),
  sandboxed: z.boolean(),
  denials: z.array(
    z.object({
      lane: z.string(),
      task: maybeString,
      command: z.string(),
      decision: z.enum(['ask', 'deny']),
      reason: z.string(),
      at: z.iso.datetime(),
    }),
  ),
  usage: usageJsonSchema.extend({
    agent_seconds: z.number(),
    check_seconds: z.number(),
    budget: z.object({ usd: z.number(), tokens: z.number(), jobs: z.number() }).partial(),
    lanes: z.array(usageJsonSchema.extend({ name: z.string(), context_left: z.number().nullable() })),
  }),
  agents: z.record(z.string(), z.string()),
  request: maybeString.optional(),
  revision: z.int().optional(),
  tolerated: z.array(z.object({ check: z.string(), tests: strings })).optional(),
  tasks: z
    .array(
      z.object({
        id: z.string(),
        goal: z.string(),
        wave: z.int(),
        status: z.enum(['pending', 'working', 'waiting', 'ready', 'done', 'skipped', 'blocked']),
        repairs: z.int(),
        commit: maybeString,
        commits: strings,
        scope: strings,
        widened: z.array(z.object({ path: z.string(), reason: z.string() })),
      }),
    )
    .optional(),
  ...contractReportSchema.partial().shape,
  pull: pullReportSchema.optional(),
  ...labReportSchema.partial().shape,
});

export type Report = z.output<typeof reportSchema>;
export type RunJson = z.output<typeof runJsonSchema>;
type UsageJson = z.output<typeof usageJsonSchema>;

export function toUsageJson({ jobs, tokens, costUsd, isPartial }: Total): UsageJson {
  return { jobs, tokens, tokens_partial: isPartial.tokens, cost_usd: costUsd, cost_partial: isPartial.cost };
}

export function fromUsageJson(json: UsageJson): Total {
  const { jobs, tokens, cost_usd: costUsd } = json;
  return { jobs, tokens, costUsd, isPartial: { tokens: json.tokens_partial, cost: json.cost_partial } };
}

export function toRunJson(run: RunSummary): RunJson {
  const { id, kind, title, status, headline, autonomy, branch, base } = run;
  return {
    id,
    kind,
    title,
    status,
    headline,
    autonomy,
    branch,
    base,
    base_behind: run.drift?.behind ?? null,
    merged: run.drift?.isMerged ?? false,
    created_at: new Date(run.createdAt).toISOString(),
    updated_at: new Date(run.updatedAt).toISOString(),
    dossiers: run.dossiers.map(toDossierJson),
  };
}

function toDossierJson(dossier: OpenDossier): RunJson['dossiers'][number] {
  const advice = dossier.form === 'recommendation' ? dossier : null;
  const block = dossier.form === 'blocked' ? dossier : null;
  return {
    id: dossier.id,
    gate: dossier.gate,
    title: dossier.title,
    why: dossier.why,
    verified: dossier.verified.map(({ text }) => text),
    risks: advice?.risks ?? [],
    recommended: advice?.recommended ?? null,
    confidence: advice?.confidence ?? null,
    rationale: advice?.rationale ?? null,
    blocked_reason: block?.reason ?? null,
    unblock: block?.unblock ?? null,
    output: dossier.output ?? null,
    task: dossier.task ?? null,
    options: dossier.options.map(({ note, ...option }) => ({ ...option, needs_note: note === 'required' })),
  };
}
