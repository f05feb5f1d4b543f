import { launch } from '../../guard/launch.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import { reopenLane } from '../../lanes/open.ts';
import type { RequestOf, ResultOf } from '../actions.ts';
import type { Step } from '../step.ts';
import { restartWhenLost } from './command.ts';
import { setupBlocked, setUpLane } from './setup.ts';
import { startAgent } from './start-agent.ts';

/** A terminal that the user drives. */
export async function openSession(step: Step, request: RequestOf<'session'>): Promise<ResultOf<'session'>> {
  const { terminals } = step.project;
  const lane = await reopenLane(step.project, step.run.id, request.lane);
  const opened = { path: lane.path };
  if (!request.wait && lane.terminal && (await terminals.isAlive(lane.terminal))) return opened;

  return restartWhenLost(step, async () => {
    if (step.row.terminal === null && lane.setUpFor === null) {
      const setup = await setUpLane(step, lane);
      if (setup === null) return null;
      if (setup !== 'ready') throw setupBlocked(step, lane, setup);
    }
    const terminal = step.row.attempt;
    step.change({ terminal });
    await (request.agent ? startAgent(step, lane, { assignment: request.agent }) : startShell(step, lane));
    return !request.wait || (await terminals.exit(terminal, step.signal)) ? opened : null;
  });
}

async function startShell(step: Step, lane: Lane): Promise<void> {
  const id = step.row.attempt;
  const command = [process.env.SHELL || '/bin/sh'];
  await launch(step.project.terminals, { id, purpose: 'shell', command, cwd: lane.path, port: lane.port });
  changeLane(step.project, lane, { terminal: id });
  step.announce();
}
