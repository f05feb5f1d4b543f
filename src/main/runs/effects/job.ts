import { readFile } from 'node:fs/promises';
import { adapterFor } from '../../agents/registry.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import { reopenLane, resetLane } from '../../lanes/open.ts';
import { endLaneProcesses } from '../../lanes/release.ts';
import type { Job, JobResult } from '../actions.ts';
import type { Step } from '../step.ts';
import { restartWhenLost } from './command.ts';
import { fillJobFolder, jobFolder, type JobFolder, readResult } from './outbox.ts';
import { setupBlocked, setUpLane } from './setup.ts';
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

    const prompt = { text: await readFile(folder.promptFile, 'utf8'), file: folder.promptFile };
    if (terminal === step.row.attempt) {
      const env = jobVariables(job, folder);
      await startAgent(step, lane, { ...job, prompt, env });
    }
    if (!(await followTurn(step, { job, lane, adapter, terminal, prompt }))) return null;

    if (job.role !== 'worker') await resetLane(project, lane, lane.start);
    return { terminal, output: await readResult(folder) };
  });
}

/** Returns the terminal for the turn: the lane's live conversation, or a new one. Null when setup was lost. */
async function prepare(
  step: Step,
  lane: Lane,
  job: Job,
  folder: JobFolder,
  converses: boolean,
): Promise<string | null> {
  // A read-only role runs nothing, so it needs no dependencies. And once setup has passed in a lane,
  // only the work can have broken it, which is what a repair is there to fix.
  if (job.role === 'worker' && lane.setUpFor === null) {
    const setup = await setUpLane(step, lane);
    if (setup === null) return null;
    if (setup !== 'ready') throw setupBlocked(step, lane, setup);
  }
  await fillJobFolder(folder, lane, job);

  const earlier = converses && !job.fresh && lane.conversation?.resumable ? lane.conversation.terminal : null;
  const live = earlier !== null && (await step.project.terminals.isAlive(earlier));
  if (!live) await endLaneProcesses(step.project, lane);
  const terminal = live ? earlier : step.row.attempt;
  changeLane(step.project, lane, { terminal });
  step.change({ terminal });
  return terminal;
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
