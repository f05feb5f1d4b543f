// Rules on a shell command that an agent is about to run.
import type { CommandRuling } from '#shared/guard';
import { judgeCommand } from '../guard/policy/judge.ts';
import { getLane, type Project } from '../lanes/lane.ts';
import { listCommands, recordCommand } from '../store/commands.ts';
import type { StepRow } from '../store/schema.ts';
import { findStepUnderWay } from '../store/steps.ts';
import type { Meter } from '../store/usage.ts';

const MAX_RECORDED_LENGTH = 20_000;

const AWAIT_APPROVAL =
  'It was not run. Do not try another way. Finish what you can without it and end your turn: ' +
  'the user is then asked, and you are told the answer.';

/** `onRecorded` is given the run. */
export function ruleOnCommand(
  project: Project,
  meter: Meter,
  command: string,
  onRecorded: (run: string) => void,
): CommandRuling {
  const { store } = project;
  const lane = getLane(project, meter.run, meter.lane);
  const ruling = judgeCommand(command, { hasServices: lane.services !== null });
  if (ruling.decision === 'allow') return ruling;

  const job = findStepUnderWay(store, lane.run, 'job', meter.terminal);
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
  return waits ? { decision: 'deny', reason: `${outcome.reason} ${AWAIT_APPROVAL}` } : outcome;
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
