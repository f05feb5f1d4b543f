// What a finished plan run can and cannot claim.
import { leftToMerge } from '#shared/outcome';
import { riskOf } from '#shared/plan';
import type { Outcome, TaskProgress } from '#shared/progress';
import { count, shortSha, someOf } from '#shared/text';
import type { Finished } from '../runs/memory/finish.ts';
import { allTasks, type PlannedRun } from './context.ts';
import type { Final } from './final.ts';
import { describeCaveats, isWarning } from './gates/caveats.ts';

export function describeOutcome(run: PlannedRun, final: Final, branchProblem: string | null): Outcome {
  const tasks = allTasks(run);
  const done = tasks.filter(({ status }) => status === 'done');
  const { answered, sent } = run.progress.requests;
  const hasWork = run.progress.tip !== run.run.base;
  return {
    verified: done.length > 0 ? verified(run, final, done) : [],
    notVerified: notVerified(run, final, done),
    leftForYou: [
      ...(final.failure ? [`The final gate did not pass. ${final.failure.summary}`] : []),
      ...tasks.filter(({ status }) => status !== 'done').map(unfinished),
      ...done.flatMap(({ task, ignored }) =>
        ignored
          ? [
              `Task ${task.id} wrote ${someOf(ignored.paths)}, which git ignores, so it is not on the branch. It is kept: git show ${shortSha(ignored.saved)}`,
            ]
          : [],
      ),
      ...(answered < sent ? ['The changes that you asked for were not made, because no task was done.'] : []),
      ...(branchProblem ? [branchProblem] : []),
      ...(hasWork ? [leftToMerge(run.run.branch)] : []),
    ],
  };
}

export function withMemory(outcome: Outcome, work: string, finished: Finished | null): Outcome {
  if (!finished) return outcome;
  const unchecked = `The commits after ${shortSha(work)} change only the project’s memory, and no check ran on them`;
  return {
    verified: outcome.verified,
    notVerified: [...outcome.notVerified, ...(finished.head === work ? [] : [unchecked])],
    leftForYou: [...outcome.leftForYou, ...finished.notes],
  };
}

function verified({ run, progress }: PlannedRun, { advice, checksHeld }: Final, done: TaskProgress[]): string[] {
  const passing = run.settings.checks
    .map(({ name }) => name)
    .filter((name) => !Object.hasOwn(progress.tolerated, name));
  const wasWarned = progress.waves.some(({ caveats }) => caveats?.some(isWarning));
  const byWave = wasWarned ? [] : [`Each of ${count(done.length, 'task')} passed the gate of its own Wave`];
  const tip = shortSha(progress.tip);
  return [
    ...(checksHeld
      ? [
          `The verify commands of ${count(done.filter(({ task }) => task.verify).length, 'task')} pass on the final commit, ${tip}, in a lane that no agent touched`,
        ]
      : byWave),
    ...(checksHeld && passing.length > 0 ? [`The project's checks pass on ${tip}: ${passing.join(', ')}`] : []),
    ...(done.every(({ widened }) => widened.length === 0)
      ? ['Every change is inside the scope that was approved']
      : []),
    ...(advice?.verdict === 'pass'
      ? [`${advice.by} passed the whole change, with ${advice.confidence} confidence`]
      : []),
  ];
}

function notVerified(run: PlannedRun, { advice, failure, caveats }: Final, done: TaskProgress[]): string[] {
  const { plan, progress } = run;
  const covered = new Set(done.flatMap(({ task }) => task.criteria));
  const critical = done.filter(({ task }) => riskOf(task, plan) === 'critical').map(({ task }) => task.id);
  const ownReview = `No model of another family reviewed the work${critical.length > 0 ? `, of which ${someOf(critical)} is critical` : ''}`;
  return [
    ...(run.run.settings.checks.length === 0
      ? ['The project has no checks set, so only the tasks’ own verify commands ran']
      : []),
    ...Object.entries(progress.tolerated).map(([name, tests]) =>
      tests.length > 0
        ? `The check ${name} still fails as it did on the base, which you tolerated: ${someOf([...new Set(tests)])}`
        : `The check ${name} failed on the base and was tolerated whole, because its output names no test`,
    ),
    ...(progress.missed ?? []),
    ...(progress.warned ?? []).map((check) => `The check ${check} failed, and an override made that only a warning`),
    ...describeCaveats(caveats),
    ...(advice?.degraded ? [ownReview] : []),
    ...(!failure && advice && advice.verdict !== 'pass'
      ? [`You accepted the work over the reviewer's doubt: ${advice.rationale}`]
      : []),
    ...plan.criteria
      .filter(({ id }) => !covered.has(id))
      .map(({ id, text }) => `No finished task covers ${id}: ${text}`),
    ...done
      .filter(({ commits }) => commits.length === 0)
      .map(({ task }) => `Task ${task.id} passed without changing a file`),
    ...done.flatMap(({ task, widened }) =>
      widened.map(({ path, reason }) => `Task ${task.id} also changed ${path}: ${reason}`),
    ),
  ];
}

function unfinished({ task, status, activity, attempt }: TaskProgress): string {
  const saved = attempt ? ` Its work is kept: git show ${shortSha(attempt)}` : '';
  return `Task ${task.id} was ${status}. ${activity.replace(/\.?$/, '.')}${saved}`;
}
