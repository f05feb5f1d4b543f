// The adviser's three jobs. Each is a fresh conversation in a lane of its own, so it owes nothing to the work.
import type { z } from 'zod';
import { describeAssignment } from '#shared/config';
import { adjudicationSchema, reviewSchema, type Verdict } from '#shared/job-results';
import type { TaskProgress } from '#shared/progress';
import type { LaneRequest } from '../lanes/open.ts';
import type { Job } from '../runs/actions.ts';
import type { Flow } from '../runs/flow.ts';
import { attemptResult, insist, perform } from '../runs/perform.ts';
import type { StepOutcome } from '../store/schema.ts';
import { checkShape } from '../support/typed-file.ts';
import { adjudicateBrief, planReviewBrief, workReviewBrief } from './briefs.ts';
import { isDegraded, type PlannedRun, REVIEW_LANE } from './context.ts';
import type { Failure, Work } from './work.ts';

export interface Advice extends Verdict {
  /** The adviser, labelled when it is no second opinion. */
  by: string;
  degraded: boolean;
  terminal: string;
}

interface Consultation extends Pick<Job, 'job' | 'task' | 'prompt' | 'diff'> {
  lane: LaneRequest;
  about: 'plan' | 'work';
  schema: z.ZodType<Verdict>;
}

/** Null when the adviser gave no verdict. The plan then goes to the user without one. */
export function reviewPlan(flow: Flow, run: PlannedRun): Advice | null {
  const lane = { ...REVIEW_LANE, at: run.progress.tip };
  const prompt = (): string => planReviewBrief(run);
  const outcome = consult(flow, run, { lane, about: 'plan', job: 'review', schema: reviewSchema, prompt });
  return outcome.ok ? record(flow, 'Plan', outcome.result) : null;
}

/** A gate cannot pass without this verdict, so an adviser that gives none blocks the run. */
export function reviewWork(
  flow: Flow,
  run: PlannedRun,
  gate: string,
  tasks: TaskProgress[],
  diff: { from: string; to: string },
): Advice {
  const lane = { ...REVIEW_LANE, at: diff.to };
  const prompt = (): string => workReviewBrief(run, gate, tasks);
  const request: Consultation = { lane, about: 'work', job: 'review', schema: reviewSchema, prompt, diff };
  return record(
    flow,
    gate,
    insist(flow, () => consult(flow, run, request)),
    diff.to,
  );
}

/** Null when the adviser gave no verdict. */
export function adjudicate(work: Work, failure: Failure): Advice | null {
  const { flow, run, state } = work;
  const to = state.attempt ?? work.start;
  const lane = { name: `${work.lane}-advice`, title: `Adviser on ${state.task.id}`, at: to };
  const prompt = (): string => adjudicateBrief(work, failure);
  const diff = { from: work.start, to };
  const outcome = consult(flow, run, {
    lane,
    about: 'work',
    job: 'adjudicate',
    task: state.task.id,
    schema: adjudicationSchema,
    prompt,
    diff,
  });
  perform(flow, 'release', { lanes: [lane.name] });
  return outcome.ok ? outcome.result : null;
}

function consult(flow: Flow, run: PlannedRun, { lane, about, schema, ...rest }: Consultation): StepOutcome<Advice> {
  const assignment = run.input.team.adviser;
  perform(flow, 'lane', lane);
  const job: Job = { ...rest, lane: lane.name, role: 'adviser', assignment, schema, fresh: true };
  const outcome = attemptResult(flow, job, (json) =>
    checkShape(schema, json, (path) => `\`${path.join('.') || 'result'}\``),
  );
  if (!outcome.ok) return outcome;
  const degraded = isDegraded(run, about);
  const by = `${describeAssignment(assignment)}${degraded ? ' (degraded: no second model)' : ''}`;
  return { ok: true, result: { ...outcome.result.value, by, degraded, terminal: outcome.result.terminal } };
}

function record(flow: Flow, gate: string, advice: Advice, commit?: string): Advice {
  const detail = `${advice.by} says ${advice.verdict}, with ${advice.confidence} confidence: ${advice.rationale}`;
  perform(flow, 'finding', {
    gate,
    name: 'review',
    commit,
    passed: advice.verdict === 'pass',
    detail,
    terminal: advice.terminal,
  });
  return advice;
}

/** What the adviser wants done, for an agent to act on. */
export function instructionOf({ rationale, fix_instruction: instruction }: Advice): string {
  return instruction ? `${rationale}\n\n${instruction}` : rationale;
}
