import { duration } from '#shared/text';
import { withStagedChanges } from '../../guard/commit-hook.ts';
import { unattendedShell } from '../../guard/launch.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import { launchInLane } from '../../lanes/launch.ts';
import type { StepAbout } from '../../store/schema.ts';
import { newId } from '../../support/ids.ts';
import { readTail } from '../../terminals/logs.ts';
import type { Exit } from '../../terminals/protocol.ts';
import { Blocked, type Step } from '../step.ts';

const OUTPUT_TAIL_BYTES = 8 * 1024;
const MAX_RESTARTS = 5;

export interface Command {
  purpose: 'setup' | 'check';
  terminal: string;
  line: string;
  cwd?: string;
  env?: Record<string, string>;
  timeoutSeconds?: number;
}

/** Runs a shell line in a lane, or rejoins it if it was started before. Null when its terminal was lost. */
export async function runCommand(step: Step, lane: Lane, command: Command): Promise<Exit | null> {
  const { terminals } = step.project;
  await launchInLane(step.project, lane, step.run.settings, {
    id: command.terminal,
    purpose: command.purpose,
    command: unattendedShell(withStagedChanges(command.line, step.run.base)),
    subfolder: command.cwd,
    env: command.env,
    timeoutSeconds: command.timeoutSeconds ?? step.run.settings.timeouts.check,
  });
  // A lane shows its agent's terminal, once it has one.
  if (!lane.conversation) changeLane(step.project, lane, { terminal: command.terminal });
  step.announce();
  return terminals.exit(command.terminal, step.signal);
}

/** Starts a step over, under a new attempt, each time that `attempt` says null: its terminal was lost. */
export async function restartWhenLost<Result>(step: Step, attempt: () => Promise<Result | null>): Promise<Result> {
  for (let restarts = 0; restarts < MAX_RESTARTS; restarts++) {
    const result = await attempt();
    if (result !== null) return result;
    step.signal.throwIfAborted();
    startOver(step);
  }
  throw new Blocked({
    title: `The terminal was lost ${MAX_RESTARTS} times`,
    unblock: `See terminal-host.log in ${step.project.paths.data} for the cause, then try again.`,
  });
}

/** Begins a new attempt at the step. */
export function startOver(step: Step, about: StepAbout = {}): void {
  step.change({ attempt: newId('t', 6), terminal: null, about: { ...step.row.about, ...about } });
}

export function succeeded(exit: Exit): boolean {
  return exit.code === 0 && !exit.timedOut;
}

export function describeExit(exit: Exit): string {
  return exit.timedOut ? `timed out after ${duration(exit.seconds)}` : `exited with code ${exit.code}`;
}

export function outputTail(step: Step, terminal: string): string {
  return readTail(step.project.terminals.files(terminal).log, OUTPUT_TAIL_BYTES);
}
