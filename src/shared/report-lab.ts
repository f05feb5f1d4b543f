// What a lab adds to `report.json`.
import { z } from 'zod';
import { confidenceSchema } from './dossier.ts';
import { AGAINST_BASE, EXCLUSIONS, FINDING_TYPES, FINDINGS_STATUSES, UNIT_OUTCOMES, UNIT_STATES } from './lab.ts';

const strings = z.array(z.string());
const maybeString = z.string().nullable();

const measurement = z.object({ median: z.number(), low: z.number(), high: z.number(), samples: z.array(z.number()) });
const checks = z.array(
  z.object({ name: z.string(), outcome: z.enum(['passed', 'tolerated', 'failed']), detail: z.string() }),
);

const findings = z.object({
  status: z.enum(FINDINGS_STATUSES),
  findings: z.array(
    z.object({
      type: z.enum(FINDING_TYPES),
      summary: z.string(),
      detail: z.string().optional(),
      evidence: strings.optional(),
    }),
  ),
});

const unit = z.object({
  hypothesis_id: z.string(),
  text: z.string(),
  agent: z.string(),
  fork_of: maybeString,
  attempt: z.int(),
  state: z.enum(UNIT_STATES),
  outcome: z.enum(UNIT_OUTCOMES).nullable(),
  excluded: z.enum(EXCLUSIONS).nullable(),
  reason: z.string(),
  rank: z.int().nullable(),
  tied: z.boolean(),
  commit: maybeString,
  change: z.object({ files: z.int(), added: z.int(), removed: z.int() }),
  checks,
  measurement: measurement.nullable(),
  against_base: z.object({ verdict: z.enum(AGAINST_BASE), ratio: z.number().nullable() }).nullable(),
  judgement: z
    .object({
      verdict: z.enum(['pass', 'fix', 'escalate']),
      confidence: confidenceSchema,
      rationale: z.string(),
      by: z.string(),
    })
    .nullable(),
  kept_as: strings,
  report: findings.nullable(),
  findings_json: maybeString,
  findings_md: maybeString,
  artifacts: z.array(z.object({ name: z.string(), path: maybeString, problem: maybeString })),
});

export const labReportSchema = z.object({
  question: z.string(),
  comparison: z.enum(['measured', 'judgement']),
  metric: z
    .object({
      command: z.string(),
      goal: z.enum(['min', 'max']),
      runs: z.int(),
      name: z.string().optional(),
      unit: z.string().optional(),
    })
    .nullable(),
  protect: strings,
  leader: maybeString,
  baseline: z.object({ checks, measurement: measurement.nullable() }),
  confirmation: z
    .object({ id: z.string(), lane: measurement, base: measurement, p: z.number(), confirmed: z.boolean() })
    .nullable(),
  counts: z.record(z.string(), z.int()),
  units: z.array(unit),
});

export type LabReport = z.output<typeof labReportSchema>;
export type ReportUnit = z.output<typeof unit>;
