// Follows one turn of an agent to its end.
import { duration, headline } from '#shared/text';
import type { Adapter, AgentEvent, Prompt } from '../../agents/adapter.ts';
import { agentAccess } from '../../agents/home.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import { plainText, readPage } from '../../terminals/logs.ts';
import type { Exit } from '../../terminals/protocol.ts';
import type { CutShort, Job } from '../actions.ts';
import { Blocked, type Step } from '../step.ts';
import { Alarm } from './alarm.ts';
import { describeExit, outputTail, succeeded } from './command.ts';
import { offerGrant } from './grant.ts';
import { concernOf, hear, isAtPrompt, type TurnState } from './turn-state.ts';

const TITLE_SEARCH_BYTES = 4 * 1024 * 1024;
const SET_TITLE = '\x1b]0;';
const SCREEN_BYTES = 8 * 1024;
const CURSOR_FORWARD = /\p{Cc}\[\d*C/gu;

export interface Turn {
  job: Job;
  lane: Lane;
  adapter: Adapter;
  terminal: string;
  prompt: Prompt;
}

/** False when the turn has to be started again. */
export async function followTurn(step: Step, turn: Turn): Promise<boolean | CutShort> {
  const { job, lane, terminal } = turn;
  const { conversation } = turn.adapter;
  const firstPhase = terminal === step.row.attempt ? 'sent' : 'earlier';
  const state: TurnState = { phase: conversation ? firstPhase : 'taken', last: null, events: 0, looks: 'unknown' };
  const alarm = new Alarm(step, { lane: lane.name, task: job.task });
  const who = `${job.assignment.agent} (${lane.task ?? job.role})`;
  // A job with a timeout is overdue only if that has failed to end it.
  const overdueSeconds = step.run.settings.timeouts.job + (job.timeoutSeconds ?? 0);
  // A turn in which commands were refused only because the engine was away is no fair attempt.
  let wasHindered = false;

  try {
    for await (const event of step.project.terminals.events(terminal, step.signal)) {
      if (event.type === 'exit') {
        alarm.stop();
        return !alarm.restartChosen && (await endedBeforeExit(step, turn, state, event));
      }
      if (event.type === 'unanswered' && state.phase === 'taken') wasHindered = true;
      if (event.type === 'submitted' && event.receipt === step.row.attempt) state.phase = 'sent';
      if (event.type === 'hook') {
        const heard = conversation?.fromHook(event.name, event.payload);
        if (heard) hear(state, heard);
        if (state.phase === 'taken') setResumable(step, lane, true);
      }
      // The events above may be history. Only these two say how things stand now.
      if (event.type !== 'title' && event.type !== 'current') continue;

      if (conversation && event.type === 'title') state.looks = conversation.fromTitle(event.title);
      else if (conversation && state.looks === 'unknown') state.looks = conversation.fromTitle(lastTitle(step, turn));

      if (state.phase === 'taken' && isAtPrompt(state)) return !wasHindered;
      if (state.phase === 'taken' && state.last?.type === 'failed') throw failed(turn, state.last);
      if (state.phase === 'earlier') await offerPrompt(step, turn, state);
      alarm.set(concernOf(state, who, overdueSeconds));
    }
    return false;
  } finally {
    alarm.stop();
  }
}

/** The only automatic typing: at the agent's prompt, with the `prompted` event as its receipt. */
async function offerPrompt(step: Step, { adapter, terminal, prompt }: Turn, state: TurnState): Promise<void> {
  const { terminals } = step.project;
  // After a failure the CLI may be showing a menu, or holding a login that has since changed. It is resumed afresh.
  if (state.last?.type === 'failed') return terminals.kill(terminal);
  if (!adapter.conversation || !isAtPrompt(state)) return;
  const { typed, pasted } = adapter.conversation.followUp(prompt);
  state.last = null;
  await terminals.write(terminal, typed);
  await terminals.submit(terminal, pasted, step.row.attempt);
}

/** Titles are not recorded as events, so one that was set before this engine looked is only in the log. */
function lastTitle(step: Step, { terminal }: Turn): string {
  const { bytes } = readPage(step.project.terminals.files(terminal).log, TITLE_SEARCH_BYTES);
  const start = bytes.lastIndexOf(SET_TITLE);
  return start < 0 ? '' : bytes.toString('utf8', start + SET_TITLE.length, bytes.indexOf('\x07', start));
}

/** Throws when the exit needs a person. */
async function endedBeforeExit(step: Step, turn: Turn, state: TurnState, exit: Exit): Promise<boolean | CutShort> {
  const { job, lane, adapter, terminal } = turn;
  if (state.phase === 'earlier') return false;
  if (state.phase === 'taken' && (adapter.conversation ? state.last?.type === 'turn-ended' : succeeded(exit))) {
    return true;
  }
  if (exit.timedOut) {
    const limit = duration(job.timeoutSeconds ?? exit.seconds);
    return { how: 'timeout', detail: `${job.assignment.agent} was still at work after ${limit}, and was ended` };
  }
  // The CLI has nothing to resume, as when it was ended before it had saved anything. The prompt stands on its own.
  if (state.events === 0 && lane.conversation?.resumable) {
    setResumable(step, lane, false);
    return false;
  }
  const output = adapter.conversation ? lastScreen(step, terminal) : outputTail(step, terminal);
  if (job.timeoutSeconds) {
    const lastLine = headline(
      output.split('\n').findLast((line) => /error|denied|fail/i.test(line)) ?? output.split('\n').at(-1) ?? '',
      200,
    );
    return { how: 'crashed', detail: `${job.assignment.agent} ${describeExit(exit)}${lastLine && `: ${lastLine}`}` };
  }
  const broken = { purpose: 'agent', own: agentAccess(adapter), what: job.assignment.agent, terminal, output } as const;
  if (await offerGrant(step, lane, broken)) return false;
  throw new Blocked({
    title: `${job.assignment.agent} ${describeExit(exit)} before it finished its ${job.job} job`,
    unblock: 'Fix what its output names, such as a login or a missing file, then try again. Its files are kept.',
    output,
    terminal,
  });
}

/** The log of a program that redraws its screen is not readable as text. */
function lastScreen(step: Step, terminal: string): string {
  const { bytes } = readPage(step.project.terminals.files(terminal).screen, SCREEN_BYTES);
  return plainText(Buffer.from(bytes.toString().replaceAll(CURSOR_FORWARD, ' '))).trim();
}

function failed({ job, terminal }: Turn, { reason, detail }: Extract<AgentEvent, { type: 'failed' }>): Blocked {
  return new Blocked({
    title: `${job.assignment.agent} could not finish its turn: ${reason}`,
    unblock: 'Wait for the limit to reset, or sign in again, as its terminal says. Then try again.',
    output: detail,
    terminal,
  });
}

function setResumable({ project }: Step, lane: Lane, resumable: boolean): void {
  if (!lane.conversation || lane.conversation.resumable === resumable) return;
  changeLane(project, lane, { conversation: { ...lane.conversation, resumable } });
}
