import type { ApiInput } from '#shared/api';
import { UserError } from '#shared/errors';
import type { Plan } from '#shared/plan';
import type { PlanProgress } from '#shared/progress';
import type { RunSummary } from '#shared/run';
import { headline } from '#shared/text';
import { knowledgeFolder } from '../../knowledge/folder.ts';
import { deriveWaves } from '../../plan/derive-waves.ts';
import { firstRevision, keptPart, type PlanInput, revised, wavesToKeep } from '../../plan/revision.ts';
import { validatePlan } from '../../plan/validate.ts';
import { languageOf } from '../../router/language.ts';
import { escapeOf } from '../../router/route.ts';
import { sizeOf } from '../../router/size.ts';
import { Utterance } from '../../router/utterance.ts';
import type { ActiveRun } from '../../runs/active-run.ts';
import { createRun } from '../../runs/create.ts';
import { withoutIssueText } from '../../runs/issue-request.ts';
import type { MemoryInput } from '../../runs/memory/input.ts';
import { startMemory } from '../../runs/memory/start.ts';
import { findTask } from '../../runs/memory/task-list.ts';
import { type Checked, listProblems } from '../../support/typed-file.ts';
import { recordOverrides, teamSettings } from './agents.ts';
import type { HandlerContext, Handlers } from './context.ts';
import { after, userName } from './runs.ts';

export const planHandlers: Handlers<'startPlan' | 'revise' | 'previewPlan'> = {
  startPlan: (context, input) => startPlanRun(context, input, null),

  revise: async (context, { run, note, plan: raw, keepWaves }) => {
    if (raw === undefined && !note && keepWaves === undefined) {
      throw new UserError(
        'bad_input',
        'Say what is to change in a note, give an edited plan, or choose a Wave to rewind to.',
      );
    }
    const who = await userName(context);
    const revising = context.runner.attend(run, (active) => {
      const { input, progress } = readPlanRun(active);
      // A rewind with nothing else runs the same plan again from there.
      const written = raw ?? (note ? null : progress.plan);
      const plan = written ? requireValid(validatePlan(written, keptOf(active, keepWaves))) : undefined;
      const next = revised(input, progress, { plan, note, keepWaves });
      const subject = `Revision ${next.revision.number}, keeping ${next.revision.kept.length} of the passed Waves`;
      context.runner.recordUserDecision(run, {
        gate: 'plan',
        subject,
        option: 'revise',
        who,
        why: note || 'Edited the plan.',
      });
      return { input: next, status: 'running' };
    });
    return after(context, run, revising);
  },

  previewPlan: ({ runner }, { run, plan, keepWaves }) => {
    const kept = keptOf(runner.inspect(run), keepWaves);
    const checked = validatePlan(plan, kept);
    if (!checked.ok) return { problems: checked.problems, waves: [] };
    const waves = deriveWaves(checked.value.tasks.slice(kept.tasks.length));
    return { problems: [], waves: waves.map((tasks) => tasks.map(({ id }) => id)) };
  },
};

export async function startPlanRun(
  context: HandlerContext,
  start: ApiInput<'startPlan'>,
  adopted: MemoryInput['adopted'],
): Promise<RunSummary> {
  const { request, plan: raw, autonomy, base, snapshot, overrides, budget, parent: parentName } = start;
  const { project, runner } = context;
  const plan = raw === undefined ? null : requireValid(validatePlan(raw));
  const title = plan?.title ?? adopted?.title ?? (request && headline(request));
  if (!title) throw new UserError('bad_input', 'Describe the work, or give a plan.');
  const folder = knowledgeFolder(project.paths.root);
  const parent = parentName === undefined ? null : findTask(project, parentName).name;

  const settings = await teamSettings(context, { overrides, budget });
  const memory = folder.isOn ? await startMemory(project.store, folder, { adopted, parent }) : undefined;
  const input: PlanInput = {
    request: request ?? null,
    ...readRequest(start, context.newRun?.title),
    team: settings.roles,
    revision: firstRevision(plan),
    memory,
  };
  const run = await createRun(project, {
    kind: 'plan',
    title,
    input,
    settings,
    autonomy,
    base,
    snapshot,
    ...context.newRun,
  });
  await recordOverrides(context, run, overrides);
  return after(context, run, runner.attend(run));
}

/** An issue's text is not the user's own, so its title stands in for it. */
function readRequest(
  { request, plan, size, language, stance }: ApiInput<'startPlan'>,
  title: string | undefined,
): Pick<PlanInput, 'size' | 'language' | 'stance'> {
  if (request === undefined) return { language };
  const own = [title, withoutIssueText(request)].filter(Boolean).join('\n');
  if (plan !== undefined) return { language: language ?? languageOf(own) };
  return {
    size: size ?? sizeOf(own),
    language: language ?? languageOf(own),
    stance: stance ?? escapeOf(new Utterance(own)),
  };
}

function readPlanRun({ run, progress }: ActiveRun): { input: PlanInput; progress: PlanProgress } {
  if (progress.kind !== 'plan')
    throw new UserError('bad_input', `Run ${run.id} is a ${run.kind} run, which has no plan.`);
  return { input: run.input as PlanInput, progress };
}

function keptOf(active: ActiveRun, keepWaves: number | undefined): Pick<Plan, 'tasks' | 'criteria'> {
  const { input, progress } = readPlanRun(active);
  return keptPart(wavesToKeep(progress, keepWaves), progress.plan ?? input.revision.previous);
}

function requireValid(checked: Checked<Plan>): Plan {
  if (checked.ok) return checked.value;
  throw new UserError('bad_plan', `The plan cannot be used:\n${listProblems(checked.problems)}`);
}
