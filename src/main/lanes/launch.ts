import { join } from 'node:path';
import type { Settings } from '#shared/config';
import { attendedShell, type Launch, launch } from '../guard/launch.ts';
import type { Confinement } from '../guard/sandbox/confine.ts';
import { firstLink } from '../guard/sandbox/places.ts';
import type { Mount } from '../guard/sandbox/policy.ts';
import type { Lane, Project } from './lane.ts';

export interface LaneLaunch extends Omit<Launch, 'cwd' | 'port' | 'confinement'> {
  purpose: 'agent' | 'shell' | 'app' | 'setup' | 'check';
  readOnly?: boolean;
  own?: Confinement['own'];
}

export type Confined = Pick<LaneLaunch, 'purpose' | 'readOnly' | 'own'>;

export async function launchInLane(
  project: Project,
  lane: Lane,
  settings: Settings,
  request: LaneLaunch,
): Promise<void> {
  const { readOnly: _readOnly, own: _own, env, ...rest } = request;
  const confinement = await confinementOf(project, lane, settings, request);
  await launch(project.terminals, {
    ...rest,
    cwd: lane.path,
    port: lane.port,
    env: { ...lane.services?.env, ...env },
    confinement,
  });
}

export function shellLaunch(id: string): LaneLaunch {
  return { id, purpose: 'shell', command: [process.env.SHELL || '/bin/sh'] };
}

export function appLaunch(id: string, { port }: Lane, line: string): LaneLaunch {
  return { id, purpose: 'app', command: attendedShell(line), env: { PORT: String(port), BROWSER: 'none' } };
}

/** Null for the user's own shell, and in a run with no sandbox. */
export async function confinementOf(
  project: Project,
  lane: Lane,
  { sandbox }: Settings,
  request: Confined,
): Promise<Confinement | null> {
  const { purpose, readOnly, own = { mounts: [] } } = request;
  if (!sandbox.enabled || purpose === 'shell') return null;
  const submodules = lane.submodules.map((path) => join(lane.path, path)).filter((path) => !firstLink(lane.path, path));
  return {
    paths: project.paths,
    commonDir: await project.commonDir(),
    gitConfig: await project.gitConfig(),
    lane,
    laneAccess: readOnly ? 'read' : 'write',
    caches: cachesOf(lane),
    grants: { ...sandbox.grants, registries: sandbox.grants.registries && purpose === 'setup' },
    writesGitConfig: purpose === 'setup',
    own: { ...own, mounts: [...own.mounts, ...submodules.map((path): Mount => ({ path, access: 'read' }))] },
  };
}

/** A lane in which the engine judges one hypothesis shares no cache, or its code could slow a rival down. */
function cachesOf({ engineOnly, task }: Lane): Confinement['caches'] {
  if (!engineOnly) return 'agents';
  return task === null ? 'gate' : 'own';
}
