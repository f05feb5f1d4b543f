// The adviser's verdict. Each is a fresh conversation in a lane of its own, so it owes nothing to the work.
import type { z } from 'zod';
import { type Assignment, describeAssignment } from '#shared/config';
import type { Verdict } from '#shared/job-results';
import type { LaneRequest } from '../lanes/open.ts';
import type { StepOutcome } from '../store/schema.ts';
import { checkShape } from '../support/typed-file.ts';
import type { Job } from './actions.ts';
import type { Flow } from './flow.ts';
import { attemptResult, perform } from './perform.ts';

export interface Advice extends Verdict {
  /** The adviser, labelled when it is no second opinion. */
  by: string;
  degraded: boolean;
  terminal: string;
}

export interface AdviceRequest extends Pick<Job, 'job' | 'task' | 'scope' | 'prompt' | 'diff' | 'timeoutSeconds'> {
  lane: LaneRequest;
  schema: z.ZodType<Verdict>;
  assignment: Assignment;
  /** Whether the adviser is the agent that wrote what it judges. */
  degraded: boolean;
}

export function askAdviser(flow: Flow, { lane, schema, degraded, ...rest }: AdviceRequest): StepOutcome<Advice> {
  perform(flow, 'lane', lane);
  const job: Job = { ...rest, lane: lane.name, role: 'adviser', schema, fresh: true };
  const outcome = attemptResult(flow, job, (json) =>
    checkShape(schema, json, (path) => `\`${path.join('.') || 'result'}\``),
  );
  if (!outcome.ok) return outcome;
  const by = `${describeAssignment(job.assignment)}${degraded ? ' (degraded: no second model)' : ''}`;
  return { ok: true, result: { ...outcome.result.value, by, degraded, terminal: outcome.result.terminal } };
}

/** Puts a verdict among a gate's evidence. */
export function recordAdvice(flow: Flow, gate: string, advice: Advice, commit?: string): Advice {
  const detail = `${advice.by} says ${advice.verdict}, with ${advice.confidence} confidence: ${advice.rationale}`;
  const { terminal } = advice;
  perform(flow, 'finding', { gate, name: 'review', commit, passed: advice.verdict === 'pass', detail, terminal });
  return advice;
}
