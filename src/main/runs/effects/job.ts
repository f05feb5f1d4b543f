import { adapterFor } from '../../agents/registry.ts';
import { changeLane, type Lane, laneId } from '../../lanes/lane.ts';
import { reopenLane, resetLane } from '../../lanes/open.ts';
import { endLaneProcesses } from '../../lanes/release.ts';
import { listCommands } from '../../store/commands.ts';
import { findLane } from '../../store/lanes.ts';
import type { AskedCommand, Job, JobResult, RequestOf, ResultOf } from '../actions.ts';
import type { Step } from '../step.ts';
import { restartWhenLost } from './command.ts';
import {
  clearResultFiles,
  fillJobFolder,
  jobFolder,
  type JobFolder,
  readPrompt,
  readResult,
  readResultFiles,
} from './outbox.ts';
import { passPreflight } from './preflight.ts';
import { readyForWork } from './setup.ts';
import { startAgent } from './start-agent.ts';
import { followTurn } from './turn.ts';

export async function runJob(step: Step, job: Job): Promise<JobResult> {
  const { project } = step;
  const lane = await reopenLane(project, step.run.id, job.lane);
  const adapter = adapterFor(job.assignment.agent, step.run.settings);

  return restartWhenLost(step, async () => {
    const folder = jobFolder(project, lane, step.row.attempt);
    const terminal = step.row.terminal ?? (await prepare(step, lane, job, folder, adapter.conversation !== undefined));
    if (terminal === null) return null;

    const prompt = { text: await readPrompt(folder), file: folder.promptFile };
    if (terminal === step.row.attempt) {
      const env = jobVariables(job, folder);
      await startAgent(step, lane, { ...job, prompt, folder, readOnly: job.role !== 'worker', env });
    }
    const ended = await followTurn(step, { job, lane, adapter, terminal, prompt });
    if (!ended) return null;

    if (job.role !== 'worker') await resetLane(project, lane, lane.start);
    const files = job.resultFiles && (await readResultFiles(folder, lane, job.resultFiles));
    return {
      terminal,
      output: await readResult(folder),
      asked: askedCommands(step),
      written: files && { files, outbox: folder.outbox, worktree: lane.path },
      cutShort: ended === true ? undefined : ended,
    };
  });
}

export async function salvage({ project, run }: Step, request: RequestOf<'salvage'>): Promise<ResultOf<'salvage'>> {
  const attempt = findLane(project.store, laneId(run.id, request.lane))?.conversation?.terminal;
  if (!attempt) return null;
  const lane = await reopenLane(project, run.id, request.lane);
  await endLaneProcesses(project, lane);
  const folder = jobFolder(project, lane, attempt);
  return {
    files: await readResultFiles(folder, lane, request.resultFiles),
    outbox: folder.outbox,
    worktree: lane.path,
  };
}

/** Returns the terminal for the turn: the lane's live conversation, or a new one. Null when setup was lost. */
async function prepare(
  step: Step,
  lane: Lane,
  job: Job,
  folder: JobFolder,
  converses: boolean,
): Promise<string | null> {
  // A read-only role runs nothing, so it needs no dependencies.
  if (job.role === 'worker' && !(await readyForWork(step, lane))) return null;
  await passPreflight(step, lane);
  await fillJobFolder(folder, lane, job);

  const earlier = converses && !job.fresh && lane.conversation?.resumable ? lane.conversation.terminal : null;
  // The terminal host keeps the time, even with no engine, so a turn with a timeout needs a terminal of its own.
  const live = earlier !== null && !job.timeoutSeconds && (await step.project.terminals.isAlive(earlier));
  if (!live) await endLaneProcesses(step.project, lane);
  const terminal = live ? earlier : step.row.attempt;
  changeLane(step.project, lane, { terminal, writer: lane.writer ?? 'agent' });
  if (!lane.conversation) await clearResultFiles(lane, job.resultFiles ?? []);
  step.change({ terminal });
  return terminal;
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
