// What a terminal's events say of a turn, and what that needs of the user.
import type { Settings } from '#shared/config';
import { duration } from '#shared/text';
import type { AgentEvent, Product } from '../../agents/adapter.ts';
import type { Concern } from './alarm.ts';

// This leaves the user time to type what they stopped it for.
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
  hasDraft: boolean;
  /** Those that are at work. */
  subagents: Set<string>;
  /** The number of the event with which it fell silent. */
  silentSince: number | null;
}

export function newTurnState(phase: TurnState['phase']): TurnState {
  return { phase, last: null, events: 0, looks: 'unknown', hasDraft: false, subagents: new Set(), silentSince: null };
}

export function hear(state: TurnState, event: AgentEvent): void {
  if (event.type === 'session' || event.type === 'usage' || event.type === 'compacted') return;
  if (event.type === 'subagent') return void state.subagents[event.isWorking ? 'add' : 'delete'](event.id);
  // Some CLIs go on to end the turn that they have failed, or that the user has interrupted.
  if (event.type === 'turn-ended' && (state.last?.type === 'failed' || state.last?.type === 'interrupted')) return;
  state.last = event;
  state.events++;
  if (event.type !== 'prompted') return;
  state.hasDraft = false;
  if (state.phase === 'sent') state.phase = 'taken';
}

export function hasFinished({ last, subagents }: TurnState): boolean {
  return last?.type === 'turn-ended' && subagents.size === 0;
}

/** The title has to agree, because one of the user's own hooks can send the agent back to work. */
export function isAtPrompt(state: TurnState): boolean {
  return hasFinished(state) && state.looks !== 'working';
}

export function versionAdvice(product: Product | undefined): string {
  const tested = product?.testedVersion ? `Espalier was tested with ${product.title} ${product.testedVersion}; ` : '';
  return `${tested}\`espalier doctor\` shows your version.`;
}

export function concernOf(state: TurnState, who: string, limits: Settings['timeouts'], product?: Product): Concern {
  const { phase, last, events, looks, hasDraft, silentSince } = state;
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
  // No hook fires while a start-up dialog is open, so the lack of a receipt is the only sign of one.
  if (phase === 'sent') {
    return {
      topic: 'receipt',
      afterSeconds: limits.start,
      againSeconds: ASK_AGAIN_SECONDS,
      title: `${who} has not taken its prompt`,
      unblock:
        'It is probably asking you to sign in or to trust this repository. Answer it in its terminal. ' +
        `If it is at work there, this version does not call our hooks. ${versionAdvice(product)}`,
    };
  }
  if (hasDraft && looks !== 'working' && (looks === 'idle' || last?.type === 'turn-ended')) {
    return {
      topic: `draft ${events}`,
      afterSeconds: limits.start,
      againSeconds: ASK_AGAIN_SECONDS,
      title: `${who} holds a message that you have not sent`,
      unblock: 'Send it, or clear it with Ctrl-U. Nothing is typed over it.',
    };
  }
  // Not every CLI has a hook for an interruption.
  if ((looks === 'idle' && state.subagents.size === 0) || last?.type === 'interrupted') {
    return {
      topic: `interrupted ${events}`,
      afterSeconds: INTERRUPTED_SECONDS,
      againSeconds: ASK_AGAIN_SECONDS,
      title: `${who} was interrupted and is waiting for you`,
      unblock: 'Tell it to go on, or what to do instead.',
    };
  }
  if (silentSince !== null) {
    return {
      topic: `stall ${silentSince}`,
      afterSeconds: 0,
      againSeconds: limits.silence,
      title: `${who} has stalled: no sign of work for ${duration(limits.silence)}`,
      unblock: 'See whether it is stuck, or in a slow command. `timeouts.silence` sets this limit.',
    };
  }
  return {
    topic: 'overdue',
    afterSeconds: limits.job,
    againSeconds: limits.job,
    title: `${who} has been at one job for ${duration(limits.job)}`,
    unblock: 'See whether it is stuck or only slow.',
  };
}
