// G1. An approval binds to one revision: its steps are keyed by it.
import { riskOf, type Task } from '#shared/plan';
import type { Tolerated } from '#shared/progress';
import { whyNotAlone } from '../runs/adviser.ts';
import { failuresOf } from '../runs/checks.ts';
import type { Flow } from '../runs/flow.ts';
import { autonomyNow } from '../runs/overrides/autonomy.ts';
import { ask, perform } from '../runs/perform.ts';
import { type Advice, instructionOf } from './adviser.ts';
import type { Ran } from './checks.ts';
import { newWave, type PlannedRun, revise } from './context.ts';
import { approvalDossier } from './dossiers/approval.ts';
import { plannedFloor } from './floor.ts';

const MAX_UNASKED_REVISIONS = 2;

export function approvePlan(flow: Flow, run: PlannedRun, baseline: Ran[], review: Advice | null): void {
  const { progress } = run;
  const failing = stillFailing(run, baseline);
  progress.phase = 'approval';

  const choice = flow.remember('G1', (inner) => decide(inner, run, baseline, failing, review));
  if (choice === 'fix-first') addFixWave(run, baseline, failing);
  else progress.tolerated = failing;
}

/** The base's failures, less those that the kept Waves have fixed. */
function stillFailing(run: PlannedRun, baseline: Ran[]): Tolerated {
  return run.input.revision.kept.at(-1)?.tolerated ?? failuresOf(baseline);
}

function decide(flow: Flow, run: PlannedRun, baseline: Ran[], failing: Tolerated, review: Advice | null): string {
  const { revision } = run.input;
  const reason = reasonToAsk(flow, run, failing, review);
  if (review && reason === null) {
    const passes = review.verdict === 'pass';
    const subject = `Revision ${revision.number} of the plan`;
    const option = passes ? 'approve' : 'changes';
    perform(flow, 'decision', { gate: 'G1', subject, option, by: 'adviser', who: review.by, why: review.rationale });
    return passes ? option : revise(flow, run, { note: instructionOf(review), byAdviser: true });
  }

  run.progress.headline = 'Plan ready to approve';
  const { option, note } = ask(flow, approvalDossier(run, { baseline, failing, review, why: reason ?? '' }));
  return option === 'changes' ? revise(flow, run, { note: note || (review ? instructionOf(review) : '') }) : option;
}

/** Null when the adviser may decide alone. */
function reasonToAsk(flow: Flow, planned: PlannedRun, failing: Tolerated, review: Advice | null): string | null {
  const { run, input, plan } = planned;
  if (autonomyNow(flow, run) !== 'autonomous')
    return 'No agent changes a file until you approve. The work then runs on a branch of its own.';
  if (plannedFloor(planned).length > 0)
    return 'The plan reaches the human floor, which needs you at every autonomy level.';
  if (planned.progress.contract?.changes.length)
    return 'The plan changes a contract that was agreed before, and only you can approve that.';
  if (!run.settings.sandbox.enabled && input.revision.plan === null)
    return 'There is no sandbox, so you see the lead’s commands before they run.';
  if (!review) return 'The adviser gave no verdict, so the plan cannot pass without you.';
  const notAlone = whyNotAlone(review, run.settings, 'plan');
  if (notAlone) return notAlone;
  const risks = [...plan.tasks.map((task) => riskOf(task, plan)), ...plan.criteria.map(({ risk }) => risk)];
  if (risks.includes('critical')) return 'Part of the plan is critical, and that is never approved without you.';
  if (Object.keys(failing).length > 0)
    return 'Checks already fail on the base, and only you can choose to tolerate that.';
  if (review.confidence === 'low') return 'The adviser has low confidence in its verdict.';
  const mayReplan = input.revision.plan === null && input.revision.unasked < MAX_UNASKED_REVISIONS;
  return review.verdict === 'pass' || (review.verdict === 'fix' && mayReplan)
    ? null
    : 'The adviser found something blocking.';
}

/** Puts a Wave before the others, whose one task is to make the failing checks pass. */
function addFixWave({ progress, input }: PlannedRun, baseline: Ran[], failing: Tolerated): void {
  const checks = baseline.map(({ check }) => check).filter(({ name }) => Object.hasOwn(failing, name));
  const commands = checks.map(({ run, cwd }) =>
    cwd ? `cd '${cwd.replaceAll("'", String.raw`'\''`)}' && ${run}` : run,
  );
  const task: Task = {
    // No id in a plan can hold a plus sign.
    id: `fix-base+${input.revision.number}`,
    goal: `Fix what already fails: ${checks.map(({ name }) => name).join(', ')}\n\nFix the cause. Do not weaken or remove a test.`,
    after: [],
    scope: ['**'],
    verify: commands.length === 1 ? commands.join('') : commands.map((command) => `(${command})`).join(' && '),
    criteria: [],
  };
  const first = (progress.waves[progress.keptWaves - 1]?.number ?? 0) + 1;
  const planned = progress.waves.splice(progress.keptWaves).map(({ tasks }) => tasks.map((entry) => entry.task));
  const dependants = planned.map((tasks) => tasks.map((entry) => ({ ...entry, after: [...entry.after, task.id] })));
  progress.waves.push(...[[task], ...dependants].map((tasks, index) => newWave(first + index, tasks)));
}
