// A plan run, from request to branch. Start reading here; `runs/flow.ts` says how such code is run.
import type { PlanProgress } from '#shared/progress';
import { count } from '#shared/text';
import { type Flow, replay } from '../runs/flow.ts';
import type { Next, RunKind, RunState } from '../runs/kind.ts';
import { MEMORY_EFFECTS } from '../runs/memory/actions.ts';
import { perform } from '../runs/perform.ts';
import { PLAN_EFFECTS } from './actions.ts';
import { sayNotUpdated } from '../runs/update.ts';
import { approvePlan } from './approval.ts';
import { checkBase } from './checks.ts';
import { allTasks, LEAD_LANE, type PlannedRun, type PlanRun, SHARED_LANES } from './context.ts';
import { followRebase } from './contracts/keep.ts';
import { draftPlan } from './draft.ts';
import { type Final, passFinalGate } from './final.ts';
import { passIssueGate } from './issue-approval.ts';
import { finishTask, saveTask } from './memory.ts';
import { describeOutcome, withMemory } from './outcome.ts';
import { answerRequests, hasWaitingRequests } from './requests.ts';
import type { PlanInput } from './revision.ts';
import { takeUpdate } from './update.ts';
import { runWave } from './wave.ts';

export const effects: RunKind['effects'] = { ...MEMORY_EFFECTS, ...PLAN_EFFECTS };

export function next(state: RunState<PlanInput>): Next<PlanProgress> {
  const run: PlanRun = { ...state, progress: startingProgress(state) };
  const { actions, value: ending } = replay(state.steps, (flow) => carryOut(flow, run));
  return { actions, ending, progress: run.progress };
}

function carryOut(root: Flow, unplanned: PlanRun): 'done' | 'partial' {
  const { progress, input } = unplanned;
  const flow = root.within(`revision-${input.revision.number}`);
  if (input.revision.number > 1) perform(flow, 'release', { allBut: SHARED_LANES });

  const [baseline, draft] = flow.both(
    () => root.remember('base', (inner) => checkBase(inner, unplanned)),
    () => draftPlan(root, flow, unplanned),
  );
  const run: PlannedRun = { ...unplanned, plan: draft.plan };
  approvePlan(flow, run, baseline, draft.review);
  passIssueGate(flow, run);

  progress.phase = 'waves';
  saveTask(flow, run, 'in_progress');
  flow.background('release', { lanes: [LEAD_LANE.name] });
  perform(flow, 'advance', { commit: progress.tip });
  const updates = input.revision.updates?.slice();
  for (let round = 1, ended = progress.keptWaves; ; round++, ended = progress.waves.length) {
    progress.phase = 'waves';
    runWaves(flow, run, ended);

    progress.phase = 'final';
    const final = passFinalGate(flow, run);
    const { problem } = perform(flow, 'advance', { commit: progress.tip });
    // Not remembered, so that a request which comes later carries the run on from here.
    const updated = takeUpdate(flow, run, updates);
    if (updated?.commit) followRebase(flow, run);
    if (updated?.commit || hasWaitingRequests(run)) continue;
    const ending = conclude(flow, run, round, final, problem);
    if (updated?.problem) sayNotUpdated(progress, updated.problem);
    return ending;
  }
}

/** Before each Wave, and after the last, is a safe point at which to take up what the user has asked for. */
function runWaves(flow: Flow, run: PlannedRun, ended: number): void {
  for (let index = ended; ; index++) {
    if (answerRequests(flow, run, index)) continue;
    const wave = run.progress.waves[index];
    if (!wave) return;
    runWave(flow, run, wave);
  }
}

function conclude(
  flow: Flow,
  run: PlannedRun,
  round: number,
  final: Final,
  branchProblem: string | null,
): 'done' | 'partial' {
  const { progress } = run;
  const tasks = allTasks(run);
  const done = tasks.filter(({ status }) => status === 'done').length;
  const isWhole = final.passed && done === tasks.length;
  const finished = finishTask(flow, run, round, final, isWhole);
  const problem = finished ? finished.problem : branchProblem;
  progress.phase = 'ended';
  progress.outcome = withMemory(describeOutcome(run, final, problem), progress.tip, finished);
  progress.tip = finished?.head ?? progress.tip;
  const warned = progress.warned?.length ? `, past ${count(progress.warned.length, 'warning')}` : '';
  progress.headline = isWhole
    ? `${count(done, 'task')} done, ${problem ? 'but its branch could not be moved' : 'branch ready'}`
    : `Partial: ${done} of ${count(tasks.length, 'task')} done${warned}`;
  return isWhole ? 'done' : 'partial';
}

function startingProgress({ run, input: { request, size, revision } }: RunState<PlanInput>): PlanProgress {
  return {
    kind: 'plan',
    headline: revision.plan ? 'Checking the base and the plan' : 'The lead is planning',
    phase: 'planning',
    request,
    size,
    interview: [...revision.interview],
    revision: revision.number,
    changes: [],
    plan: null,
    keptWaves: revision.kept.length,
    // Copies, because an Update changes them.
    waves: revision.kept.map((wave) => ({ ...wave })),
    tip: revision.kept.at(-1)?.tip ?? run.base,
    tolerated: {},
    requests: { sent: revision.requests.length, taken: 0, answered: 0 },
    outcome: null,
  };
}
