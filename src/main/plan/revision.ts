// A plan run works on one revision at a time. A new one starts the run's steps afresh, from the Waves that it keeps.
import type { Design } from '#shared/contract';
import { UserError } from '#shared/errors';
import type { Plan } from '#shared/plan';
import type { Interview, PlanProgress, WaveProgress } from '#shared/progress';
import type { Language, Size, Stance } from '#shared/request';
import type { ChangeRequest } from '#shared/review';
import { count } from '#shared/text';
import type { Team } from '../agents/roles.ts';
import type { UpdateRequest } from '../runs/update.ts';
import type { MemoryInput } from '../runs/memory/input.ts';

export interface PlanInput {
  request: string | null;
  /** How the request was read. A plan that the user brought has no size. */
  size?: Size;
  language?: Language;
  stance?: Stance;
  team: Team;
  revision: Revision;
  /** Absent when the project had no knowledge folder as the run started. */
  memory?: MemoryInput;
}

export interface Revision {
  number: number;
  /** A plan that the user brought or edited. Without one, the lead writes it. */
  plan: Plan | null;
  /** What the lead is to change. */
  note: string | null;
  previous: Plan | null;
  /** The last one that passed G1. */
  approved?: Plan;
  design?: Design;
  interview: Interview;
  /** With their finished tasks only. The others are planned again. */
  kept: WaveProgress[];
  /** How many revisions in a row the adviser has asked for, with no person in between. */
  unasked: number;
  /** What the user has asked to have changed, oldest first. It only grows. */
  requests: ChangeRequest[];
  /** Each comes after that many of the requests. */
  updates?: (UpdateRequest & { afterRequests: number })[];
}

export interface RevisionRequest {
  plan?: Plan;
  note?: string;
  keepWaves?: number;
  byAdviser?: boolean;
}

export function firstRevision(plan: Plan | null): Revision {
  return { number: 1, plan, note: null, previous: null, interview: [], kept: [], unasked: 0, requests: [] };
}

export function revised(input: PlanInput, progress: PlanProgress, request: RevisionRequest): PlanInput {
  const { revision } = input;
  // A note that the lead has not yet turned into a plan still stands.
  const unanswered = progress.plan ? null : revision.note;
  const hasPassedG1 = progress.phase !== 'planning' && progress.phase !== 'approval';
  return {
    ...input,
    revision: {
      number: revision.number + 1,
      plan: request.plan ?? null,
      note: [unanswered, request.note].filter(Boolean).join('\n\n') || null,
      previous: progress.plan ?? revision.plan ?? revision.previous,
      approved: (hasPassedG1 && progress.plan) || revision.approved,
      design: progress.design ?? revision.design,
      interview: progress.interview,
      kept: wavesToKeep(progress, request.keepWaves),
      unasked: request.byAdviser ? revision.unasked + 1 : 0,
      requests: revision.requests.slice(progress.requests.answered),
    },
  };
}

export function withRequest(input: PlanInput, request: ChangeRequest): PlanInput {
  return { ...input, revision: { ...input.revision, requests: [...input.revision.requests, request] } };
}

export function wavesToKeep(progress: PlanProgress, keepWaves: number = Infinity): WaveProgress[] {
  const passed = progress.waves
    .filter(({ tip }) => tip !== null)
    .map((wave) => ({ ...wave, tasks: wave.tasks.filter(({ status }) => status === 'done') }))
    .filter(({ tasks }) => tasks.length > 0);
  const last = passed.at(-1)?.number ?? 0;
  if (keepWaves !== Infinity && keepWaves > last) {
    throw new UserError('bad_input', `This run has passed ${count(last, 'Wave')}. Keep that many, or fewer.`);
  }
  const rebased = passed.findLast(({ isRebased }) => isRebased)?.number ?? 0;
  if (keepWaves > 0 && keepWaves < rebased) {
    throw new UserError('bad_input', `Waves 1 to ${rebased} were rebased together. Keep them all, or none.`);
  }
  return passed.filter(({ number }) => number <= keepWaves).map((wave) => ({ ...wave, status: 'passed' }));
}

/** The part of a plan that kept Waves have finished. */
export function keptPart(kept: WaveProgress[], plan: Plan | null): Pick<Plan, 'tasks' | 'criteria'> {
  const done = new Set(kept.flatMap(({ tasks }) => tasks.map(({ task }) => task.id)));
  const tasks = plan?.tasks.filter(({ id }) => done.has(id)) ?? [];
  const cited = new Set(tasks.flatMap(({ criteria }) => criteria));
  return { tasks, criteria: plan?.criteria.filter(({ id }) => cited.has(id)) ?? [] };
}
