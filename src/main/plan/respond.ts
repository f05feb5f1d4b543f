// What follows a task's failure: a repair while there are any left, and then G3.
import type { Answer } from '#shared/dossier';
import { riskOf } from '#shared/plan';
import { autonomyNow } from '../runs/overrides/autonomy.ts';
import { ask, perform } from '../runs/perform.ts';
import { MAX_REPAIRS } from '../runs/worker.ts';
import { adjudicate, type Advice, instructionOf } from './adviser.ts';
import { repairBrief } from './briefs.ts';
import { revise } from './context.ts';
import { exhaustedDossier, failedGateDossier, takenOverDossier } from './dossiers/failure.ts';
import { signatureOf, timesSeen } from './loop.ts';
import { type Failure, performFor, show, skip, type Work } from './work.ts';

const MAX_UNASKED_SKIPS = 3;
const TOO_MANY_SKIPS = `${MAX_UNASKED_SKIPS} tasks have already been skipped without you.`;

export interface Turn {
  job: 'implement' | 'repair';
  activity?: string;
  prompt: () => string;
  /** Whether it starts with a root-cause analysis. */
  analyses?: boolean;
}

/** `handed-back`: the user has worked in the lane, so it is checked again with no agent's turn. */
export type Move = Turn | 'handed-back' | 'overruled';

export function respond(work: Work, failure: Failure): Move {
  work.history.push({ text: failure.summary, passed: false, terminal: failure.terminal });
  work.signatures.push(signatureOf(failure));
  if (work.allowance === 0) return afterLastRepair(work, failure);
  if (autonomyNow(work.flow, work.run.run) !== 'manual') return repair(work, failure, '');

  show(work, 'waiting', failure.summary);
  return follow(work, failure, ask(work.flow, failedGateDossier(work, failure)), '');
}

function repair(work: Work, failure: Failure, note: string, advice: string = ''): Turn {
  work.allowance--;
  work.state.repairs++;
  const activity = `Repair ${MAX_REPAIRS - work.allowance} of ${MAX_REPAIRS}`;
  const times = timesSeen(work.signatures, failure);
  const prompt = (): string => repairBrief(work, failure, { activity, note, advice, times });
  return { job: 'repair', activity, prompt, analyses: times > 1 };
}

function afterLastRepair(work: Work, failure: Failure): Move {
  const { flow, state } = work;
  show(work, 'working', 'The adviser is looking at why the repairs failed');
  const advice = adjudicate(work, failure);
  const reason = reasonToAsk(work, advice);
  if (advice && reason === null) {
    const subject = `Task ${state.task.id} failed after ${state.repairs} repairs`;
    const decision = { gate: 'G3', subject, option: 'skip', who: advice.by, why: advice.rationale };
    const isTaken = perform(flow, 'decision', { ...decision, by: 'adviser', limit: MAX_UNASKED_SKIPS });
    if (isTaken) skip(`Deferred by the adviser: ${advice.rationale}`);
  }

  show(work, 'waiting', failure.summary);
  const answer = ask(flow, exhaustedDossier(work, failure, advice, reason ?? TOO_MANY_SKIPS));
  if (answer.option === 'retry') work.allowance = MAX_REPAIRS;
  return follow(work, failure, answer, advice ? instructionOf(advice) : '');
}

/** Null when the adviser's `defer` may be taken unasked. */
function reasonToAsk({ flow, run, state }: Work, advice: Advice | null): string | null {
  if (riskOf(state.task, run.plan) === 'critical') return 'The task is critical, so this is never decided without you.';
  const autonomy = autonomyNow(flow, run.run);
  if (autonomy !== 'autonomous') return `Under ${autonomy} autonomy, that is yours to decide.`;
  if (advice?.verdict !== 'defer') return 'The adviser does not think that it can simply be left for later.';
  return advice.confidence === 'low' ? 'The adviser has low confidence in leaving it for later.' : null;
}

function follow(work: Work, failure: Failure, { option, note }: Answer, advice: string): Move {
  switch (option) {
    case 'skip':
      return skip(`Skipped by you: ${note || failure.summary}`);
    case 'takeover':
      return takeOver(work, failure);
    case 'overrule':
      return 'overruled';
    case 'revise': {
      const why = `Task ${work.state.task.id} could not be finished. ${failure.summary}`;
      return revise(work.flow, work.run, { note: `${why}\n\n${note || advice}` });
    }
    default:
      return repair(work, failure, note, advice);
  }
}

function takeOver(work: Work, failure: Failure): Move {
  const { path } = performFor(work, 'session', { lane: work.lane, agent: null, wait: false });
  show(work, 'waiting', 'You have this lane');
  const { option, note } = ask(work.flow, takenOverDossier(work, failure, path));
  return option === 'skip' ? skip(`Skipped by you: ${note || failure.summary}`) : 'handed-back';
}
