import { isSameAssignment } from '#shared/config';
import { adapterFor } from '../../agents/registry.ts';
import { type Lane, laneId } from '../../lanes/lane.ts';
import { reopenLane, resetLane } from '../../lanes/open.ts';
import { endLaneProcesses } from '../../lanes/release.ts';
import { listCommands } from '../../store/commands.ts';
import { findLane } from '../../store/lanes.ts';
import { findMeter } from '../../store/usage.ts';
import type { AskedCommand, Job, JobResult, RequestOf, ResultOf } from '../actions.ts';
import { passG6 } from '../handoff.ts';
import type { Step } from '../step.ts';
import { admit, noteRateLimit, noteSuccess } from './admit.ts';
import { restartWhenLost, startOver } from './command.ts';
import { jobFolder, type JobFolder, readHandoff, readPrompt, readResult, readResultFiles } from './outbox.ts';
import { prepareTurn } from './prepare-turn.ts';
import { startAgent } from './start-agent.ts';
import { followTurn, type Turn, type TurnEnd } from './turn.ts';

/** Gives the job turns until one ends it. A rate limit, the budget or a handoff only makes for another turn. */
export async function runJob(step: Step, job: Job): Promise<JobResult> {
  const lane = await reopenLane(step.project, step.run.id, job.lane);
  for (;;) {
    const { turn, folder, end } = await restartWhenLost(step, () => takeTurn(step, lane, job));
    const { assignment } = turn.job;
    if (end.how === 'rate-limit' || end.how === 'budget') {
      // Some CLIs go on trying by themselves.
      await step.project.terminals.kill(turn.terminal);
      if (end.how === 'rate-limit') noteRateLimit(step, assignment, end.failure);
      startOver(step);
      continue;
    }
    noteSuccess(step, assignment);

    const wasAsked = step.row.about.writesHandoff || findMeter(step.project.store, turn.terminal)?.handoff === 'asked';
    const handoff = wasAsked && end.how === 'ended' ? await readHandoff(folder) : null;
    if (handoff !== null || step.row.about.writesHandoff) {
      startOver(step, { sequel: await passG6(step, lane, job, handoff ?? ''), writesHandoff: false });
      continue;
    }

    if (job.role !== 'worker') await resetLane(step.project, lane, lane.start);
    const files = job.resultFiles && (await readResultFiles(folder, lane, job.resultFiles));
    return {
      terminal: turn.terminal,
      standIn: isSameAssignment(assignment, job.assignment) ? undefined : assignment,
      output: await readResult(folder),
      asked: askedCommands(step),
      written: files && { files, outbox: folder.outbox, worktree: lane.path },
      cutShort: end.how === 'ended' ? undefined : end,
    };
  }
}

/** Null when its terminal was lost. */
async function takeTurn(
  step: Step,
  lane: Lane,
  asked: Job,
): Promise<{ turn: Turn; folder: JobFolder; end: TurnEnd } | null> {
  const { project, row } = step;
  const assignment = (row.terminal && row.about.assignment) || (await admit(step, lane, asked));
  const isOtherAgent = lane.conversation?.assignment.agent !== assignment.agent;
  const job = { ...asked, assignment, fresh: isOtherAgent || (row.about.sequel?.isFresh ?? asked.fresh) };
  const adapter = adapterFor(assignment.agent, step.run.settings);

  const folder = jobFolder(project, lane, row.attempt);
  const terminal = row.terminal ?? (await prepareTurn(step, lane, job, folder, adapter));
  if (terminal === null) return null;

  const prompt = { text: await readPrompt(folder), file: folder.promptFile };
  if (terminal === row.attempt) {
    const env = jobVariables(job, folder);
    await startAgent(step, lane, { ...job, prompt, folder, readOnly: job.role !== 'worker', env });
  }
  const turn = { job, lane, adapter, terminal, prompt };
  const end = await followTurn(step, turn);
  return end && { turn, folder, end };
}

export async function salvage({ project, run }: Step, request: RequestOf<'salvage'>): Promise<ResultOf<'salvage'>> {
  const conversation = findLane(project.store, laneId(run.id, request.lane))?.conversation;
  if (!conversation) return null;
  const lane = await reopenLane(project, run.id, request.lane);
  await endLaneProcesses(project, lane);
  const folder = jobFolder(project, lane, conversation.terminal);
  return {
    by: conversation.assignment,
    files: await readResultFiles(folder, lane, request.resultFiles),
    outbox: folder.outbox,
    worktree: lane.path,
  };
}

function askedCommands({ project, run, row }: Step): AskedCommand[] {
  const asked = listCommands(project.store, run.id, row.key).filter(({ decision }) => decision === 'ask');
  return [...new Map(asked.map(({ command, reason }) => [command, { command, reason }])).values()];
}

function jobVariables(job: Job, folder: JobFolder): Record<string, string> {
  return {
    ESPALIER_PROMPT_FILE: folder.promptFile,
    ESPALIER_OUTBOX: folder.outbox,
    ESPALIER_ROLE: job.role,
    ESPALIER_JOB: job.job,
    ...(job.task ? { ESPALIER_TASK: job.task } : {}),
    ...(job.assignment.model ? { ESPALIER_MODEL: job.assignment.model } : {}),
  };
}
