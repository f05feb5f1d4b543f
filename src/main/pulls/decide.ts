// The rules of a cycle: given what has been seen and tried, the one thing to do next.
import { isFixable } from './classify.ts';
import { type Cycle, type Hold, maxFixes, type PullRun } from './cycle.ts';
import { capHold, leftHold, parentHold, pushedHold } from './dossiers.ts';
import { awaited, isBehind, listRemaining } from './remaining.ts';
import type { Failure, ReviewRequest, Sight } from './sight.ts';

/** On one commit. A bot that answers every reply would otherwise keep the worker going all night. */
const MAX_ANSWERS = 2;

export type Move =
  | { type: 'compare' | 'rebase' | 'comment' }
  /** `patience` is the seconds after which it wakes though nothing has changed. */
  | { type: 'watch'; patience?: number }
  | { type: 'fix'; failures: Failure[]; requests: ReviewRequest[] }
  | { type: 'defer'; requests: ReviewRequest[] }
  | { type: 'rerun'; failures: Failure[] };

/** `hold` is the dossier that should be open meanwhile. */
export type Decided = (Move | { type: 'end' }) & { hold: Hold | null };

export function decide(run: PullRun): Decided {
  const { cycle } = run;
  const { sight } = cycle;
  if (cycle.isEndedByUser) return { type: 'end', hold: null };
  if (!sight || !cycle.isCurrent) return { type: 'watch', hold: cycle.hold };
  if (sight.state !== 'open') return { type: 'end', hold: null };

  const isElsewhere = sight.head !== (cycle.foreign?.head ?? cycle.head);
  if (isElsewhere && sight.head !== cycle.comparedHead) return { type: 'compare', hold: cycle.hold };
  if (cycle.foreign) return { type: 'watch', hold: pushedHold(run, cycle.foreign.head) };

  // Such a dossier outlasts a rerun, or each rerun would ask the user again.
  const hold = cycle.hold?.kind === 'cap' || cycle.hold?.kind === 'left' ? cycle.hold : null;
  const waiting = awaited(cycle, sight);
  const watch: Decided = { type: 'watch', patience: waiting?.seconds, hold };
  if (isElsewhere) return watch;
  const parent = cycle.ignoresParent ? null : sight.parent;
  if (parent?.isMoving) return { type: 'watch', hold };
  if (parent?.trouble) return { type: 'watch', hold: parentHold(parent) };
  if (needsRebase(cycle, sight)) return { type: 'rebase', hold };
  // Fixes are few, so each one waits for every check's verdict. A branch that conflicts gets no checks.
  if (waiting && !cycle.isOverdue && !(cycle.tried.includes('rebase') && !sight.isPending)) return watch;

  const move = respond(run, sight);
  if (move) return { ...move, hold };
  const remaining = listRemaining(cycle, sight);
  if (remaining.length === 0) return { type: run.input.until === 'ready' ? 'end' : 'watch', hold: null };
  return { type: 'watch', hold: isCapped(run, sight) ? capHold(run, remaining) : leftHold(run, sight, remaining) };
}

function respond(run: PullRun, sight: Sight): Move | null {
  const { cycle } = run;
  const requests = sight.requests
    .filter(({ awaits }) => awaits !== null && !cycle.heard.includes(awaits))
    .filter(({ id }) => cycle.tried.filter((what) => what === `answer ${id}`).length < MAX_ANSWERS);
  const failures = sight.failures.filter((each) => isFixable(each) && !cycle.tried.includes(`fix ${each.name}`));
  if (isCapped(run, sight)) {
    if (requests.length > 0) return { type: 'defer', requests };
    if (!cycle.hasCommented) return { type: 'comment' };
  } else if (failures.length + requests.length > 0) return { type: 'fix', failures, requests };

  const interrupted = cycle.tried.includes('rerun') ? [] : rerunnable(sight.failures);
  return interrupted.length > 0 ? { type: 'rerun', failures: interrupted } : null;
}

function needsRebase(cycle: Cycle, sight: Sight): boolean {
  const isKnownToBeCurrent = cycle.upToDate?.parent === (sight.parent?.head ?? null);
  return isBehind(cycle, sight) && !isKnownToBeCurrent && !cycle.tried.includes('rebase');
}

/** There is something that a fix could mend, and no fix left. */
function isCapped(run: PullRun, { failures, requests }: Sight): boolean {
  return run.cycle.fixes >= maxFixes(run) && (failures.some(isFixable) || requests.some(({ awaits }) => awaits));
}

/** A rerun repeats every failed job of a workflow run, so all of them must be the infrastructure's fault. */
function rerunnable(failures: Failure[]): Failure[] {
  const byRun = Map.groupBy(failures, ({ workflowRun }) => workflowRun);
  return [...byRun.values()].filter((jobs) => jobs.every((job) => job.class === 'infrastructure')).flat();
}
