// Readies the lane and writes the prompt for one turn.
import { join } from 'node:path';
import { isSameAssignment } from '#shared/config';
import type { Adapter } from '../../agents/adapter.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import { endLaneProcesses } from '../../lanes/release.ts';
import type { StepAbout } from '../../store/schema.ts';
import type { Job } from '../actions.ts';
import { isHandoffDue } from '../handoff.ts';
import { inject } from '../injection.ts';
import { inLanguageOf } from '../language/language.ts';
import { renderPrompt } from '../prompts.ts';
import type { Step } from '../step.ts';
import { clearResultFiles, fillJobFolder, HANDOFF_FILE, type JobFolder } from './outbox.ts';
import { passPreflight } from './preflight.ts';
import { readyForWork } from './setup.ts';

// Leaves room for the job's own words in what can be passed as one argument.
const CONTEXT_LIMIT = { start: 48_000, turn: 9000 };

/** Returns the terminal for the turn: the lane's live conversation, or a new one. Null when setup was lost. */
export async function prepareTurn(
  step: Step,
  lane: Lane,
  job: Job,
  folder: JobFolder,
  adapter: Adapter,
): Promise<string | null> {
  const { project, row } = step;
  // A read-only role runs nothing, so it needs no dependencies.
  if (job.role === 'worker' && !(await readyForWork(step, lane))) return null;
  await passPreflight(step, lane);

  const earlier = adapter.conversation && !job.fresh && lane.conversation?.resumable ? lane.conversation : null;
  // The terminal host keeps the time, even with no engine, so a turn with a timeout needs a terminal of its own.
  const mayStay = earlier !== null && !job.timeoutSeconds && isSameAssignment(earlier.assignment, job.assignment);
  const live = mayStay && (await project.terminals.isAlive(earlier.terminal));
  if (!live) await endLaneProcesses(project, lane);

  const about = { ...row.about, writesHandoff: earlier !== null && isHandoffDue(project, earlier.terminal) };
  const moments = [...(earlier ? [] : ['start' as const]), ...(adapter.context ? [] : ['turn' as const])];
  const context: string[] = [];
  for (const moment of moments) {
    context.push(await inject(project, lane, { moment, via: 'prompt', limit: CONTEXT_LIMIT[moment] }));
  }
  await fillJobFolder(
    project.paths.root,
    folder,
    lane,
    { ...job, prompt: () => inLanguageOf(step.run, wording(job, about, folder)) },
    context.join('\n\n'),
  );

  const terminal = live ? earlier.terminal : row.attempt;
  changeLane(project, lane, { terminal, writer: lane.writer ?? 'agent' });
  if (!lane.conversation) await clearResultFiles(lane, job.resultFiles ?? []);
  step.change({ terminal, about });
  return terminal;
}

function wording(job: Job, { writesHandoff, sequel }: StepAbout, { outbox }: JobFolder): string {
  if (writesHandoff) return renderPrompt('handoff', { file: join(outbox, HANDOFF_FILE) });
  if (!sequel) return job.prompt();
  const { handoff, note } = sequel;
  return renderPrompt('continue-handoff', { job: job.prompt(), note: note || '(none)' }, { handoff });
}
