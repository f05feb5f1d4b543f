// G6: an agent that is running out of context hands its job over to a fresh conversation.
import { join } from 'node:path';
import { type Dossier, STOP } from '#shared/dossier';
import type { CommandRuling } from '#shared/guard';
import { percent } from '#shared/text';
import { readWorkTree } from '../lanes/work-tree.ts';
import { changeLane, getLane, type Lane, type Project } from '../lanes/lane.ts';
import { endLaneProcesses } from '../lanes/release.ts';
import { overriddenAutonomy } from './overrides/effects.ts';
import type { StepAbout } from '../store/schema.ts';
import { findStepUnderWay } from '../store/steps.ts';
import { type Meter, updateMeter } from '../store/usage.ts';
import type { Job } from './actions.ts';
import { HANDOFF_FILE, jobFolder } from './effects/outbox.ts';
import { isLowOnContext, readMeter } from './meters.ts';
import { renderPrompt } from './prompts.ts';
import type { Step } from './step.ts';

/** Within a turn, the safe point is before a tool is used. That one use is refused, with this as the reason. */
export function askForHandoff(project: Project, meter: Meter): CommandRuling | null {
  if (!isLowOnContext(meter) || meter.handoff !== null) return null;
  const job = findStepUnderWay(project.store, meter.run, 'job', meter.terminal);
  if (!job || job.about.writesHandoff) return null;
  updateMeter(project.store, meter.terminal, { handoff: 'asked' });
  const { outbox } = jobFolder(project, getLane(project, meter.run, meter.lane), job.attempt);
  const request = renderPrompt('handoff', { file: join(outbox, HANDOFF_FILE) });
  return { decision: 'deny', reason: `This was not run. ${request}` };
}

/** Between turns, the safe point is before the conversation is given more work. */
export function isHandoffDue(project: Project, terminal: string): boolean {
  const meter = readMeter(project, terminal);
  return meter !== undefined && isLowOnContext(meter) && meter.handoff !== 'declined';
}

/** Decides on a handoff, and returns how the job goes on. It can be repeated after a crash. */
export async function passG6(step: Step, lane: Lane, job: Job, handoff: string): Promise<StepAbout['sequel']> {
  const { project, run, row } = step;
  const terminal = row.terminal ?? row.attempt;
  const left = percent(readMeter(project, terminal)?.contextLeft ?? 0);
  // A role that only reads changes no file, so its progress is a finished job.
  const state = job.role === 'worker' ? await readWorkTree(lane) : row.key;
  const last = lane.handoff?.attempt === row.attempt ? lane.handoff.before : (lane.handoff?.state ?? null);
  changeLane(project, lane, { handoff: { attempt: row.attempt, state, before: last } });
  const isStuck = state === last;
  const subject = `${job.task ?? job.role} has ${left} of its context left`;

  if ((overriddenAutonomy(step) ?? run.autonomy) === 'manual' || isStuck) {
    const dossier = handoffDossier(job, { subject, handoff, terminal, isStuck });
    const { option, note } = await step.ask(`G6 ${row.attempt}`, dossier, step.signal);
    if (option === 'stay') {
      updateMeter(project.store, terminal, { handoff: 'declined' });
      return { isFresh: false, handoff, note };
    }
    await endLaneProcesses(project, lane);
    return { isFresh: true, handoff, note };
  }
  const why = `It goes on in a fresh conversation, from this handoff:\n${handoff || '(none was written)'}`;
  step.decide({ gate: 'G6', subject, option: 'continue', by: 'engine', who: 'Espalier', why, at: Date.now() }, 'G6');
  await endLaneProcesses(project, lane);
  return { isFresh: true, handoff, note: '' };
}

function handoffDossier(
  { task, lane }: Job,
  { subject, handoff, terminal, isStuck }: { subject: string; handoff: string; terminal: string; isStuck: boolean },
): Dossier {
  return {
    form: 'recommendation',
    gate: 'G6',
    title: subject,
    why: isStuck
      ? 'It has made no progress since its last handoff, so another conversation may go the same way.'
      : 'Under manual autonomy, you decide at every gate.',
    verified: [
      { text: handoff ? 'It wrote a handoff' : 'It wrote no handoff', passed: handoff !== '', terminal },
      ...(isStuck ? [{ text: 'Nothing has changed since its last handoff', passed: false }] : []),
    ],
    risks: ['A fresh conversation knows only the task, the handoff and the files'],
    recommended: 'continue',
    confidence: isStuck ? 'low' : 'high',
    rationale: isStuck
      ? 'Add a note that narrows the work, or stop the run and revise its plan into smaller tasks.'
      : 'An agent works worse as its context fills up. Its files stay as they are.',
    output: handoff || undefined,
    task,
    lane,
    options: [
      {
        id: 'continue',
        label: 'Continue from the handoff',
        effect: 'Starts a fresh conversation on the same files. It costs no repair.',
        note: 'optional',
      },
      {
        id: 'stay',
        label: 'Stay in this conversation',
        effect: 'The agent goes on, and compacts its own context when it must.',
        note: 'optional',
      },
      STOP,
    ],
  };
}
