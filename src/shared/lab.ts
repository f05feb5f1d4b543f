// The hypothesis lab: the file that starts one, the findings that its agents owe, and where it stands.
import { z } from 'zod';
import { type Assignment, assignmentSchema, durationSchema } from './config.ts';
import type { Confidence } from './dossier.ts';
import { command, fields, listOf, oneOf, shorthand, text } from './lenient.ts';
import type { Outcome } from './outcome.ts';
import { taskId } from './plan.ts';

export const MAX_HYPOTHESES = 500;
/** With fewer, no rank test can reach the 1% level. */
export const MIN_RUNS = 6;
export const MAX_RUNS = 50;
export const DEFAULT_RUNS = 7;
const MAX_TEXT = 20_000;
const MAX_FINDINGS = 100;
const MAX_ARTIFACTS = 100;

const hypothesisFields = {
  /** Default: made from the text. */
  id: z.preprocess((id) => (typeof id === 'number' ? String(id) : id), taskId).optional(),
  text: text.max(MAX_TEXT),
  /** Default: the worker. */
  agent: assignmentSchema.optional(),
  model: text.optional(),
};

export const hypothesisSchema = shorthand('text', fields(hypothesisFields));
const filedHypothesisSchema = shorthand('text', fields({ ...hypothesisFields, timeout: durationSchema.optional() }));

export const metricSchema = shorthand(
  'command',
  fields({
    /** The last line that it prints is the number. */
    command,
    goal: oneOf(['min', 'max']).default('min'),
    runs: z.coerce
      .number({ error: `must be a whole number from ${MIN_RUNS} to ${MAX_RUNS}` })
      .int()
      .min(MIN_RUNS, `must be at least ${MIN_RUNS}: fewer runs cannot tell a gain from noise`)
      .max(MAX_RUNS)
      .default(DEFAULT_RUNS),
    name: text.max(100).optional(),
    unit: text.max(20).optional(),
  }),
);

export const labSchema = fields({
  question: text.max(MAX_TEXT),
  /** With neither these nor `agents`, the lead proposes them. */
  hypotheses: listOf(filedHypothesisSchema).default([]),
  /** Each of these tries every hypothesis that names no agent; with no hypotheses, the question itself. */
  agents: listOf(assignmentSchema).default([]),
  metric: metricSchema.optional(),
  /** Globs. A lane that changes one of these files is not ranked. */
  protect: listOf(text.max(400)).default([]),
  /** For each turn of an agent, unless its hypothesis has its own. Default: `timeouts.job`. */
  timeout: durationSchema.optional(),
});

export type LabFile = z.output<typeof labSchema>;
export type WrittenHypothesis = z.output<typeof filedHypothesisSchema>;
export type Metric = z.output<typeof metricSchema>;

export const FINDING_TYPES = ['discovery', 'null_result', 'error'] as const;
export const FINDINGS_STATUSES = ['completed', 'failed', 'partial', 'blocked'] as const;
/** The headings that `findings.md` must have. */
export const FINDINGS_HEADINGS = [
  'Hypothesis',
  'Method',
  'Discoveries',
  'Null results',
  'Errors',
  'Evidence',
  'Attribution',
] as const;

/** `findings.json`. The engine fills in the version and the identity fields that the agent leaves out. */
export const findingsSchema = z.object({
  schema_version: z.literal(1).optional(),
  hypothesis_id: text.optional(),
  agent_id: text.optional(),
  role: z.enum(['agent', 'subagent']).optional(),
  worktree: text.optional(),
  status: z.enum(FINDINGS_STATUSES),
  findings: z
    .array(
      z.object({
        type: z.enum(FINDING_TYPES),
        summary: text.max(2000),
        detail: z.string().optional(),
        evidence: z.array(z.string()).optional(),
      }),
    )
    .max(MAX_FINDINGS),
  /** Files to keep with the report, relative to the outbox or the lane. */
  artifacts: z.array(text).max(MAX_ARTIFACTS),
  budgets: z.record(z.string(), z.unknown()).optional(),
});

export type Findings = z.output<typeof findingsSchema>;
export type FindingType = (typeof FINDING_TYPES)[number];

/** All that a lane reported. These are the agent's own words, and are not verified. */
export interface KeptFindings {
  findings: Findings;
  markdown: string;
  /** `path` is the kept copy. It is null for a file that could not be kept, and `problem` then says why. */
  artifacts: { name: string; path: string | null; problem: string | null }[];
}

/** `waiting`: on a dossier. `finished`: nothing more happens in its lane, though it may be measured again. */
export const UNIT_STATES = ['queued', 'working', 'waiting', 'checking', 'measuring', 'finished'] as const;
/** How its agent's part ended. */
export const UNIT_OUTCOMES = [
  'reported',
  'missing_report',
  'invalid_report',
  'timeout',
  'crashed',
  'cancelled',
] as const;
/** Why a lane that reported is not ranked. */
export const EXCLUSIONS = ['protected_files', 'checks_failed', 'metric_failed', 'no_change', 'no_verdict'] as const;
export const AGAINST_BASE = ['better', 'within_noise', 'worse'] as const;

export type UnitState = (typeof UNIT_STATES)[number];
export type UnitOutcome = (typeof UNIT_OUTCOMES)[number];
export type Exclusion = (typeof EXCLUSIONS)[number];
export type AgainstBase = (typeof AGAINST_BASE)[number];

/** The engine's own figures for one commit. `low` to `high` is the median's 95% interval. */
export interface Measurement {
  median: number;
  low: number;
  high: number;
  samples: number[];
}

export interface LabCheck {
  name: string;
  /** `tolerated`: it fails only as it does on the base. */
  outcome: 'passed' | 'tolerated' | 'failed';
  detail: string;
  terminal: string;
}

/** One hypothesis, tried by one agent in one lane. */
export interface LabUnit {
  /** Goes wherever a task's id does. */
  id: string;
  text: string;
  agent: string;
  /** The agent of each of its turns, which may be a fallback or an override. */
  authors?: Assignment[];
  /** The hypothesis whose work it started from. */
  forkOf: string | null;
  /** 1, and one more for each retry. */
  attempt: number;
  state: UnitState;
  /** Null until its agent has ended. */
  outcome: UnitOutcome | null;
  excluded: Exclusion | null;
  /** One sentence: what it is doing now, or why it stands where it does. */
  reason: string;
  /** Null while it is queued. */
  lane: string | null;
  /** Its work. Null until it is committed, and when it changed nothing. */
  commit: string | null;
  /** Against the base. */
  change: { files: number; added: number; removed: number };
  /** The `findings` method of the API has the rest. */
  findings: { status: Findings['status']; items: { type: FindingType; summary: string }[] } | null;
  /** In order, up to the first that failed. */
  checks: LabCheck[];
  measurement: Measurement | null;
  /** `ratio` is the change of the median: -0.79 is 79% lower. It is null when the base's median is 0. */
  againstBase: { verdict: AgainstBase; ratio: number | null } | null;
  /** The adviser's, in a lab with no metric. */
  verdict: { verdict: 'pass' | 'fix' | 'escalate'; confidence: Confidence; rationale: string; by: string } | null;
  /** Lanes that tie share a rank. Null when it is not ranked. */
  rank: number | null;
  tied: boolean;
  /** The branches that it was kept as. */
  keptAs: string[];
  /** The attempts that had ended before it was tried again. */
  earlier: Attempt[];
}

export type Attempt = Pick<LabUnit, 'attempt' | 'outcome' | 'commit' | 'lane' | 'findings' | 'keptAs'>;

export interface LabProgress {
  kind: 'lab';
  headline: string;
  /** `measuring` is the last comparison, with no agent running. Ranks before its end are provisional. */
  phase: 'proposing' | 'approval' | 'racing' | 'measuring' | 'ended';
  question: string;
  /** With no metric, the comparison is the adviser's judgement, and must be labelled so. */
  comparison: 'measured' | 'judgement';
  metric: Metric | null;
  protect: string[];
  timeoutSeconds: number;
  base: { checks: LabCheck[]; measurement: Measurement | null };
  /** In the order that they were added. At G1, the lead's proposal. */
  units: LabUnit[];
  /** Set only once the lab has ended. Null then means "no clear winner". */
  leader: string | null;
  /** The best lane against the base, on fresh samples. */
  confirmation: { id: string; lane: Measurement; base: Measurement; p: number; confirmed: boolean } | null;
  /** The answer in a sentence or two, once the lab has ended. */
  conclusion: string | null;
  /** The leader's commit, or else the base. A lab makes no branch until a lane is kept. */
  tip: string;
  outcome: Outcome | null;
}

/** "84.2 ms" */
export function formatValue(value: number, metric: Pick<Metric, 'unit'> | null): string {
  const digits = Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3));
  return metric?.unit ? `${digits} ${metric.unit}` : String(digits);
}

/** "−79%" or "within noise" */
export function formatAgainstBase({ verdict, ratio }: NonNullable<LabUnit['againstBase']>): string {
  if (verdict === 'within_noise') return 'within noise';
  if (ratio === null) return verdict;
  const percent = Math.abs(ratio * 100);
  return `${ratio < 0 ? '−' : '+'}${percent >= 100 ? Math.round(percent) : Number(percent.toPrecision(percent > 99 ? 4 : 2))}%`;
}

/** Ranked lanes first, best first; the others stay in order. */
export function byRank<Unit extends Pick<LabUnit, 'rank'>>(units: readonly Unit[]): Unit[] {
  return units.toSorted((one, other) => (one.rank ?? MAX_HYPOTHESES + 1) - (other.rank ?? MAX_HYPOTHESES + 1));
}
