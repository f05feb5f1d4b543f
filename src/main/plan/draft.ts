// From a request, or the user's own plan, to a plan with its contracts, its Waves and the adviser's opinion of it.
import { contractsOf, type Research } from '#shared/contract';
import type { Plan } from '#shared/plan';
import type { Flow } from '../runs/flow.ts';
import type { TaskNotes } from '../runs/memory/task-state.ts';
import { perform } from '../runs/perform.ts';
import { type Advice, reviewPlan } from './adviser.ts';
import { comparePlans } from './compare.ts';
import { newWave, type PlanRun } from './context.ts';
import { contractChanges } from './contracts/changes.ts';
import { design, research } from './contracts/extras.ts';
import { NOTHING_STORED } from './contracts/files.ts';
import { askLead, type Written } from './contracts/interview.ts';
import { type Agreed, reviewContracts } from './contracts/review.ts';
import { deriveWaves } from './derive-waves.ts';
import { saveTask } from './memory.ts';
import { keptPart } from './revision.ts';

/** What is done in `root` is done once for the run, and what is done in `flow` once for each revision. */
export function draftPlan(root: Flow, flow: Flow, run: PlanRun): { plan: Plan; review: Advice | null } {
  const { progress } = run;
  const { revision, memory } = run.input;
  const stored = memory ? perform(root, 'readContracts', { folder: memory.folder, at: run.run.base }) : NOTHING_STORED;
  const found = research(root, run);
  progress.research = found.value;
  progress.missed = found.missed;

  const { plan, waves, changes, contract, interview, author, notes } = flow.remember('plan', (inner) => {
    const agreed: Agreed = { stored, approved: revision.approved };
    const written: Written = revision.plan ? { plan: revision.plan } : askLead(inner, run, agreed);
    const reviewed = reviewContracts(written.plan, agreed, revision.plan !== null);
    const done = new Set(keptPart(revision.kept, revision.previous).tasks.map(({ id }) => id));
    return {
      ...reviewed,
      notes: written.notes,
      interview: progress.interview,
      author: progress.author,
      waves: deriveWaves(reviewed.plan.tasks.filter(({ id }) => !done.has(id))),
      changes: revision.previous ? changesBetween(revision.previous, reviewed.plan) : [],
    };
  });

  const lastKept = revision.kept.at(-1)?.number ?? 0;
  Object.assign(progress, { plan, author, changes, contract, interview });
  progress.waves.push(...waves.map((tasks, index) => newWave(lastKept + index + 1, tasks)));
  progress.headline = 'Checking the base and the plan';
  perform(flow, 'name', { title: plan.title });
  saveTask(flow, run, 'planning', notes || revision.previous === null ? withResearch(notes, found.value) : undefined);

  const [review, designed] = flow.both(
    () => flow.remember('plan-review', (inner) => reviewPlan(inner, { ...run, plan })),
    () => design(flow, { ...run, plan }),
  );
  progress.design = designed.value;
  progress.missed = [...found.missed, ...designed.missed];
  return { plan, review };
}

function changesBetween(before: Plan, after: Plan): string[] {
  const terms = contractChanges({ ...contractsOf(before), criteria: [] }, contractsOf(after));
  return [...comparePlans(before, after), ...terms];
}

function withResearch(notes: TaskNotes | undefined, found: Research | undefined): TaskNotes | undefined {
  if (!found) return notes;
  const parts = [
    notes?.research,
    found.scout && `### From the scout\n\n${found.scout}`,
    found.analysis && `### From the adviser\n\n${found.analysis}`,
  ];
  return { implement: [], check: [], ...notes, research: parts.filter(Boolean).join('\n\n') };
}
