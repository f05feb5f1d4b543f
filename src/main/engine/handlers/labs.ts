import type { RunSummary } from '#shared/run';
import { UserError } from '#shared/errors';
import type { LabProgress, LabUnit, WrittenHypothesis } from '#shared/lab';
import { headline, shortSha } from '#shared/text';
import { requireAgent } from '../../agents/registry.ts';
import { createBranch } from '../../git/refs.ts';
import { trialName } from '../../lab/context.ts';
import {
  added,
  changed,
  findHypothesis,
  firstInput,
  type Hypothesis,
  type LabInput,
  retried,
} from '../../lab/input.ts';
import { validateLab } from '../../lab/validate.ts';
import { readChangeSoFar } from '../../lanes/change-so-far.ts';
import { laneId, type Project, toLane } from '../../lanes/lane.ts';
import { isPresent } from '../../lanes/open.ts';
import { saveWork } from '../../lanes/save.ts';
import type { ActiveRun } from '../../runs/active-run.ts';
import { createRun } from '../../runs/create.ts';
import { readKeptFindings } from '../../runs/kept.ts';
import { renderPrompt } from '../../runs/prompts.ts';
import { refuseIfDiscarded } from '../../runs/runner.ts';
import { insertClaims, listClaims } from '../../store/forge.ts';
import { findLane } from '../../store/lanes.ts';
import type { RunRow } from '../../store/schema.ts';
import { listProblems } from '../../support/typed-file.ts';
import { recordOverrides, teamSettings } from './agents.ts';
import type { HandlerContext, Handlers } from './context.ts';
import { planHandlers } from './plans.ts';
import { after, userName } from './runs.ts';

type Method =
  | 'startLab'
  | 'findings'
  | 'changeSoFar'
  | `${'add' | 'cancel' | 'retry' | 'fork' | 'keep' | 'continue'}Hypothesis`;

interface Lab {
  run: RunRow;
  input: LabInput;
  progress: LabProgress;
}

interface Amendment {
  input: LabInput;
  option: string;
  subject: string;
  why: string;
}

export const labHandlers: Handlers<Method> = {
  startLab: async (context, { lab, ...options }) => {
    const { project, runner } = context;
    const checked = validateLab(lab);
    if (!checked.ok) throw new UserError('bad_input', `The lab cannot be used:\n${listProblems(checked.problems)}`);

    const settings = await teamSettings(context, options);
    const input = firstInput(checked.value, settings.roles, settings.timeouts.job);
    const agents = new Set(input.hypotheses.map(({ assignment }) => assignment.agent));
    for (const agent of agents) await requireAgent(agent, settings, project.paths.root);
    const run = await createRun(project, {
      kind: 'lab',
      title: headline(input.question),
      input,
      settings,
      ...options,
      ...context.newRun,
    });
    await recordOverrides(context, run, options.overrides);
    return after(context, run, runner.attend(run));
  },

  addHypothesis: (context, { run, hypothesis }) => add(context, run, hypothesis, null),

  forkHypothesis: async (context, { run, hypothesis, as }) => {
    const lab = readLab(context.runner.inspect(run));
    const unit = findHypothesis(lab.progress.units, hypothesis);
    const { assignment } = findHypothesis(lab.input.hypotheses, hypothesis);
    const fork = { of: unit.id, commit: unit.commit ?? (await workSoFar(context.project, run, unit)) };
    return add(context, run, { ...as, agent: as.agent ?? assignment }, fork);
  },

  cancelHypothesis: (context, { run, hypothesis }) =>
    amend(context, run, ({ input, progress }) => {
      const { id, state } = findHypothesis(progress.units, hypothesis);
      if (state === 'finished') {
        throw new UserError('bad_input', `Hypothesis ${id} has finished, so there is nothing to cancel.`);
      }
      return { input: changed(input, id, { cancelled: true }), option: 'cancel', subject: id, why: 'Cancelled it.' };
    }),

  retryHypothesis: (context, { run, hypothesis, note }) =>
    amend(context, run, ({ input, progress }) => {
      const unit = findHypothesis(progress.units, hypothesis);
      return { input: retried(input, unit, note), option: 'retry', subject: unit.id, why: note || 'Started it again.' };
    }),

  keepHypothesis: async (context, { run, hypothesis, branch: chosen }) => {
    const { project, runner } = context;
    const lab = readLab(runner.inspect(run));
    const { id, commit } = unitWithWork(lab, hypothesis);
    const branch = chosen ?? `${lab.run.branch}-${id}`;
    refuseIfDiscarded(lab.run);
    await createBranch(project.paths.root, branch, commit);

    const keptAs = [...new Set([...findHypothesis(lab.input.hypotheses, id).keptAs, branch])];
    const who = await userName(context);
    runner.recordUserDecision(run, { gate: 'lab', subject: id, option: 'keep', who, why: `Kept it as ${branch}.` });
    await runner.attend(run, (active) => ({ input: changed(readLab(active).input, id, { keptAs }) }));
    return { branch, commit };
  },

  continueHypothesis: async (context, { run, hypothesis, request: wanted, autonomy }) => {
    const lab = readLab(context.runner.inspect(run));
    const unit = unitWithWork(lab, hypothesis);
    const kept = await labHandlers.findings(context, { run, hypothesis });
    const request = renderPrompt(
      'continue-hypothesis',
      {
        request: wanted || `Finish the work on: ${headline(unit.text)}`,
        question: lab.input.question,
        standing: unit.reason,
      },
      { hypothesis: unit.text, findings: kept?.markdown ?? '' },
    );
    const { store } = context.project;
    const newRun = { alongside: (plan: string) => insertClaims(store, plan, listClaims(store, run)) };
    const started = await planHandlers.startPlan({ ...context, newRun }, { request, autonomy, base: unit.commit });
    const why = `Continued it from ${shortSha(unit.commit)} as run ${started.id}.`;
    const who = await userName(context);
    context.runner.recordUserDecision(run, { gate: 'lab', subject: unit.id, option: 'continue', who, why });
    return started;
  },

  changeSoFar: ({ project, runner }, { run, hypothesis }) => {
    const lab = readLab(runner.inspect(run));
    const { lane, outcome } = findHypothesis(lab.progress.units, hypothesis);
    const row = lane && !outcome && findLane(project.store, laneId(run, lane));
    const found = row && toLane(project, row);
    return found && isPresent(found) ? readChangeSoFar(found, lab.run.base) : null;
  },

  findings: ({ project, runner }, { run, hypothesis }) => {
    const { findings, lane } = findHypothesis(readLab(runner.inspect(run)).progress.units, hypothesis);
    return findings && lane ? readKeptFindings(project, run, lane) : null;
  },
};

async function add(
  context: HandlerContext,
  run: string,
  written: WrittenHypothesis,
  fork: Hypothesis['fork'],
): Promise<RunSummary> {
  const { settings } = context.runner.inspect(run).run;
  if (written.agent) await requireAgent(written.agent.agent, settings, context.project.paths.root);
  return amend(context, run, (lab) => {
    const input = added(lab.input, [written], fork);
    const subject = input.hypotheses.at(-1)?.id ?? '';
    const why = fork ? `Forked it from ${fork.of}: ${written.text}` : written.text;
    return { input, option: fork ? 'fork' : 'add', subject, why };
  });
}

/** A lab that has finished is set going again. One that the user paused or stopped stays so. */
async function amend(context: HandlerContext, run: string, change: (lab: Lab) => Amendment): Promise<RunSummary> {
  const who = await userName(context);
  const amending = context.runner.attend(run, (active) => {
    const lab = readLab(active);
    if (lab.input.hypotheses.length === 0) {
      throw new UserError('bad_input', 'The lead’s hypotheses have not passed G1 yet. Ask for changes there.');
    }
    const { input, ...decision } = change(lab);
    context.runner.recordUserDecision(run, { gate: 'lab', who, ...decision });
    const { status } = lab.run;
    return { input, status: status === 'paused' || status === 'stopped' ? status : 'running' };
  });
  return after(context, run, amending);
}

function readLab({ run, progress }: ActiveRun): Lab {
  if (progress.kind !== 'lab') throw new UserError('bad_input', `Run ${run.id} is a ${run.kind} run, not a lab.`);
  return { run, input: run.input as LabInput, progress };
}

function unitWithWork({ progress }: Lab, id: string): LabUnit & { commit: string } {
  const { commit, ...unit } = findHypothesis(progress.units, id);
  if (commit) return { ...unit, commit };
  const why = unit.outcome === null ? 'Wait until its agent has finished.' : `${unit.reason}.`;
  throw new UserError('bad_input', `Hypothesis ${unit.id} has no commit. ${why}`);
}

/** What the lane of a hypothesis with no commit holds now, or held when it was released. */
async function workSoFar(project: Project, run: string, { id, attempt }: LabUnit): Promise<string | null> {
  const row = findLane(project.store, laneId(run, trialName(id, attempt)));
  if (!row) return null;
  const lane = toLane(project, row);
  const { uncommitted } = isPresent(lane) ? await saveWork(project, lane) : lane;
  return uncommitted ?? lane.head;
}
