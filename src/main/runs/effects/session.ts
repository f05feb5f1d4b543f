import { changeLane, type Lane } from '../../lanes/lane.ts';
import { appLaunch, launchInLane, shellLaunch } from '../../lanes/launch.ts';
import { reopenLane } from '../../lanes/open.ts';
import type { RequestOf, ResultOf } from '../actions.ts';
import type { Step } from '../step.ts';
import { restartWhenLost } from './command.ts';
import { readyForWork } from './setup.ts';
import { startAgent } from './start-agent.ts';

/** A terminal that the user drives. */
export async function openSession(step: Step, request: RequestOf<'session'>): Promise<ResultOf<'session'>> {
  const { terminals } = step.project;
  const lane = await reopenLane(step.project, step.run.id, request.lane);
  const opened = { path: lane.path };
  changeLane(step.project, lane, { writer: 'user' });
  if (!request.wait && lane.terminal && (await terminals.isAlive(lane.terminal))) return opened;

  return restartWhenLost(step, async () => {
    if (step.row.terminal === null && !(await readyForWork(step, lane))) return null;
    const terminal = step.row.attempt;
    step.change({ terminal });
    await (request.agent ? startAgent(step, lane, { assignment: request.agent }) : startShell(step, lane, request.app));
    if (!request.wait) return opened;
    const exit = await terminals.exit(terminal, step.signal);
    return exit && { ...opened, code: exit.code };
  });
}

async function startShell(step: Step, lane: Lane, app: string | undefined): Promise<void> {
  const id = step.row.attempt;
  await launchInLane(step.project, lane, step.run.settings, app ? appLaunch(id, lane, app) : shellLaunch(id));
  changeLane(step.project, lane, { terminal: id });
  step.announce();
}
