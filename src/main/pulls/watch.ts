import { count, shortSha } from '#shared/text';
import type { Flow } from '../runs/flow.ts';
import { perform } from '../runs/perform.ts';
import type { Fetched } from './actions.ts';
import type { Cycle, ParentTip, PullRun, Round } from './cycle.ts';
import { describeFault } from './remaining.ts';
import type { Sight } from './sight.ts';

const MAX_PARENT_TIPS = 20;

/** Waits for news. However long that takes, it is one step. */
export function watch(flow: Flow, { cycle }: PullRun, patience: number | undefined): Round {
  const known = cycle.sight;
  const { sight, isOverdue, at } = perform(flow, 'watchPull', { known, atOnce: !cycle.isCurrent, patience });
  const waitsForTheSame = known?.isPending === sight.isPending && known.reported.length === sight.reported.length;
  const awaiting = new Set(sight.requests.map(({ awaits }) => awaits));
  return {
    changes: {
      sight,
      at,
      isCurrent: true,
      isOverdue: isOverdue || (cycle.isOverdue && waitsForTheSame),
      comparedHead: isOverdue ? null : cycle.comparedHead,
      upToDate: isOverdue || (sight.merge === 'clean' && !sight.parent) ? null : cycle.upToDate,
      // A list that comes back short must not pass for green.
      expectedChecks: sight.head === cycle.head ? withChecksOf(cycle.expectedChecks, sight) : cycle.expectedChecks,
      heard: cycle.heard.filter((comment) => awaiting.has(comment)),
      parentTips: withParentTip(cycle.parentTips, sight),
    },
    events: listNews(known, sight),
  };
}

/** GitHub shows a head that was not expected. Git knows whether someone has pushed, or GitHub only lags. */
export function compareHead(flow: Flow, run: PullRun): Round {
  const { changes, events } = afterFetch(run.cycle, fetchPull(flow, run));
  return { changes: { ...changes, comparedHead: run.cycle.sight?.head ?? null, isOverdue: false }, events };
}

export function fetchPull(flow: Flow, { cycle }: PullRun): Fetched {
  return perform(flow, 'fetchPull', { parentTips: cycle.parentTips });
}

export function afterFetch(cycle: Cycle, { head, forkPoint }: Fetched): Round {
  if (head === cycle.head) return { changes: { foreign: null } };
  const event = { key: `pushed ${head}`, who: 'Someone else', did: `pushed ${shortSha(head)}` };
  return { changes: { foreign: { head, forkPoint } }, events: [event] };
}

function withChecksOf(names: string[], { reported, failures }: Sight): string[] {
  return [...new Set([...names, ...reported, ...failures.map(({ name }) => name)])];
}

function withParentTip(tips: ParentTip[], { parent }: Sight): ParentTip[] {
  if (!parent || tips.some(({ head }) => head === parent.head)) return tips;
  return [...tips, { number: parent.number, head: parent.head }].slice(-MAX_PARENT_TIPS);
}

function listNews(known: Sight | null, sight: Sight): Round['events'] {
  if (sight.state === 'merged') return [{ who: sight.mergedBy ?? 'A human', did: 'merged it' }];
  if (sight.state === 'closed') return [{ who: 'Someone', did: 'closed it without merging' }];
  const commit = shortSha(sight.head);
  const failures = sight.failures.map((failure) => ({
    key: `failed ${sight.head} ${failure.name}`,
    who: failure.name,
    did: `${describeFault(failure)} (${commit})`,
    url: failure.url,
  }));
  const earlier = new Set(known?.requests.map(({ id }) => id));
  const requests = sight.requests
    .filter(({ id }) => !earlier.has(id))
    .map(({ id, kind, author, path, url }) => ({
      key: `asked ${id}`,
      who: author,
      did: kind === 'review' ? 'asked for changes' : `opened a thread${path ? ` on ${path}` : ''}`,
      url,
    }));
  const isGreen = sight.passed.length > 0 && failures.length === 0;
  const passed = {
    key: `passed ${sight.head}`,
    who: 'CI',
    did: `passed ${count(sight.passed.length, 'check')} (${commit})`,
  };
  return [...failures, ...requests, ...(isGreen ? [passed] : [])];
}
