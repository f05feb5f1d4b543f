// Starts the project's app in a lane, inside the sandbox, and waits until it listens.
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '#shared/config';
import { duration } from '#shared/text';
import type { Lane, Project } from '../../lanes/lane.ts';
import { appLaunch, launchInLane } from '../../lanes/launch.ts';
import { PORTS_PER_LANE } from '../../lanes/ports.ts';

const LOOPBACK = ['127.0.0.1', '::1'];
const LOOK_EVERY_MS = 100;
const MAX_START_SECONDS = 180;

export interface AppStart {
  terminal: string;
  line: string;
  /** The terminal host ends the app after this long, even with no engine. */
  lifetimeSeconds: number;
}

export interface RunningApp {
  origin: string;
  /** The lane's ports, and the address at which each is reached. */
  addresses: Map<number, string>;
}

/** Disposing of it ends the app. `problem` follows its command in a sentence. */
export type Served = AsyncDisposable & ({ app: RunningApp } | { problem: string });

export async function serveApp(
  project: Project,
  lane: Lane,
  settings: Settings,
  { terminal, line, lifetimeSeconds }: AppStart,
  signal: AbortSignal,
): Promise<Served> {
  const { terminals } = project;
  const ports = Array.from({ length: PORTS_PER_LANE }, (_unused, index) => lane.port + index);
  // The last, because the lane's services start from the first.
  const port = lane.port + PORTS_PER_LANE - 1;
  if (await findListener(port)) throw new Error(`Something else listens on the lane’s port ${port}. End it.`);

  const launch = { ...appLaunch(terminal, { ...lane, port }, line), timeoutSeconds: lifetimeSeconds };
  await launchInLane(project, lane, settings, launch);
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(() => terminals.kill(terminal));

  const patience = Math.min(MAX_START_SECONDS, lifetimeSeconds);
  for (
    const deadline = Date.now() + patience * 1000;
    Date.now() < deadline;
    await sleep(LOOK_EVERY_MS, null, { signal })
  ) {
    const address = await findListener(port);
    if (address) {
      const addresses = new Map(ports.map((each) => [each, each === port ? address : '127.0.0.1']));
      return Object.assign(cleanUp.move(), { app: { origin: `http://localhost:${port}`, addresses } });
    }
    if (!(await terminals.isAlive(terminal)))
      return Object.assign(cleanUp.move(), { problem: 'ended before it listened on $PORT' });
  }
  return Object.assign(cleanUp.move(), { problem: `did not listen on $PORT within ${duration(patience)}` });
}

async function findListener(port: number): Promise<string | null> {
  for (const host of LOOPBACK) {
    const socket = connect(port, host);
    const isOpen = await once(socket, 'connect').then(Boolean, () => false);
    socket.destroy();
    if (isOpen) return host;
  }
  return null;
}
