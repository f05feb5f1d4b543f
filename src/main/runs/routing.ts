// Which agent does a job now: the user's override, then one that spares a quota running low, then the default.
import { type Assignment, describeAssignment, isSameAssignment, type Role, type Settings } from '#shared/config';
import { percent } from '#shared/text';
import type { QuotaWait } from '#shared/usage';
import type { QuotaRow } from '../store/quotas.ts';

const LOW_QUOTA = 0.1;
const SPENT_QUOTA = 0.02;
const RETRY_AFTER_RESET_MS = 2000;
const FIRST_RETRY_MS = 60_000;
const LONGEST_RETRY_MS = 30 * 60_000;

export interface Situation {
  role: Role;
  assignment: Assignment;
  settings: Pick<Settings, 'roles' | 'overrides'>;
  /** The agent of the conversation that the job would continue. */
  current: Assignment | null;
  quotaOf: (assignment: Assignment) => QuotaRow | undefined;
  now: number;
}

export type Route = { assignment: Assignment; why: string; isOverride: boolean } | { wait: QuotaWait };

export function route({ role, assignment, settings, current, quotaOf, now }: Situation): Route {
  // An agent that was chosen for this one job, as for a hypothesis, is not the role's to override.
  const isRolesOwn = isSameAssignment(assignment, settings.roles[role] ?? assignment);
  const override = isRolesOwn ? settings.overrides?.[role] : undefined;
  const { fallbacks = [], ...first } = override ?? assignment;
  const candidates = [first, ...fallbacks];

  const limitOf = (each: Assignment): number => quotaOf(each)?.limitedUntil ?? 0;
  const leftOf = (each: Assignment): number => {
    const quota = quotaOf(each);
    return quota && (quota.resetsAt ?? 0) > now ? (quota.remaining ?? 1) : 1;
  };
  const open = candidates.filter((each) => limitOf(each) <= now);
  // Changing agents loses the conversation, so only a limit or the user does it.
  const kept = open.find((each) => current && isSameAssignment(each, current));
  const chosen = kept ?? open.find((each) => override !== undefined || leftOf(each) > LOW_QUOTA) ?? open[0];

  if (!chosen) {
    const soonest = candidates.reduce((one, other) => (limitOf(other) < limitOf(one) ? other : one));
    const until = limitOf(soonest);
    return { wait: { agent: describeAssignment(soonest), until, isReset: quotaOf(soonest)?.resetsAt === until } };
  }
  if (chosen === first && override) return { assignment: chosen, why: 'You gave it this role.', isOverride: true };
  if (current && !candidates.some((each) => isSameAssignment(each, current)) && chosen === first) {
    return { assignment: chosen, why: `${describeAssignment(current)} no longer has this role.`, isOverride: false };
  }
  const passedOver = describeAssignment(chosen === first ? (current ?? first) : first);
  const why =
    chosen === first || !open.includes(first)
      ? `${passedOver} is rate limited.`
      : `${passedOver} has ${percent(leftOf(first))} of its quota left.`;
  return { assignment: chosen, why, isOverride: false };
}

/** With no time of reset, the wait is as long as the limit has lasted, so it doubles. */
export function afterRateLimit(
  quota: QuotaRow | undefined,
  stated: number | undefined,
  now: number,
): Partial<QuotaRow> {
  // A limit that nothing has tried since it ran out, as in a run that was stopped, is over.
  const isSameLimit = now - (quota?.limitedUntil ?? 0) < 2 * LONGEST_RETRY_MS;
  const limitedSince = (isSameLimit ? quota?.limitedSince : null) ?? now;
  const resetsAt = stated ?? ((quota?.remaining ?? 1) <= SPENT_QUOTA ? quota?.resetsAt : null) ?? 0;
  if (resetsAt > now) return { limitedSince, limitedUntil: resetsAt, resetsAt, remaining: 0 };
  // The reset may have come while the CLI was giving up, or while no engine was there.
  const shortest = now - resetsAt < LONGEST_RETRY_MS && resetsAt > 0 ? RETRY_AFTER_RESET_MS : FIRST_RETRY_MS;
  const wait = Math.min(Math.max(now - limitedSince, shortest), LONGEST_RETRY_MS);
  return { limitedSince, limitedUntil: now + wait };
}
