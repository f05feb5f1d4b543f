// A babysit run: one pull request, seen through CI and review. `runs/flow.ts` says how such code is run.
import type { PullProgress } from '#shared/pull';
import { type Flow, replay } from '../runs/flow.ts';
import type { Next, RunState } from '../runs/kind.ts';
import { applyRound, firstCycle, type PullInput, type PullRun, type Round } from './cycle.ts';
import { decide, type Move } from './decide.ts';
import { fix } from './fix.ts';
import { answerOf, changeHold, takeAnswer } from './hold.ts';
import { describeProgress } from './progress.ts';
import { bringUpToDate } from './rebase.ts';
import { commentAtCap, defer } from './replies.ts';
import { rerun } from './rerun.ts';
import { compareHead, watch } from './watch.ts';

export function next(state: RunState<PullInput>): Next<PullProgress> {
  const run: PullRun = { ...state, cycle: firstCycle(state.input), events: new Map(), activity: null };
  const { actions, value: ending } = replay(state.steps, (flow) => carryOut(flow, run));
  return { actions, ending, progress: describeProgress(run, ending !== undefined) };
}

function carryOut(root: Flow, run: PullRun): 'done' | 'partial' {
  for (;;) {
    const round = root.remember('round', (flow) => playRound(root, flow, run));
    if (!round) return run.cycle.isEndedByUser || run.cycle.sight?.state === 'closed' ? 'partial' : 'done';
    applyRound(run, round);
  }
}

/** Null ends the run. */
function playRound(root: Flow, flow: Flow, run: PullRun): Round | null {
  const answer = answerOf(root, run.cycle);
  // An answer can come in the middle of a round, and must not change what that round is doing.
  const answerAtStart = run.cycle.hold && flow.remember('answer', () => answer ?? null);
  if (answerAtStart) return takeAnswer(run.cycle, answerAtStart);

  const { hold, ...move } = decide(run);
  if (move.type === 'end') return null;
  if (hold?.topic !== run.cycle.hold?.topic) return changeHold(run.cycle, hold);
  if (answer && move.type === 'watch') return takeAnswer(run.cycle, answer);
  return makeMove(flow, run, move);
}

function makeMove(flow: Flow, run: PullRun, move: Move): Round {
  switch (move.type) {
    case 'watch':
      return watch(flow, run, move.patience);
    case 'compare':
      return compareHead(flow, run);
    case 'rebase':
      return withBaseline(bringUpToDate(flow, run), run);
    case 'fix':
      return withBaseline(fix(flow, run, move.failures, move.requests), run);
    case 'rerun':
      return rerun(flow, run, move.failures);
    case 'defer':
      return defer(flow, run, move.requests);
    case 'comment':
      return commentAtCap(flow, run);
  }
}

function withBaseline(round: Round, { cycle: { baseline } }: PullRun): Round {
  return { ...round, changes: { ...round.changes, baseline } };
}
