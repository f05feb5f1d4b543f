import type { Lane } from '../../lanes/lane.ts';
import { areServicesUp, startServices } from '../../lanes/services.ts';
import { Blocked, servicesTerminal, type Step } from '../step.ts';
import { describeExit, outputTail, succeeded } from './command.ts';

/** Starts the lane's services, unless they are up. False when their terminal was lost. */
export async function ensureServices(step: Step, lane: Lane): Promise<boolean> {
  const { base, settings } = step.run;
  const { services, copy, timeouts } = settings;
  if (!services || areServicesUp(lane)) return true;

  const terminal = servicesTerminal(step.row);
  const exit = await startServices(
    step.project,
    lane,
    { terminal, services, base, copy, timeoutSeconds: timeouts.check },
    step.signal,
  );
  if (!exit || succeeded(exit)) return exit !== null;
  throw new Blocked({
    title: `The lane’s services did not start: \`up\` ${describeExit(exit)}`,
    unblock: `Make \`${services.up}\` work, such as by starting Docker, then try again. It must return once they are ready.`,
    output: outputTail(step, terminal),
    terminal,
  });
}
