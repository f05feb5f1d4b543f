// Fills in the prompts of a plan run. Each is whole in itself, since a custom agent remembers nothing between turns.
import { stringify } from 'yaml';
import type { Plan, Task } from '#shared/plan';
import type { TaskProgress } from '#shared/progress';
import { renderPrompt } from '../runs/prompts.ts';
import { allTasks, type PlannedRun, type PlanRun } from './context.ts';
import { answersBrief, contractBrief, findingsBrief, termsBrief } from './contracts/briefs.ts';
import { handoffFor } from './handoff.ts';
import { isRefactoring } from './keep-assertions.ts';
import type { Stray } from './keep-scope.ts';
import { lintBrief } from './lint.ts';
import { claimedCauses, rootCauseBrief } from './loop.ts';
import { gatesBrief, profilesBrief } from './gates/profiles.ts';
import type { Failure, Work } from './work.ts';

const MAX_LISTED_PATHS = 200;
const NONE = '(none)';

export function planBrief(run: PlanRun, kept: Task[]): string {
  const { request, revision, memory } = run.input;
  const revising = revision.previous || revision.note;
  return renderPrompt('plan', {
    request: request ?? `Carry out the plan "${revision.previous?.title}".`,
    profiles: profilesBrief(run.run.settings),
    checks: list(run.run.settings.checks.map(({ name, run: command }) => `${name}: \`${command}\``)),
    answers: [answersBrief(run.progress.interview), journalBrief(run)].filter(Boolean).join('\n\n'),
    notes: memory ? `${renderPrompt('plan-notes', { folder: memory.folder })}\n\n` : '',
    revision: revising
      ? renderPrompt(
          'plan-revision',
          { note: revision.note ?? NONE, kept: list(kept.map(({ id }) => id)) },
          { previous: revision.previous ? stringify(revision.previous) : '' },
        )
      : '',
  });
}

export function planReviewBrief(run: PlannedRun): string {
  const done = allTasks(run).filter(({ status }) => status === 'done');
  const values = {
    request: run.input.request ?? '(The user wrote the plan.)',
    done: list(done.map(({ task }) => task.id)),
  };
  return renderPrompt('review-plan', values, { plan: stringify(run.plan) }) + lintBrief(run) + findingsBrief(run);
}

export function workReviewBrief(run: PlannedRun, gate: string, tasks: TaskProgress[]): string {
  const described = tasks.map(({ task, widened, renamed }) => ({
    id: task.id,
    goal: task.goal,
    scope: task.scope,
    verify: task.verify,
    criteria: criteriaOf(task, run.plan),
    resources: task.resources,
    data_access: task.data_access,
    changed_outside_its_scope: widened,
    renamed,
  }));
  const others = allTasks(run).filter((state) => !tasks.includes(state));
  const brief = renderPrompt(
    'review-work',
    {
      gate,
      request: run.input.request ?? run.plan.title,
      others: list(others.map(({ task, status }) => `${task.id} (${status})`)),
    },
    { tasks: stringify(described) },
  );
  return sections(
    brief,
    termsBrief(
      run,
      tasks.map(({ task }) => task),
    ),
    tasks.some(({ task }) => task.data_access) && renderPrompt('review-data-access'),
    run.plan.refactor && renderPrompt('review-refactor'),
  );
}

export function implementBrief(work: Work, note: string): string {
  // A lead has read the journal, and has put what matters of it in the plan.
  const journal = work.run.input.request === null ? journalBrief(work.run) : '';
  return renderPrompt('implement', { task: [taskBrief(work), journal].filter(Boolean).join('\n\n'), note });
}

export function repairBrief(
  work: Work,
  failure: Failure,
  about: { activity: string; note: string; advice: string; times: number },
): string {
  const analysis = rootCauseBrief(failure, about.times);
  return renderPrompt(
    'repair',
    { task: taskBrief(work), activity: about.activity, note: about.note || NONE, analysis },
    { failure: `${failure.summary}\n\n${failure.output}`, advice: about.advice },
  );
}

export function scopeBrief(work: Work, strays: Stray[]): string {
  const lines = strays.slice(0, MAX_LISTED_PATHS).map(({ path, owner, isContract }) => {
    if (isContract) return `${path} (a contract, which only the user can change: revert it)`;
    return owner ? `${path} (belongs to task ${owner})` : path;
  });
  if (strays.length > MAX_LISTED_PATHS) lines.push(`and ${strays.length - MAX_LISTED_PATHS} more`);
  return renderPrompt('scope', { task: taskBrief(work), start: work.start }, { files: lines.join('\n') });
}

export function adjudicateBrief(work: Work, failure: Failure): string {
  const causes = claimedCauses(work.state.analysis, work.signatures);
  const history = [...work.history.map(({ text }) => text), ...causes].join('\n');
  return renderPrompt('adjudicate', { task: taskBrief(work) }, { history, output: failure.output });
}

function journalBrief({ input: { memory } }: PlanRun): string {
  return memory?.journal ? renderPrompt('journal', {}, { journal: memory.journal }) : '';
}

function taskBrief(work: Work): string {
  const { data_access: declared } = work.state.task;
  const handoff = handoffFor(work.run, work.state).join('\n');
  return sections(
    ownBrief(work),
    contractBrief(work.run, work.state.task),
    handoff && renderPrompt('task-handoff', {}, { handoff }),
    declared && renderPrompt('task-data-access', { declared }),
    isRefactoring(work) && renderPrompt('task-refactor'),
    gatesBrief(work.state.task, work.run.plan, work.run.run.settings),
  );
}

function ownBrief({ run, state: { task, widened } }: Work): string {
  const earlier = allTasks(run).filter((other) => task.after.includes(other.task.id));
  return renderPrompt(
    'task',
    {
      title: run.plan.title,
      id: task.id,
      goal: task.goal,
      scope: list([...task.scope, ...widened.map(({ path }) => path)]),
      resources: task.resources?.length ? `\n\nNo other task of its Wave changes ${task.resources.join(', ')}.` : '',
      verify: task.verify ? `\`${task.verify}\`` : "the project's checks",
      criteria: list(criteriaOf(task, run.plan)),
    },
    { earlier: earlier.map((other) => `${other.task.id}: ${other.summary ?? other.task.goal}`).join('\n') },
  );
}

function criteriaOf(task: Task, plan: Plan): string[] {
  return plan.criteria.filter(({ id }) => task.criteria.includes(id)).map(({ id, text }) => `${id}: ${text}`);
}

function sections(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

function list(items: string[]): string {
  return items.map((item) => `- ${item}`).join('\n') || NONE;
}
