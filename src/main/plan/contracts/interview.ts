// The lead's turns before there is a plan: its questions, the user's answers, and one chance to close a contract's gaps.
import { stringify } from 'yaml';
import { z } from 'zod';
import { MAX_QUESTIONS, type Question, questionsSchema, wellAskedSchema } from '#shared/job-results';
import { type Plan, planFields, planSchema } from '#shared/plan';
import type { Job } from '../../runs/actions.ts';
import type { Flow } from '../../runs/flow.ts';
import type { TaskNotes } from '../../runs/memory/task-state.ts';
import { autonomyNow } from '../../runs/overrides/autonomy.ts';
import { ask, attemptResult, insist, perform } from '../../runs/perform.ts';
import { renderPrompt } from '../../runs/prompts.ts';
import { type Checked, checkShape } from '../../support/typed-file.ts';
import { planBrief } from '../briefs.ts';
import { LEAD_LANE, type PlanRun } from '../context.ts';
import { questionDossier } from '../dossiers/question.ts';
import { notesSchema, readNotes, saveTask } from '../memory.ts';
import { keptPart } from '../revision.ts';
import { validatePlan } from '../validate.ts';
import { type Asking, ceremonyBrief } from './briefs.ts';
import { ceremonyOf, saysJustBuildIt } from './ceremony.ts';
import { type Agreed, reviewContracts } from './review.ts';

const leadResultSchema = z.union([planSchema, wellAskedSchema]);
const withNotesSchema = z.union([z.object({ ...planFields, notes: notesSchema.optional() }), wellAskedSchema]);

/** How often questions go back to the lead once the interview is over. */
const MAX_REFUSALS = 2;

const TAKE_RECOMMENDED = 'Use your recommended answers.';
const USE_JUDGEMENT = 'Use your recommended answers and your own judgement. Ask nothing more.';

export interface Written {
  plan: Plan;
  notes?: TaskNotes;
}

type Result = Written | { questions: Question[] };

export function askLead(flow: Flow, run: PlanRun, agreed: Agreed): Written {
  const { progress, input } = run;
  const { turns, isQuick } = ceremonyOf(input);
  progress.headline = 'The lead is planning';
  saveTask(flow, run, 'planning');
  perform(flow, 'lane', { ...LEAD_LANE, at: progress.tip });

  // Nobody may be there to interview under autonomous, and a revision has had its interview.
  const leads = !isQuick && input.revision.previous === null && autonomyNow(flow, run.run) !== 'autonomous';
  // A revision that the user asks for is a new wish. One that the adviser asks for is not.
  const isAsRequested = input.revision.unasked === input.revision.number - 1;
  let isClosed = isAsRequested && saysJustBuildIt(input.request);
  for (let turn = 1; ; turn++) {
    const asking = isClosed || turn > turns ? 'closed' : leads ? 'lead' : 'sparing';
    const job = leadJob(run, agreed, asking);
    // A lead that cannot plan without its answer would otherwise be blocked, with no way to give it one.
    let tries = 0;
    const check = (json: unknown): Checked<Result> =>
      checkResult(json, run, asking !== 'closed' || ++tries > MAX_REFUSALS);
    const { value, by } = insist(flow, () => attemptResult(flow, job, check));
    progress.author = by;
    if (!('questions' in value))
      return !isQuick && value.plan.surfaces?.length ? closeGaps(flow, run, agreed, value) : value;

    const { questions } = value;
    progress.headline = 'The lead has questions';
    progress.questions = questions;
    const { option, note } = ask(flow, questionDossier(questions, turn, Math.max(turn, turns)));
    progress.headline = 'The lead is planning';
    progress.questions = undefined;
    isClosed = option === 'assume' || saysJustBuildIt(note);
    const standing = isClosed ? USE_JUDGEMENT : option === 'recommended' && TAKE_RECOMMENDED;
    progress.interview.push({ questions, answer: [note, standing].filter(Boolean).join('\n') });
  }
}

/** The first plan stands unless the second has fewer gaps. G1 shows whatever remains. */
function closeGaps(flow: Flow, run: PlanRun, agreed: Agreed, first: Written): Written {
  const gapsOf = ({ plan }: Written): string[] => reviewContracts(plan, agreed, false).contract.gaps;
  const gaps = gapsOf(first);
  if (gaps.length === 0) return first;

  run.progress.headline = 'The lead is closing gaps in the contract';
  const job = leadJob(run, agreed, 'closed');
  const prompt = (): string =>
    renderPrompt('plan-gaps', { job: job.prompt() }, { gaps: gaps.join('\n'), plan: stringify(first.plan) });
  const outcome = attemptResult(flow, { ...job, prompt }, (json) => checkResult(json, run, false));
  if (!outcome.ok) return first;
  const { value, by } = outcome.result;
  if ('questions' in value || !value.plan.surfaces?.length || gapsOf(value).length >= gaps.length) return first;
  run.progress.author = by;
  return { plan: value.plan, notes: value.notes ?? first.notes };
}

function leadJob(run: PlanRun, { stored }: Agreed, asking: Asking): Job {
  const { team, revision, memory } = run.input;
  const kept = keptPart(revision.kept, revision.previous);
  return {
    lane: LEAD_LANE.name,
    role: 'lead',
    job: 'plan',
    assignment: team.lead,
    prompt: () => `${planBrief(run, kept.tasks).trimEnd()}\n\n${ceremonyBrief(run, stored, asking)}`,
    schema: memory ? withNotesSchema : leadResultSchema,
  };
}

function checkResult(json: unknown, { input }: PlanRun, mayAsk: boolean): Checked<Result> {
  if (json instanceof Object && 'questions' in json && !('tasks' in json)) {
    if (!mayAsk) return { ok: false, problems: ['The interview is over. Write the plan, not questions.'] };
    const asked = checkShape(questionsSchema, json, (path) => `\`${path.join('.')}\``);
    // The lead sees which were put, and can ask the rest in its next turn.
    return asked.ok ? { ok: true, value: { questions: asked.value.questions.slice(0, MAX_QUESTIONS) } } : asked;
  }
  const hasNotes = input.memory !== undefined && json instanceof Object && 'notes' in json;
  const { notes, ...rest } = hasNotes ? json : { notes: undefined };
  const checked = validatePlan(hasNotes ? rest : json, keptPart(input.revision.kept, input.revision.previous));
  return checked.ok ? { ok: true, value: { plan: checked.value, notes: readNotes(notes) } } : checked;
}
