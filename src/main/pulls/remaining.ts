// What stands between a pull request and "ready for review".
import type { Remaining } from '#shared/pull';
import { shortSha, someOf } from '#shared/text';
import type { FailureClass } from './classify.ts';
import type { Cycle } from './cycle.ts';
import type { Failure, ReviewRequest, Sight } from './sight.ts';

const START_SECONDS = 5 * 60;
const FINISH_SECONDS = 2 * 60 * 60;

const FAULTS: Record<FailureClass, string> = {
  code: 'fails',
  analysis: 'has findings',
  infrastructure: 'did not finish',
  account: 'was not run: GitHub wants an approval, or a look at the account’s billing',
  external: 'fails, on a service that Espalier can neither read nor rerun',
};

export interface Awaited {
  text: string;
  /** How long it may take before the user is told. */
  seconds: number;
}

/** What GitHub has yet to say of the expected commit. */
export function awaited(cycle: Cycle, sight: Sight): Awaited | null {
  const soon = (text: string): Awaited => ({ text, seconds: START_SECONDS });
  if (sight.head !== cycle.head) return soon(`GitHub has not shown ${shortSha(cycle.head)} yet`);
  if (sight.isPending) return { text: 'Checks are running', seconds: FINISH_SECONDS };
  if (sight.failures.some(({ id }) => cycle.rerunning.includes(id))) return soon('The rerun has not started');
  if (sight.reported.length === 0) return soon('No check has reported, which is not a pass');
  const missing = cycle.expectedChecks.filter((name) => !sight.reported.includes(name));
  // A check may be gone for good, as when its workflow is for other paths.
  if (missing.length > 0 && !cycle.isOverdue) return soon(`Still to report: ${someOf(missing, 3)}`);
  if (sight.merge === 'unknown') return soon('GitHub has not said whether it can be merged');
  const isUpToDate = sight.merge !== 'clean' && cycle.upToDate !== null;
  return isUpToDate ? soon(`GitHub has not seen that it is up to date with ${sight.baseBranch}`) : null;
}

/** Empty only when it is ready for review. */
export function listRemaining(cycle: Cycle, sight: Sight): Remaining[] {
  if (cycle.foreign) return [item('branch', `Someone else pushed ${shortSha(cycle.foreign.head)}`)];
  const waiting = awaited(cycle, sight);
  const { merge, baseBranch } = sight;
  const parent = cycle.ignoresParent ? null : sight.parent;
  const reviews = sight.requests.map((request) => item('review', describeRequest(request), request.url));
  if (sight.head !== cycle.head && waiting) return [...reviews, item('waiting', waiting.text)];

  const hasVerdict = waiting !== null || sight.failures.length + sight.passed.length > 0;
  return [
    parent?.trouble && item('branch', `It waits on its stack: ${parent.trouble}`, parent.url),
    parent?.isMoving && !parent.trouble && item('waiting', `It waits on the checks of #${parent.number}`, parent.url),
    merge === 'conflicting' && item('branch', `It conflicts with ${baseBranch}`),
    merge !== 'conflicting' && isBehind(cycle, sight) && item('branch', `It is behind ${baseBranch}`),
    ...sight.failures.map((failure) => item('failure', `${failure.name} ${describeFault(failure)}`, failure.url)),
    !hasVerdict && item('failure', 'Every check was skipped, which is not a pass'),
    ...reviews,
    waiting && item('waiting', waiting.text),
  ].flatMap((entry) => entry || []);
}

/** GitHub says "behind" only where the base's rules require it. In a stack, the parent's tip counts as well. */
export function isBehind({ forkPoint, upToDate }: Cycle, { merge, parent }: Sight): boolean {
  const lacksParent = parent !== null && parent.head !== forkPoint && parent.head !== upToDate?.parent;
  return merge === 'behind' || merge === 'conflicting' || lacksParent;
}

export function describeFault(failure: Failure): string {
  const detail = failure.class === 'infrastructure' ? ` (${failure.conclusion.replace('_', ' ')})` : '';
  return FAULTS[failure.class] + detail;
}

export function nameRequest({ kind, author, path }: ReviewRequest): string {
  return kind === 'review' ? `${author}’s request for changes` : `${author}’s thread${path ? ` on ${path}` : ''}`;
}

function describeRequest(request: ReviewRequest): string {
  if (!request.isTrusted) return `${nameRequest(request)} is open. Its author cannot start a fix`;
  return `${nameRequest(request)} is ${request.awaits ? 'open' : 'answered, and still open'}`;
}

function item(kind: Remaining['kind'], text: string, url: string | null = null): Remaining {
  return { kind, text, url };
}
