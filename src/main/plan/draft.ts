// From a request, or the user's own plan, to a plan with its Waves and the adviser's opinion of it.
import { z } from 'zod';
import { type Question, questionsSchema } from '#shared/job-results';
import { type Plan, planFields, planSchema } from '#shared/plan';
import type { Job } from '../runs/actions.ts';
import type { Flow } from '../runs/flow.ts';
import type { TaskNotes } from '../runs/memory/task-state.ts';
import { ask, attemptResult, insist, perform } from '../runs/perform.ts';
import { type Checked, checkShape } from '../support/typed-file.ts';
import { type Advice, reviewPlan } from './adviser.ts';
import { planBrief } from './briefs.ts';
import { comparePlans } from './compare.ts';
import { LEAD_LANE, newWave, type PlanRun } from './context.ts';
import { deriveWaves } from './derive-waves.ts';
import { questionDossier } from './dossiers/question.ts';
import { notesSchema, readNotes, saveTask } from './memory.ts';
import { keptPart } from './revision.ts';
import { validatePlan } from './validate.ts';

const leadResultSchema = z.union([planSchema, questionsSchema]);
const withNotesSchema = z.union([z.object({ ...planFields, notes: notesSchema.optional() }), questionsSchema]);

interface Written {
  plan: Plan;
  notes?: TaskNotes;
}

export function draftPlan(flow: Flow, run: PlanRun): { plan: Plan; review: Advice | null } {
  const { progress } = run;
  const { revision } = run.input;
  const { plan, waves, changes, interview, author, notes } = flow.remember('plan', (inner) => {
    const { plan: written, ...rest } = revision.plan ? { plan: revision.plan } : askLead(inner, run);
    const done = new Set(keptPart(revision.kept, revision.previous).tasks.map(({ id }) => id));
    return {
      ...rest,
      plan: written,
      interview: progress.interview,
      author: progress.author,
      waves: deriveWaves(written.tasks.filter(({ id }) => !done.has(id))),
      changes: revision.previous ? comparePlans(revision.previous, written) : [],
    };
  });

  const lastKept = revision.kept.at(-1)?.number ?? 0;
  progress.plan = plan;
  progress.author = author;
  progress.changes = changes;
  progress.interview = interview;
  progress.waves.push(...waves.map((tasks, index) => newWave(lastKept + index + 1, tasks)));
  progress.headline = 'Checking the base and the plan';
  perform(flow, 'name', { title: plan.title });
  saveTask(flow, run, 'planning', notes);
  return { plan, review: flow.remember('plan-review', (inner) => reviewPlan(inner, { ...run, plan })) };
}

function askLead(flow: Flow, run: PlanRun): Written {
  const { team, revision, memory } = run.input;
  const kept = keptPart(revision.kept, revision.previous);
  const { interview } = run.progress;
  saveTask(flow, run, 'planning');
  perform(flow, 'lane', { ...LEAD_LANE, at: run.progress.tip });

  for (;;) {
    const prompt = (): string => planBrief(run, kept.tasks);
    const job: Job = {
      lane: LEAD_LANE.name,
      role: 'lead',
      job: 'plan',
      assignment: team.lead,
      prompt,
      schema: memory ? withNotesSchema : leadResultSchema,
    };
    const { value, by } = insist(flow, () =>
      attemptResult(flow, job, (json) => checkLeadResult(json, kept, memory !== undefined)),
    );
    run.progress.author = by;
    if (!('questions' in value)) return value;

    run.progress.headline = 'The lead has questions';
    const { option, note } = ask(flow, questionDossier(value.questions));
    run.progress.headline = 'The lead is planning';
    const answer =
      option === 'answer' ? note : 'Use your recommended answers and your own judgement. Ask nothing more.';
    interview.push({ questions: value.questions, answer });
  }
}

function checkLeadResult(
  json: unknown,
  kept: Pick<Plan, 'tasks' | 'criteria'>,
  takesNotes: boolean,
): Checked<Written | { questions: Question[] }> {
  const asksQuestions = json instanceof Object && 'questions' in json && !('tasks' in json);
  if (asksQuestions) return checkShape(questionsSchema, json, (path) => `\`${path.join('.')}\``);
  const hasNotes = takesNotes && json instanceof Object && 'notes' in json;
  const { notes, ...rest } = hasNotes ? json : { notes: undefined };
  const checked = validatePlan(hasNotes ? rest : json, kept);
  return checked.ok ? { ok: true, value: { plan: checked.value, notes: readNotes(notes) } } : checked;
}
