import { readFile, writeFile, mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { readStatus, type Status } from '../../git/status.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import { copyFiles, disownSetupChanges, pendingSetup } from '../../lanes/setup.ts';
import type { Exit } from '../../terminals/protocol.ts';
import { Blocked, setupTerminal, type Step } from '../step.ts';
import { describeExit, outputTail, runCommand, succeeded } from './command.ts';

/** Sets a lane up, unless it already is. Returns the setup command's exit if it failed; null if it was lost. */
export async function setUpLane(step: Step, lane: Lane): Promise<'ready' | Exit | null> {
  const { settings } = step.run;
  const fingerprint = await pendingSetup(lane, settings);
  if (fingerprint === null) return 'ready';

  const terminal = setupTerminal(step.row);
  const before = await statusBeforeSetup(step, lane, terminal);
  await copyFiles(step.project, lane, settings.copy);
  // Half of an install fits no lockfile.
  if (lane.setUpFor !== null) changeLane(step.project, lane, { setUpFor: 'unfinished' });
  const exit = settings.setup
    ? await runCommand(step, lane, { purpose: 'setup', terminal, line: settings.setup })
    : 'none';
  await disownSetupChanges(step.project, lane, before);
  if (exit !== 'none' && (exit === null || !succeeded(exit))) return exit;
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

/** Kept on disk, because after a crash the lane already holds some of what setup made. */
async function statusBeforeSetup(step: Step, lane: Lane, terminal: string): Promise<Status> {
  const file = join(step.project.paths.terminals, `${terminal}.status`);
  const kept = await readFile(file, 'utf8').catch(() => '');
  if (kept) return JSON.parse(kept);
  const status = await readStatus(lane.path, 'normal');
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, JSON.stringify(status));
  return status;
}
