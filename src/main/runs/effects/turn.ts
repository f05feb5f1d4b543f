// Follows one turn of an agent to its end.
import { duration } from '#shared/text';
import type { Adapter, AgentEvent } from '../../agents/adapter.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import type { Exit } from '../../terminals/protocol.ts';
import type { Job } from '../actions.ts';
import { Blocked, type Step } from '../step.ts';
import { Alarm, type Concern } from './alarm.ts';
import { describeExit, outputTail } from './command.ts';

// No hook fires while a start-up dialog is open, so silence is the only sign of one.
const RECEIPT_SECONDS = 20;
const ASK_AGAIN_SECONDS = 120;

export interface Turn {
  job: Job;
  lane: Lane;
  adapter: Adapter;
  terminal: string;
  prompt: string;
}

interface TurnState {
  /** `earlier`: the terminal is still on what came before this turn. `sent`: no receipt for the prompt yet. */
  phase: 'earlier' | 'sent' | 'working';
  atPrompt: boolean;
  /** What the agent is asking the user. */
  question: { about: string; number: number; titleWasIdle: boolean } | null;
  questions: number;
}

/** False when the turn has to be started again. */
export async function followTurn(step: Step, turn: Turn): Promise<boolean> {
  const { terminals } = step.project;
  const { conversation } = turn.adapter;
  const launchedWithPrompt = turn.terminal === step.row.attempt;
  const phase = conversation ? (launchedWithPrompt ? 'sent' : 'earlier') : 'working';
  const state: TurnState = { phase, atPrompt: false, question: null, questions: 0 };
  const alarm = new Alarm(step, { lane: turn.lane.name, task: turn.job.task });

  try {
    for await (const event of terminals.events(turn.terminal, step.signal)) {
      if (event.type === 'exit') {
        if (alarm.restartChosen || state.phase === 'earlier') return false;
        if (!conversation && event.code === 0) return true;
        throw exitedEarly(step, turn, event, state);
      } else if (event.type === 'submitted' && event.receipt === step.row.attempt) {
        state.phase = 'sent';
      } else if (event.type === 'hook') {
        const agentEvent = conversation?.fromHook(event.name, event.payload);
        if (agentEvent && endsTurn(step, turn, state, agentEvent)) return true;
      } else if (event.type === 'title' && state.question) {
        // No hook says that a permission was granted; the title's spinner coming back does.
        if (!conversation?.isWorkingTitle(event.title)) state.question.titleWasIdle = true;
        else if (state.question.titleWasIdle) state.question = null;
        alarm.set(concernOf(step, turn, state));
      } else if (event.type === 'current') {
        // This is the only automatic typing: at the agent's prompt, and the `prompted` hook is its receipt.
        if (state.phase === 'earlier' && state.atPrompt)
          await terminals.submit(turn.terminal, turn.prompt, step.row.attempt);
        alarm.set(concernOf(step, turn, state));
      }
    }
    return false;
  } finally {
    alarm.stop();
  }
}

function endsTurn(step: Step, { job, lane, terminal }: Turn, state: TurnState, event: AgentEvent): boolean {
  state.atPrompt = event.type === 'turn-ended' || event.type === 'failed';
  state.question =
    event.type === 'needs-input' ? { about: event.about, number: ++state.questions, titleWasIdle: false } : null;

  if (event.type === 'prompted' && state.phase === 'sent') {
    state.phase = 'working';
    if (lane.conversation) changeLane(step.project, lane, { conversation: { ...lane.conversation, resumable: true } });
  }
  if (state.phase !== 'working') return false;
  if (event.type === 'failed') {
    throw new Blocked({
      title: `${job.assignment.agent} could not finish its turn: ${event.reason.replaceAll('_', ' ')}`,
      unblock: 'Wait for the limit to reset, or sign in again, as its terminal says. Then try again.',
      terminal,
    });
  }
  return event.type === 'turn-ended';
}

function concernOf(step: Step, { job, lane }: Turn, { phase, question }: TurnState): Concern {
  const who = `${job.assignment.agent} (${lane.task ?? job.role})`;
  if (question) {
    return {
      topic: `question ${question.number}`,
      afterSeconds: 0,
      againSeconds: ASK_AGAIN_SECONDS,
      title: `${who} asks you: ${question.about}`,
      unblock: 'Answer it in its terminal.',
    };
  }
  if (phase !== 'working') {
    return {
      topic: 'receipt',
      afterSeconds: RECEIPT_SECONDS,
      againSeconds: ASK_AGAIN_SECONDS,
      title: `${who} has not taken its prompt`,
      unblock: 'It is probably asking you to sign in or to trust this repository. Answer it in its terminal.',
    };
  }
  const limit = step.run.settings.timeouts.job;
  return {
    topic: 'overdue',
    afterSeconds: limit,
    againSeconds: limit,
    title: `${who} has been at one job for ${duration(limit)}`,
    unblock: 'See whether it is stuck or only slow.',
  };
}

function exitedEarly(step: Step, { job, lane, terminal }: Turn, exit: Exit, state: TurnState): Blocked {
  // A conversation that cannot be resumed would fail the same way at every try.
  if (state.phase === 'sent' && lane.conversation) {
    changeLane(step.project, lane, { conversation: { ...lane.conversation, resumable: false } });
  }
  return new Blocked({
    title: `${job.assignment.agent} ${describeExit(exit)} before it finished its ${job.job} job`,
    unblock: 'Fix what its output names, such as a login or a missing file, then try again. Its files are kept.',
    output: outputTail(step, terminal),
    terminal,
  });
}
