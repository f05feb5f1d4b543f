import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { readStatus, type Status } from '../../git/status.ts';
import { changeLane, getLane, type Lane, type Project } from '../../lanes/lane.ts';
import { isPresent } from '../../lanes/open.ts';
import { copyFiles, disownSetupChanges, pendingSetup } from '../../lanes/setup.ts';
import type { StepRow } from '../../store/schema.ts';
import type { Exit } from '../../terminals/protocol.ts';
import { Blocked, setupTerminal, type Step } from '../step.ts';
import { describeExit, outputTail, runCommand, succeeded } from './command.ts';
import { offerGrant } from './grant.ts';
import { ensureServices } from './services.ts';

/** Before an agent or the user works in a lane. False when that has to be started again. */
export async function readyForWork(step: Step, lane: Lane): Promise<boolean> {
  if (!(await ensureServices(step, lane))) return false;
  // Once setup has passed in a lane, only the work can have broken it, which is what a repair is there to fix.
  const setup = lane.setUpFor === null ? await setUpLane(step, lane) : 'ready';
  if (setup !== null && setup !== 'ready') throw setupBlocked(step, lane, setup);
  return setup === 'ready';
}

/** Sets a lane up, unless it already is. Returns the setup command's exit if it failed; null if it was lost. */
export async function setUpLane(step: Step, lane: Lane): Promise<'ready' | Exit | null> {
  const { settings } = step.run;
  const fingerprint = await pendingSetup(lane, settings);
  if (fingerprint === null) return 'ready';

  const terminal = setupTerminal(step.row);
  const before = await statusBeforeSetup(step, lane);
  await copyFiles(step.project, lane.path, settings.copy);
  // Half of an install fits no lockfile.
  if (lane.setUpFor !== null) changeLane(step.project, lane, { setUpFor: 'unfinished' });
  const exit = settings.setup
    ? await runCommand(step, lane, { purpose: 'setup', terminal, line: settings.setup })
    : 'none';
  await disownSetupChanges(step.project, lane, before);
  if (exit === null) return null;
  if (exit !== 'none' && !succeeded(exit)) {
    const broken = {
      purpose: 'setup',
      what: 'the setup command',
      terminal,
      output: outputTail(step, terminal),
    } as const;
    return (await offerGrant(step, lane, broken)) ? null : exit;
  }
  changeLane(step.project, lane, { setUpFor: fingerprint });
  return 'ready';
}

export function setupBlocked(step: Step, lane: Lane, exit: Exit): Blocked {
  const terminal = setupTerminal(step.row);
  return new Blocked({
    title: `The setup command ${describeExit(exit)}`,
    unblock:
      `Make \`${step.run.settings.setup}\` work in ${lane.path}, then try again. ` +
      'A run keeps the settings that it started with: to change the command, start a new run.',
    output: outputTail(step, terminal),
    terminal,
  });
}

/** For a step that was cancelled during setup: what setup had made so far must not be saved as the lane's work. */
export async function abandonSetup(project: Project, row: StepRow): Promise<void> {
  const before = row.terminal === null ? await readKeptStatus(project, row) : null;
  if (!before || !row.about.lane) return;
  const lane = getLane(project, row.run, row.about.lane);
  if (isPresent(lane)) await disownSetupChanges(project, lane, before);
}

/** Kept on disk, because after a crash the lane already holds some of what setup made. */
async function statusBeforeSetup({ project, row }: Step, lane: Lane): Promise<Status> {
  const kept = await readKeptStatus(project, row);
  if (kept) return kept;
  const status = await readStatus(lane.path, 'folders');
  await mkdir(project.paths.terminals, { recursive: true });
  await writeFileAtomic(statusFile(project, row), JSON.stringify(status));
  return status;
}

function readKeptStatus(project: Project, row: StepRow): Promise<Status | null> {
  return readFile(statusFile(project, row), 'utf8').then(JSON.parse, () => null);
}

function statusFile({ paths }: Project, row: StepRow): string {
  return join(paths.terminals, `${setupTerminal(row)}.status`);
}
