import type { Outcome } from '#shared/outcome';
import { describeFixes, PULL_STATUS_LABELS, type PullProgress, type PullStatus, type Remaining } from '#shared/pull';
import { shortSha, someOf } from '#shared/text';
import { type Cycle, maxFixes, type PullRun } from './cycle.ts';
import { listRemaining } from './remaining.ts';

export function describeProgress(run: PullRun, hasEnded: boolean): PullProgress {
  const { cycle, input } = run;
  const { sight } = cycle;
  const remaining = sight?.state === 'open' ? listRemaining(cycle, sight) : [];
  const status = statusOf(cycle, remaining);
  const fixes = { fixes: cycle.fixes, maxFixes: maxFixes(run) };
  const label = status === 'ready' && sight?.isDraft ? 'Green, and still a draft' : PULL_STATUS_LABELS[status];
  const doing = run.activity ?? (sight ? remaining[0]?.text : 'Reading the pull request');
  return {
    kind: 'pull',
    headline: [label, describeFixes(fixes), doing].filter(Boolean).join(' · '),
    number: input.number,
    url: input.url,
    branch: input.branch,
    baseBranch: sight?.baseBranch ?? input.baseBranch,
    until: input.until,
    status,
    cycle: cycle.number,
    ...fixes,
    parent: sight?.parent ? { number: sight.parent.number, url: sight.parent.url } : null,
    remaining,
    events: [...run.events.values()],
    forkPoint: cycle.forkPoint,
    tip: cycle.head,
    outcome: hasEnded ? describeOutcome(run, status, remaining) : null,
  };
}

function statusOf({ sight, hold, isEndedByUser }: Cycle, remaining: Remaining[]): PullStatus {
  if (!sight) return 'open';
  if (sight.state !== 'open') return sight.state;
  if (remaining.length === 0) return 'ready';
  return hold || isEndedByUser ? 'blocked' : 'open';
}

function describeOutcome({ cycle, run }: PullRun, status: PullStatus, remaining: Remaining[]): Outcome {
  const { sight } = cycle;
  const passed = sight?.head === cycle.head ? sight.passed : [];
  const hasUncheckedFix = cycle.fixes > 0 && run.settings.checks.length === 0;
  const tolerated = Object.keys(cycle.baseline.tolerated);
  const next = sight?.isDraft ? 'Take it out of draft, have it reviewed' : 'Have it reviewed';
  return {
    verified:
      passed.length > 0 ? [`GitHub reports these as passed on ${shortSha(cycle.head)}: ${someOf(passed, 10)}`] : [],
    notVerified: [
      ...(cycle.fixes > 0 ? ['No reviewer of Espalier’s has read the fixes'] : []),
      ...(tolerated.length > 0 ? [`You tolerated the base’s failures in ${someOf(tolerated)}`] : []),
      ...(hasUncheckedFix ? ['The project has no checks set, so the fixes were pushed unchecked'] : []),
    ],
    leftForYou:
      status === 'ready'
        ? [`${next} and merge it yourself. Espalier never merges, and no longer watches it.`]
        : remaining.map(({ text }) => text),
  };
}
