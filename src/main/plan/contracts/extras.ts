// The jobs that size adds: the scout's notes, the adviser's analysis and the design. Each is an extra: it gets one
// turn, and with no usable result the run notes that and goes on.
import { stringify } from 'yaml';
import { z } from 'zod';
import { describeAssignment } from '#shared/config';
import { contractsOf, type Design, designSchema, type Research } from '#shared/contract';
import { text } from '#shared/lenient';
import { hasHumanInterface } from '#shared/plan';
import { headline } from '#shared/text';
import type { Job } from '../../runs/actions.ts';
import type { Flow } from '../../runs/flow.ts';
import { shorten } from '../../runs/memory/start.ts';
import { parseResult, perform } from '../../runs/perform.ts';
import { renderPrompt } from '../../runs/prompts.ts';
import { type Checked, checkShape } from '../../support/typed-file.ts';
import { LEAD_LANE, type PlannedRun, type PlanRun, REVIEW_LANE } from '../context.ts';
import { answersBrief } from './briefs.ts';
import { ceremonyOf } from './ceremony.ts';

const SCOUT_LANE = { name: 'scout', title: 'Scout' };
const EXTRA_SECONDS = 10 * 60;
const MAX_NOTES_LENGTH = 12_000;

const notesSchema = z.object({ notes: text });

export interface Extra<Value> {
  value?: Value;
  /** What was wanted and not given, a sentence each. */
  missed: string[];
}

/** `root` is outside any revision, so this is done once for the run. */
export function research(root: Flow, run: PlanRun): Extra<Research> {
  const { request, team, revision } = run.input;
  const { scouts, analyses } = ceremonyOf(run.input);
  if (!scouts || request === null) return { missed: [] };
  if (revision.plan) return root.recall('research') ?? { missed: [] };

  return root.remember('research', (flow) => {
    const notesOf = (lane: typeof SCOUT_LANE, job: Pick<Job, 'role' | 'job' | 'assignment'>): Checked<string> => {
      const prompt = (): string => renderPrompt(job.job, { request });
      const result = attemptExtra(flow.within(job.job), { ...lane, at: run.run.base }, { ...job, prompt }, notesSchema);
      return result.ok ? { ok: true, value: shorten(result.value.notes, MAX_NOTES_LENGTH) } : result;
    };
    run.progress.headline = 'The scout is reading the code';
    const [scout, analysis] = flow.both(
      () => notesOf(SCOUT_LANE, { role: 'scout', job: 'scout', assignment: team.scout }),
      (): Checked<string> =>
        analyses
          ? notesOf(REVIEW_LANE, { role: 'adviser', job: 'analyse', assignment: team.adviser })
          : { ok: true, value: '' },
    );
    perform(flow, 'release', { lanes: [SCOUT_LANE.name] });
    return {
      value: { scout: scout.ok ? scout.value : '', analysis: analysis.ok ? analysis.value : '' },
      missed: [
        ...(scout.ok ? [] : [`The lead planned without the scout’s notes: ${scout.problems[0]}`]),
        ...(analysis.ok ? [] : [`The lead planned without the adviser’s analysis: ${analysis.problems[0]}`]),
      ],
    };
  });
}

export function design(flow: Flow, run: PlannedRun): Extra<Design> {
  const { request, team, revision, memory } = run.input;
  const surfaces = run.plan.surfaces?.filter(hasHumanInterface) ?? [];
  if (surfaces.length === 0) return { missed: [] };
  if (revision.plan || ceremonyOf(run.input).isQuick) return { value: revision.design, missed: [] };

  return flow.remember('design', (inner) => {
    run.progress.headline = 'The lead is designing the interface';
    const prompt = (): string =>
      renderPrompt(
        'design',
        {
          request: [request, revision.note].filter(Boolean).join('\n\n'),
          answers: answersBrief(run.progress.interview),
          kept: memory
            ? ` Earlier designs are in \`${memory.folder}/design/\`; yours replaces that of its surface.`
            : '',
        },
        {
          contract: stringify({ ...contractsOf(run.plan), surfaces }),
          earlier: revision.design ? stringify(revision.design) : '',
        },
      );
    const job = { role: 'lead', job: 'design', assignment: team.lead, prompt } as const;
    const result = attemptExtra(inner, { ...LEAD_LANE, at: run.progress.tip }, job, designSchema);
    return result.ok
      ? { value: result.value, missed: [] }
      : { value: revision.design, missed: [`No design was made for this revision: ${result.problems[0]}`] };
  });
}

function attemptExtra<Value>(
  flow: Flow,
  lane: { name: string; title: string; at: string },
  job: Pick<Job, 'role' | 'job' | 'assignment' | 'prompt'>,
  schema: z.ZodType<Value>,
): Checked<Value> {
  const none = (cause: string): Checked<Value> => ({ ok: false, problems: [headline(cause, 200)] });
  const opened = flow.attempt('lane', lane);
  const turn = opened.ok
    ? flow.attempt('job', { ...job, lane: lane.name, schema, fresh: true, timeoutSeconds: EXTRA_SECONDS })
    : opened;
  if (!turn.ok) return none(turn.blocker.title);
  const { output, cutShort } = turn.result;
  if (output === null) return none(cutShort?.detail ?? `${describeAssignment(job.assignment)} gave no result`);
  const json = parseResult(output);
  const checked = json.ok ? checkShape(schema, json.value, (path) => `\`${path.join('.') || 'result'}\``) : json;
  return checked.ok ? checked : none(checked.problems[0] ?? '');
}
