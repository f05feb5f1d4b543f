// The adviser's verdict. Each is a fresh conversation in a lane of its own, so it owes nothing to the work.
import type { z } from 'zod';
import { type Assignment, describeAssignment, type Settings } from '#shared/config';
import type { Verdict } from '#shared/job-results';
import { DEGRADED_BECAUSE, mayPass, type Standing } from '#shared/team';
import { standingOf } from '../agents/families.ts';
import type { LaneRequest } from '../lanes/open.ts';
import type { StepOutcome } from '../store/schema.ts';
import { checkShape } from '../support/typed-file.ts';
import type { Job } from './actions.ts';
import type { Flow } from './flow.ts';
import { attemptResult, perform } from './perform.ts';

export interface Advice extends Verdict {
  /** Who gave it, labelled when that is no second opinion. */
  by: string;
  degraded: boolean;
  standing: Standing;
  terminal: string;
}

export interface AdviceRequest extends Pick<Job, 'job' | 'task' | 'scope' | 'prompt' | 'diff' | 'timeoutSeconds'> {
  lane: LaneRequest;
  schema: z.ZodType<Verdict>;
  assignment: Assignment;
  /** The agents that wrote what it judges. */
  authors: Assignment[];
  settings: Settings;
}

export function askAdviser(flow: Flow, request: AdviceRequest): StepOutcome<Advice> {
  const { lane, schema, authors, settings, ...rest } = request;
  perform(flow, 'lane', lane);
  const job: Job = { ...rest, lane: lane.name, role: 'adviser', schema, fresh: true };
  const outcome = attemptResult(flow, job, (json) =>
    checkShape(schema, json, (path) => `\`${path.join('.') || 'result'}\``),
  );
  if (!outcome.ok) return outcome;
  const { value, by: adviser, terminal } = outcome.result;
  const standing = standingOf(adviser, authors, settings);
  const degraded = standing !== 'other-family';
  const label = degraded ? ` (degraded: ${DEGRADED_BECAUSE[standing]})` : '';
  return { ok: true, result: { ...value, by: describeAssignment(adviser) + label, degraded, standing, terminal } };
}

/** Why this adviser cannot pass G1 alone, or null when it can. */
export function whyNotAlone({ standing }: Advice, settings: Settings, what: 'plan' | 'proposal'): string | null {
  if (mayPass(standing, settings.degradedAdviserPasses)) return null;
  return standing === 'same-model'
    ? `There is no second model to review the ${what}, so it cannot pass without you.`
    : `The adviser is not known to be of another model family, so the ${what} cannot pass without you. ` +
        '`degraded_adviser_passes`, or the switch on the Agents page, allows that in new runs.';
}

/** Puts a verdict among a gate's evidence. */
export function recordAdvice(flow: Flow, gate: string, advice: Advice, commit?: string): Advice {
  const detail = `${advice.by} says ${advice.verdict}, with ${advice.confidence} confidence: ${advice.rationale}`;
  const { terminal } = advice;
  perform(flow, 'finding', { gate, name: 'review', commit, passed: advice.verdict === 'pass', detail, terminal });
  return advice;
}
