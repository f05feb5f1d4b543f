// Before an agent is given a turn: the budget must allow it, and an agent must have quota for it.
import { EventEmitter, once } from 'node:events';
import { type Assignment, describeAssignment, isSameAssignment } from '#shared/config';
import { describeWait } from '#shared/usage';
import type { Failure } from '../../agents/adapter.ts';
import type { Lane } from '../../lanes/lane.ts';
import { findDossier } from '../../store/dossiers.ts';
import { findQuota, saveQuota } from '../../store/quotas.ts';
import type { Job } from '../actions.ts';
import { budgetDossier, doubled, overspent } from '../budget.ts';
import { afterRateLimit, route } from '../routing.ts';
import { Blocked, type Step } from '../step.ts';

// A reset is a time on the clock, which a timer does not follow through sleep.
const LOOK_AT_CLOCK_MS = 30_000;
const GIVE_UP_HOURS = 24;

const changes: EventEmitter = new EventEmitter().setMaxListeners(0);

/** Has every waiting job look again, since an override, a limit or a budget has changed. */
export function reconsiderWaits(): void {
  changes.emit('change');
}

/** Returns the agent for the turn, after any wait. A switch of agents is recorded. */
export async function admit(step: Step, lane: Lane, job: Job): Promise<Assignment> {
  const { store } = step.project;
  const earlier = lane.conversation?.assignment;
  for (;;) {
    // A pause starts nothing new, not even a job whose quota has come back.
    while (step.run.status === 'paused') await step.standAside('working', nextChange(step, LOOK_AT_CLOCK_MS));
    await passBudget(step, job);
    const chosen = route({
      ...job,
      settings: step.run.settings,
      current: job.fresh ? null : (earlier ?? null),
      quotaOf: (each) => findQuota(store, describeAssignment(each)),
      now: Date.now(),
    });
    if ('assignment' in chosen) {
      const { assignment, why, isOverride } = chosen;
      const before = (job.fresh ? undefined : earlier) ?? job.assignment;
      if (!isSameAssignment(assignment, before)) {
        const subject = `${job.task ?? job.role}: ${describeAssignment(before)} to ${describeAssignment(assignment)}`;
        const by = isOverride ? ({ by: 'user', who: 'You' } as const) : ({ by: 'engine', who: 'Espalier' } as const);
        step.decide({ gate: 'routing', subject, option: 'switch', ...by, why, at: Date.now() }, 'routing');
      }
      step.change({ about: { ...step.row.about, assignment, wait: undefined } });
      step.standBy('working', null);
      return assignment;
    }
    const { wait } = chosen;
    if (step.row.about.wait?.until !== wait.until) step.change({ about: { ...step.row.about, wait } });
    step.standBy('working', describeWait(wait));
    await step.standAside('working', nextChange(step, Math.min(wait.until - Date.now(), LOOK_AT_CLOCK_MS)));
  }
}

/** Throws when waiting has not helped for a day, and the CLI gives no time at which it would. */
export function noteRateLimit({ project, row }: Step, assignment: Assignment, failure: Failure): void {
  const agent = describeAssignment(assignment);
  const now = Date.now();
  const limit = afterRateLimit(findQuota(project.store, agent), failure.resetsAt, now);
  const isHopeless = !limit.resetsAt && now - (limit.limitedSince ?? now) > GIVE_UP_HOURS * 3_600_000;
  if (!isHopeless) return saveQuota(project.store, agent, limit);
  noteSuccess({ project }, assignment);
  throw new Blocked({
    title: `${agent} has been rate limited for over ${GIVE_UP_HOURS} hours`,
    unblock: 'Check its plan and its billing, or give its role to another agent. Then try again.',
    output: failure.detail,
    terminal: row.terminal ?? undefined,
  });
}

export function noteSuccess({ project: { store } }: Pick<Step, 'project'>, assignment: Assignment): void {
  const agent = describeAssignment(assignment);
  if (findQuota(store, agent)?.limitedSince) saveQuota(store, agent, { limitedSince: null });
}

async function passBudget(step: Step, job: Job): Promise<void> {
  const { project, run, row } = step;
  for (let used; (used = overspent(project.store, run, row.key));) {
    const { budget = {} } = run.settings;
    const topic = `budget ${JSON.stringify(budget)}`;
    // One dossier speaks for every job of the run.
    const asked = findDossier(project.store, run.id, null, topic);
    if (asked && !asked.answer && asked.step !== row.key) {
      await step.standAside('asking', nextChange(step, LOOK_AT_CLOCK_MS));
      continue;
    }
    const dossier = budgetDossier(budget, used, `${job.job} ${job.task ?? ''}`.trim());
    const { option } = asked?.answer ?? (await step.standAside('asking', step.ask(topic, dossier, step.signal)));
    const raised = option === 'raise' ? { ...budget, ...doubled(used) } : undefined;
    step.changeRun({ settings: { ...run.settings, budget: raised } });
    reconsiderWaits();
  }
}

async function nextChange({ signal }: Step, atMostMs: number): Promise<void> {
  const timer = setTimeout(reconsiderWaits, atMostMs);
  await once(changes, 'change', { signal }).finally(() => clearTimeout(timer));
}
