import { type Dossier, type DossierOption, type Evidence, STOP } from '#shared/dossier';
import { riskOf } from '#shared/plan';
import type { PlanProgress, Tolerated } from '#shared/progress';
import { describeDegraded } from '#shared/team';
import { count, duration, someOf } from '#shared/text';
import { describeBudget } from '#shared/usage';
import { teamRisks } from '../../agents/roles.ts';
import type { Advice } from '../adviser.ts';
import type { Ran } from '../checks.ts';
import type { PlannedRun } from '../context.ts';
import { ceremonyOf } from '../contracts/ceremony.ts';
import { plannedFloor } from '../floor.ts';
import { contractEvidence, contractRisks } from './contract.ts';
import { unknownProfiles } from '../gates/profiles.ts';
import { lintPlan } from '../lint.ts';

interface Facts {
  baseline: Ran[];
  failing: Tolerated;
  review: Advice | null;
  why: string;
}

const APPROVE: DossierOption = { id: 'approve', label: 'Approve and run', effect: 'Agents start on the first Wave.' };

const PAST_FAILING_BASE: DossierOption[] = [
  { id: 'approve', label: 'Tolerate and run', effect: 'Only new failures block. The report lists what was tolerated.' },
  {
    id: 'fix-first',
    label: 'Fix them first, then run',
    effect: 'Adds a first Wave that may change any file to make them pass.',
  },
];

export function approvalDossier(run: PlannedRun, facts: Facts): Dossier {
  const { review, failing, why } = facts;
  const { number } = run.input.revision;
  const wantsChanges = review !== null && review.verdict !== 'pass';
  const changes: DossierOption = {
    id: 'changes',
    label: 'Request changes',
    effect: `The lead writes a new revision from your note${wantsChanges ? ', or else from the adviser’s' : ''}.`,
    note: wantsChanges ? 'optional' : 'required',
  };
  return {
    form: 'recommendation',
    gate: 'G1',
    title: number > 1 ? `Approve revision ${number} of "${run.plan.title}"?` : `Approve the plan "${run.plan.title}"?`,
    why,
    verified: [...evidence(run, facts), ...contractEvidence(run)],
    risks: [
      ...plannedFloor(run),
      ...contractRisks(run),
      ...unknownProfiles(run.plan, run.run.settings),
      ...risks(run, facts),
      ...lintPlan(run),
    ],
    recommended: wantsChanges ? 'changes' : 'approve',
    confidence: review?.confidence ?? 'low',
    rationale: review?.rationale ?? 'The plan is valid, but the adviser gave no verdict on it. Read it yourself.',
    output: run.progress.changes.join('\n') || undefined,
    options: [...(Object.keys(failing).length > 0 ? PAST_FAILING_BASE : [APPROVE]), changes, STOP],
  };
}

function evidence({ progress, run }: PlannedRun, { baseline, failing, review }: Facts): Evidence[] {
  const waves = progress.waves.slice(progress.keptWaves);
  const tasks = waves.flatMap((wave) => wave.tasks).length;
  const budget = describeBudget(run.settings.budget ?? {});
  const items: Evidence[] = [
    {
      text: `${count(tasks, 'task')} in ${count(waves.length, 'Wave')}; no two in a Wave share a file or a resource`,
      passed: true,
    },
    {
      text: `It takes ${count(jobsAhead(progress), 'more job')} with its reviews, and one more for each repair${budget && `. Its budget is ${budget}`}`,
      passed: true,
    },
  ];
  if (progress.plan?.refactor)
    items.push({ text: 'It is a refactoring: work that changes an existing assertion is sent back', passed: true });
  if (progress.keptWaves > 0)
    items.push({ text: `Keeps ${count(progress.keptWaves, 'Wave')} that passed`, passed: true });
  for (const { check, result } of baseline) {
    const { terminal, seconds, detail } = result;
    if (result.outcome === 'passed') {
      const how = result.cached ? 'cached' : (result.remark ?? duration(seconds));
      items.push({ text: `${check.name} passes on ${run.baseName} (${how})`, passed: true, terminal });
    } else if (Object.hasOwn(failing, check.name)) {
      items.push({ text: `${check.name} already fails on ${run.baseName}: it ${detail}`, passed: false, terminal });
    }
  }
  if (review) {
    const passed = review.verdict === 'pass';
    const text = `The adviser, ${review.by}, ${passed ? 'found nothing blocking' : 'objects to the plan'}`;
    items.push({ text, passed, terminal: review.terminal });
  }
  return items;
}

/** If nothing fails: one for each task, a review of each Wave, and the final review. */
function jobsAhead({ waves, keptWaves }: PlanProgress): number {
  return waves.slice(keptWaves).reduce((jobs, { tasks }) => jobs + tasks.length + 1, 1);
}

function risks({ plan, run, input, progress }: PlannedRun, { failing, review }: Facts): string[] {
  const isLed = input.revision.plan === null;
  const { scouts, analyses } = ceremonyOf(input);
  // The plan's review is behind it, and so are these.
  const behind = [isLed, scouts, analyses, progress.design, ...progress.interview].filter(Boolean);
  const jobs = jobsAhead(progress) + behind.length + 1;
  const critical = plan.tasks.filter((task) => riskOf(task, plan) === 'critical').map(({ id }) => id);
  const failingCommands = new Set(
    run.settings.checks.filter(({ name }) => Object.hasOwn(failing, name)).map((check) => check.run),
  );
  const burdened = plan.tasks.filter(({ verify }) => failingCommands.has(verify)).map(({ id }) => id);
  const unnamed = Object.keys(failing).filter((name) => failing[name]?.length === 0);
  return [
    !run.settings.sandbox.enabled && 'There is no sandbox: agents and checks run with all of your access',
    critical.length > 0 && `Critical, so never skipped without you: ${someOf(critical)}`,
    run.settings.checks.length === 0 && 'The project has no checks set, so only the verify commands guard the work',
    unnamed.length > 0 && `The output of ${someOf(unnamed)} names no test, so tolerating it also hides new failures`,
    burdened.length > 0 &&
      `A verify command is never tolerated, so ${someOf(burdened)} must also fix what already fails`,
    review && describeDegraded(review.standing),
    ...teamRisks(run.settings, {
      worker: input.team.worker,
      adviser: input.team.adviser,
      ...(isLed && { lead: input.team.lead }),
    }),
    jobs > (run.settings.budget?.jobs ?? Infinity) &&
      `It needs more jobs than its budget of ${run.settings.budget?.jobs}, so it will stop to ask before it is done`,
  ].filter((risk) => typeof risk === 'string');
}
