// What a terminal's events say of a turn, and what that needs of the user.
import { duration } from '#shared/text';
import type { AgentEvent } from '../../agents/adapter.ts';
import type { Concern } from './alarm.ts';

// No hook fires while a start-up dialog is open, so silence is the only sign of one.
const RECEIPT_SECONDS = 20;
// Nor does one fire when the user interrupts. This leaves them time to type what they stopped it for.
const INTERRUPTED_SECONDS = 10;
const ASK_AGAIN_SECONDS = 120;

export interface TurnState {
  /** `earlier`: the terminal is still on what came before this turn. `sent`: no receipt for the prompt yet. */
  phase: 'earlier' | 'sent' | 'taken';
  last: AgentEvent | null;
  /** How many events there have been, which tells one question from the next. */
  events: number;
  /** What the terminal's title says. */
  looks: 'working' | 'idle' | 'unknown';
}

export function hear(state: TurnState, event: AgentEvent): void {
  state.last = event;
  state.events++;
  if (event.type === 'prompted' && state.phase === 'sent') state.phase = 'taken';
}

/** The title has to agree, because one of the user's own hooks can send the agent back to work. */
export function isAtPrompt({ last, looks }: TurnState): boolean {
  return last?.type === 'turn-ended' && looks !== 'working';
}

export function concernOf({ phase, last, events, looks }: TurnState, who: string, limitSeconds: number): Concern {
  // No hook says that a permission was granted; the title does.
  if (last?.type === 'needs-input' && looks !== 'working') {
    return {
      topic: `question ${events}`,
      afterSeconds: 0,
      againSeconds: ASK_AGAIN_SECONDS,
      title: `${who} asks you: ${last.about}`,
      unblock: 'Answer it in its terminal. If you refuse, tell it there what to do instead.',
    };
  }
  if (phase === 'sent') {
    return {
      topic: 'receipt',
      afterSeconds: RECEIPT_SECONDS,
      againSeconds: ASK_AGAIN_SECONDS,
      title: `${who} has not taken its prompt`,
      unblock: 'It is probably asking you to sign in or to trust this repository. Answer it in its terminal.',
    };
  }
  if (looks === 'idle') {
    return {
      topic: `interrupted ${events}`,
      afterSeconds: INTERRUPTED_SECONDS,
      againSeconds: ASK_AGAIN_SECONDS,
      title: `${who} was interrupted and is waiting for you`,
      unblock: 'Tell it to go on, or what to do instead.',
    };
  }
  return {
    topic: 'overdue',
    afterSeconds: limitSeconds,
    againSeconds: limitSeconds,
    title: `${who} has been at one job for ${duration(limitSeconds)}`,
    unblock: 'See whether it is stuck or only slow.',
  };
}
