// A cycle's dossier is asked beside its rounds, so that it stays open while the pull request is watched.
import type { Answer } from '#shared/dossier';
import { shortSha } from '#shared/text';
import type { Flow } from '../runs/flow.ts';
import { ask } from '../runs/perform.ts';
import { type Cycle, type Hold, movedTo, type Round } from './cycle.ts';

const USER = 'You';

/** Keeps the dossier open, without waiting for it. */
export function answerOf(root: Flow, { hold }: Cycle): Answer | undefined {
  if (!hold || hold.isDismissed) return undefined;
  return root.meanwhile(() => ask(root.within(`hold-${hold.number}`), hold.dossier));
}

export function changeHold({ holds }: Cycle, hold: Hold | null): Round {
  const number = holds + 1;
  return { changes: { holds: number, hold: hold && { ...hold, number, isDismissed: false } } };
}

export function takeAnswer(cycle: Cycle, { option, note }: Answer): Round {
  const { foreign, hold } = cycle;
  const tried = cycle.tried.filter((what) => what === 'rerun');
  const afresh = { hold: null, tried, setbacks: [], heard: [], note, isCurrent: false };
  if (option === 'end')
    return { changes: { isEndedByUser: true, hold: null }, events: [{ who: USER, did: 'ended the cycle' }] };
  if (option === 'ignore') return { changes: { ignoresParent: true, hold: null } };
  if (option === 'retry') return { changes: afresh };
  if (option === 'new-cycle') {
    const number = cycle.number + 1;
    return {
      changes: { ...afresh, number, fixes: 0, hasCommented: false },
      events: [{ who: USER, did: `started cycle ${number}` }],
    };
  }
  // They may have pushed again while the answer was on its way.
  if (option === 'continue' && foreign && hold?.topic === `pushed ${foreign.head}`) {
    return {
      changes: { ...movedTo(cycle, foreign.head), forkPoint: foreign.forkPoint, expectedChecks: [] },
      events: [{ who: USER, did: `chose to go on from ${shortSha(foreign.head)}` }],
    };
  }
  return { changes: { hold: hold && { ...hold, isDismissed: true } } };
}
