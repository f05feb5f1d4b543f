// The adviser's three jobs.
import { adjudicationSchema, reviewSchema } from '#shared/job-results';
import type { TaskProgress } from '#shared/progress';
import { type Advice, type AdviceRequest, askAdviser, recordAdvice } from '../runs/adviser.ts';
import type { Flow } from '../runs/flow.ts';
import { insist, perform } from '../runs/perform.ts';
import type { StepOutcome } from '../store/schema.ts';
import { adjudicateBrief, planReviewBrief, workReviewBrief } from './briefs.ts';
import { type PlannedRun, REVIEW_LANE } from './context.ts';
import type { Failure, Work } from './work.ts';

export type { Advice };

type Consultation = Omit<AdviceRequest, 'assignment' | 'settings'>;

/** Null when the adviser gave no verdict. The plan then goes to the user without one. */
export function reviewPlan(flow: Flow, run: PlannedRun): Advice | null {
  const lane = { ...REVIEW_LANE, at: run.progress.tip };
  const prompt = (): string => planReviewBrief(run);
  // The user's own plan has no author to be apart from, so the adviser is held to the one who will carry it out.
  const authors = [run.progress.author ?? run.input.team.worker];
  const outcome = consult(flow, run, { lane, authors, job: 'review', schema: reviewSchema, prompt });
  return outcome.ok ? recordAdvice(flow, 'Plan', outcome.result) : null;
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
  const scope = tasks.flatMap(({ task }) => task.scope);
  const authors = tasks.flatMap((task) => task.authors ?? []);
  const request: Consultation = { lane, authors, job: 'review', scope, schema: reviewSchema, prompt, diff };
  return recordAdvice(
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
    authors: state.authors ?? [],
    job: 'adjudicate',
    task: state.task.id,
    scope: state.task.scope,
    schema: adjudicationSchema,
    prompt,
    diff,
  });
  perform(flow, 'release', { lanes: [lane.name] });
  return outcome.ok ? outcome.result : null;
}

function consult(flow: Flow, { run, input }: PlannedRun, request: Consultation): StepOutcome<Advice> {
  return askAdviser(flow, { ...request, assignment: input.team.adviser, settings: run.settings });
}

/** What the adviser wants done, for an agent to act on. */
export function instructionOf({ rationale, fix_instruction: instruction }: Advice): string {
  return instruction ? `${rationale}\n\n${instruction}` : rationale;
}
