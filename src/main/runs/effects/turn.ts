// Follows one turn of an agent to its end.
import { isDeepStrictEqual } from 'node:util';
import { duration, headline } from '#shared/text';
import type { Adapter, Failure, Prompt } from '../../agents/adapter.ts';
import { agentAccess } from '../../agents/home.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import type { Conversation } from '../../store/schema.ts';
import { plainText, readPage } from '../../terminals/logs.ts';
import type { Exit } from '../../terminals/protocol.ts';
import type { CutShort, Job } from '../actions.ts';
import { watchBudget } from '../budget.ts';
import { Blocked, type Step } from '../step.ts';
import { Alarm } from './alarm.ts';
import { describeExit, outputTail, succeeded } from './command.ts';
import { offerGrant } from './grant.ts';
import { concernOf, hasFinished, hear, isAtPrompt, newTurnState, type TurnState, versionAdvice } from './turn-state.ts';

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

export type TurnEnd = { how: 'ended' } | { how: 'rate-limit'; failure: Failure } | { how: 'budget' } | CutShort;

const ENDED: TurnEnd = { how: 'ended' };

/** Null when the turn has to be started again. */
export async function followTurn(step: Step, turn: Turn): Promise<TurnEnd | null> {
  const { project, run, row } = step;
  const { job, lane, adapter, terminal } = turn;
  const { conversation } = adapter;
  const firstPhase = terminal === row.attempt ? 'sent' : 'earlier';
  const state = newTurnState(conversation ? firstPhase : 'taken');
  const alarm = new Alarm(step, { lane: lane.name, task: job.task });
  const who = `${job.assignment.agent} (${lane.task ?? job.role})`;
  // A job with a timeout is overdue only if that has failed to end it.
  const limits = { ...run.settings.timeouts, job: run.settings.timeouts.job + (job.timeoutSeconds ?? 0) };
  // A turn in which commands were refused only because the engine was away is no fair attempt.
  let wasHindered = false;
  const budget = watchBudget(step, terminal, () => state.phase !== 'earlier' && !hasFinished(state));

  try {
    for await (const event of project.terminals.events(terminal, step.signal)) {
      if (event.type === 'exit') {
        alarm.stop();
        return alarm.restartChosen ? null : await endedBeforeExit(step, turn, state, event, budget.isSpent());
      }
      if (event.type === 'unanswered' && state.phase === 'taken') wasHindered = true;
      if (event.type === 'submitted' && event.receipt === row.attempt) state.phase = 'sent';
      // A key that answers a question is no draft.
      if (event.type === 'draft') state.hasDraft = event.isOpen && state.last?.type !== 'needs-input';
      if (event.type === 'silence') state.silentSince = event.isSilent ? ++state.events : null;
      if (event.type === 'hook') {
        for (const heard of conversation?.fromHook(event.name, event.payload, event.at) ?? []) {
          if (heard.type === 'session') changeConversation(step, lane, { session: heard.id });
          hear(state, heard);
        }
        if (state.phase === 'taken') changeConversation(step, lane, { resumable: true });
      }
      // The events above may be history. Only these two say how things stand now.
      if (event.type !== 'title' && event.type !== 'current') continue;

      if (conversation && event.type === 'title') state.looks = conversation.fromTitle(event.title);
      else if (conversation && state.looks === 'unknown') state.looks = conversation.fromTitle(lastTitle(step, turn));

      if (state.phase === 'taken' && isAtPrompt(state)) return wasHindered ? null : ENDED;
      if (state.phase !== 'earlier' && state.last?.type === 'failed') return endOfFailure(turn, state.last);
      if (state.phase === 'earlier') await offerPrompt(step, turn, state);
      alarm.set(concernOf(state, who, limits, adapter.product));
    }
    return null;
  } finally {
    alarm.stop();
    budget.stop();
  }
}

/** The only automatic typing: at the agent's empty prompt, with the `prompted` event as its receipt. */
async function offerPrompt(step: Step, { adapter, terminal, prompt }: Turn, state: TurnState): Promise<void> {
  const { terminals } = step.project;
  // After a failure the CLI may be showing a menu, or holding a login that has since changed. It is resumed afresh.
  if (state.last?.type === 'failed') return terminals.kill(terminal);
  if (!adapter.conversation || !isAtPrompt(state) || state.hasDraft) return;
  state.last = null;
  await terminals.submit(terminal, adapter.conversation.followUp(prompt), step.row.attempt);
}

/** Titles are not recorded as events, so one that was set before this engine looked is only in the log. */
function lastTitle(step: Step, { terminal }: Turn): string {
  const { bytes } = readPage(step.project.terminals.files(terminal).log, TITLE_SEARCH_BYTES);
  const start = bytes.lastIndexOf(SET_TITLE);
  return start < 0 ? '' : bytes.toString('utf8', start + SET_TITLE.length, bytes.indexOf('\x07', start));
}

/** Throws when the exit needs a person. */
async function endedBeforeExit(
  step: Step,
  turn: Turn,
  state: TurnState,
  exit: Exit,
  isBudgetSpent: boolean,
): Promise<TurnEnd | null> {
  const { job, lane, adapter, terminal } = turn;
  if (state.phase === 'earlier') return null;
  if (state.last?.type === 'failed') return endOfFailure(turn, state.last);
  if (state.phase === 'taken' && (adapter.conversation ? hasFinished(state) : succeeded(exit))) {
    return ENDED;
  }
  if (exit.timedOut) {
    const limit = duration(job.timeoutSeconds ?? exit.seconds);
    return { how: 'timeout', detail: `${job.assignment.agent} was still at work after ${limit}, and was ended` };
  }
  if (isBudgetSpent) return { how: 'budget' };
  // The CLI has nothing to resume, as when it was ended before it had saved anything. The prompt stands on its own.
  if (state.phase === 'sent' && lane.conversation?.resumable) {
    changeConversation(step, lane, { resumable: false });
    return null;
  }
  const output = adapter.conversation ? lastScreen(step, terminal) : outputTail(step, terminal);
  if (adapter.isRateLimit?.(exit.code, output)) {
    return { how: 'rate-limit', failure: { type: 'failed', cause: 'rate-limit', detail: output } };
  }
  if (job.timeoutSeconds) {
    const lastLine = headline(
      output.split('\n').findLast((line) => /error|denied|fail/i.test(line)) ?? output.split('\n').at(-1) ?? '',
      200,
    );
    return { how: 'crashed', detail: `${job.assignment.agent} ${describeExit(exit)}${lastLine && `: ${lastLine}`}` };
  }
  const broken = { purpose: 'agent', own: agentAccess(adapter), what: job.assignment.agent, terminal, output } as const;
  if (await offerGrant(step, lane, broken)) return null;
  const isStillborn = state.phase === 'sent';
  throw new Blocked({
    title: `${job.assignment.agent} ${describeExit(exit)} before it ${isStillborn ? 'took its prompt' : `finished its ${job.job} job`}`,
    unblock:
      'Fix what its output names, such as a login or a missing file, then try again. Its files are kept.' +
      (isStillborn
        ? ` If it names an option, this version rejects one of ours. ${versionAdvice(adapter.product)}`
        : ''),
    output,
    terminal,
  });
}

/** The log of a program that redraws its screen is not readable as text. */
function lastScreen(step: Step, terminal: string): string {
  const { bytes } = readPage(step.project.terminals.files(terminal).screen, SCREEN_BYTES);
  return plainText(Buffer.from(bytes.toString().replaceAll(CURSOR_FORWARD, ' '))).trim();
}

/** Throws when waiting would not cure it. */
function endOfFailure({ job, adapter, terminal }: Turn, failure: Failure): TurnEnd {
  if (failure.cause === 'rate-limit') return { how: 'rate-limit', failure };
  const { agent } = job.assignment;
  const isLogin = failure.cause === 'login';
  throw new Blocked({
    title: isLogin ? `${agent} is not signed in, or its login has expired` : `${agent} could not finish its turn`,
    unblock: isLogin
      ? `Sign in from a terminal of your own, with \`${adapter.product?.signIn}\`. Then try again.`
      : 'Put right what its message names, then try again.',
    output: failure.detail,
    terminal,
  });
}

function changeConversation({ project }: Step, lane: Lane, changes: Partial<Conversation>): void {
  const conversation = lane.conversation && { ...lane.conversation, ...changes };
  if (!isDeepStrictEqual(conversation, lane.conversation)) changeLane(project, lane, { conversation });
}
