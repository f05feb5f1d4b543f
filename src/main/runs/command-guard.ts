// Answers the hook that an agent's CLI calls before it runs a shell command.
import type { CommandRuling } from '#shared/guard';
import { adapterFor } from '../agents/registry.ts';
import { judgeCommand } from '../guard/policy/judge.ts';
import type { Project } from '../lanes/lane.ts';
import { listCommands, recordCommand } from '../store/commands.ts';
import { findLane } from '../store/lanes.ts';
import { getRun } from '../store/runs.ts';
import type { StepRow } from '../store/schema.ts';
import { findStepUnderWay } from '../store/steps.ts';
import type { GuardedCall } from '../terminals/protocol.ts';

const MAX_RECORDED_LENGTH = 20_000;

const AWAIT_APPROVAL =
  'It was not run. Do not try another way. Finish what you can without it and end your turn: ' +
  'the user is then asked, and you are told the answer.';

/** Throws when it cannot judge the call, and the host then denies it. `onRecorded` is given the run. */
export function answerGuardedCall({ store }: Project, call: GuardedCall, onRecorded: (run: string) => void): unknown {
  const lane = findLane(store, call.subject);
  const settings = lane && getRun(store, lane.run).settings;
  const guard = settings && lane.conversation && adapterFor(lane.conversation.assignment.agent, settings).guard;
  if (!lane || !guard) throw new Error(`No lane has a guarded agent in terminal ${call.terminal}.`);

  const command = guard.commandOf(call.payload);
  const ruling = judgeCommand(command, { hasServices: lane.services !== null });
  if (ruling.decision === 'allow') return guard.reply(ruling);

  const job = findStepUnderWay(store, lane.run, 'job', call.terminal);
  const earlier = job ? listCommands(store, lane.run, job.key) : [];
  const isApproved =
    job?.about.approved?.includes(command) === true &&
    !earlier.some((row) => row.command === command && row.decision === 'allow');
  const outcome = settle(ruling, job, isApproved, command.length <= MAX_RECORDED_LENGTH);
  const recorded = command.slice(0, MAX_RECORDED_LENGTH);
  recordCommand(store, {
    run: lane.run,
    lane: lane.name,
    step: job?.key ?? null,
    command: recorded,
    ...outcome,
    at: Date.now(),
  });
  onRecorded(lane.run);

  // A hook never waits for a person. With no job under way the user is at the keyboard, and the CLI itself asks them.
  const waits = outcome.decision === 'ask' && job !== undefined;
  return guard.reply(waits ? { decision: 'deny', reason: `${outcome.reason} ${AWAIT_APPROVAL}` } : outcome);
}

function settle(
  ruling: CommandRuling,
  job: StepRow | undefined,
  isApproved: boolean,
  fitsDossier: boolean,
): CommandRuling {
  if (ruling.decision === 'deny') return ruling;
  if (isApproved) return { decision: 'allow', reason: 'The user approved it, once.' };
  if (job && job.about.role !== 'worker') return { decision: 'deny', reason: `${ruling.reason} Your role only reads.` };
  return fitsDossier
    ? ruling
    : { decision: 'deny', reason: `${ruling.reason} It is too long to show them; run that part alone.` };
}
