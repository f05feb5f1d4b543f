// A lane's own database or compose project. These commands run outside the sandbox, so they get the base commit's
// files, in a folder that no sandbox shows.
import { existsSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import type { Services } from '#shared/config';
import { exportFiles } from '../git/export.ts';
import { launch, unattendedShell } from '../guard/launch.ts';
import { sandboxFolders } from '../guard/sandbox/lane-home.ts';
import { digest } from '../support/paths.ts';
import { removeTree } from '../support/remove.ts';
import { endProcessTree } from '../terminals/process-tree.ts';
import type { Exit } from '../terminals/protocol.ts';
import { changeLane, type Lane, type Project } from './lane.ts';
import { copyFiles } from './setup.ts';

const DOWN_SECONDS = 120;
// The moment of booting is worked out from two clocks, which drift apart a little.
const SAME_BOOT_MS = 60_000;

export interface ServicesStart {
  terminal: string;
  services: Services;
  base: string;
  copy: string[];
  timeoutSeconds: number;
}

export function areServicesUp({ services }: Lane): boolean {
  return typeof services?.upSinceBoot === 'number' && Math.abs(services.upSinceBoot - bootTime()) < SAME_BOOT_MS;
}

/** Runs `up`, or rejoins it if this terminal was started before. Null when the terminal was lost. */
export async function startServices(
  project: Project,
  lane: Lane,
  start: ServicesStart,
  signal: AbortSignal,
): Promise<Exit | null> {
  const { terminal, services, timeoutSeconds } = start;
  if (!project.terminals.wasStarted(terminal)) {
    await stopServices(project, lane);
    const folder = servicesFolder(project, lane);
    await exportFiles(project.paths.root, start.base, folder);
    await copyFiles(project, folder, start.copy);
    const own: Record<string, string> = {
      ESPALIER_PORT: String(lane.port),
      ESPALIER_LANE: `espalier-${digest(lane.path)}`,
    };
    const expand = (value: string): string =>
      value.replaceAll(/\$\{(ESPALIER_(?:PORT|LANE))\}/g, (_match, name: string) => own[name] ?? '');
    const env = {
      ...own,
      ...Object.fromEntries(Object.entries(services.env).map(([name, value]) => [name, expand(value)])),
    };
    changeLane(project, lane, { services: { terminal, down: services.down ?? null, env, upSinceBoot: null } });
    await runOutside(project, lane, terminal, services.up, timeoutSeconds);
  }
  const exit = await project.terminals.exit(terminal, signal);
  if (exit?.code === 0 && lane.services)
    changeLane(project, lane, { services: { ...lane.services, upSinceBoot: bootTime() } });
  return exit;
}

/** Runs `down`, and ends whatever `up` left running all the same. */
export async function stopServices(project: Project, lane: Lane): Promise<void> {
  const folder = servicesFolder(project, lane);
  if (lane.services) {
    const { terminal, down } = lane.services;
    await project.terminals.kill(terminal);
    if (down && existsSync(folder)) {
      await runOutside(project, lane, `${terminal}-down`, down, DOWN_SECONDS);
      await project.terminals.exit(`${terminal}-down`, new AbortController().signal);
    }
    await endProcessTree(terminal);
    changeLane(project, lane, { services: null });
  }
  // A container may have left files there that only root can remove, which must not hold the lane up.
  await removeTree(folder).catch(() => {});
}

function runOutside(project: Project, lane: Lane, id: string, line: string, timeoutSeconds: number): Promise<void> {
  const env = { ...lane.services?.env, COMPOSE_PROJECT_NAME: lane.services?.env.ESPALIER_LANE ?? '' };
  // Ignoring the hang-up lets a server that was only put in the background outlive this terminal.
  const command = unattendedShell(`trap '' HUP\n${line}`);
  const cwd = servicesFolder(project, lane);
  return launch(project.terminals, {
    id,
    purpose: 'service',
    command,
    cwd,
    port: lane.port,
    env,
    timeoutSeconds,
    keepChildren: true,
    confinement: null,
  });
}

function servicesFolder({ paths }: Project, lane: Lane): string {
  return join(sandboxFolders(paths, lane.id).folder, 'services');
}

function bootTime(): number {
  return Math.round(Date.now() - uptime() * 1000);
}
