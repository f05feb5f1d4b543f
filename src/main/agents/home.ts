// An agent's share of a sandbox.
import { prepareFolders, sandboxFolders } from '../guard/sandbox/lane-home.ts';
import { userHome } from '../guard/sandbox/places.ts';
import type { Confinement, Mount } from '../guard/sandbox/policy.ts';
import type { Project } from '../lanes/lane.ts';
import type { Adapter } from './adapter.ts';

/** Nothing may be running in the lane. */
export async function seedHome(
  { home }: Adapter,
  { paths, commonDir, gitConfig }: Project,
  lane: Confinement['lane'],
): Promise<void> {
  const folders = sandboxFolders(paths, lane.id);
  await prepareFolders(folders, await commonDir(), await gitConfig());
  await home.seed?.(userHome(), folders.home, [paths.root, lane.path]);
}

/** Its login, which setup and checks do not get, and any `more`. */
export function agentAccess({ home }: Adapter, more: Mount[] = []): Confinement['own'] {
  return { admits: home.admits, mounts: [...home.mounts(userHome()), ...more] };
}
