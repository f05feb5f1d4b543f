// What a lane needs besides its tracked files: copies of ignored files, and the setup command's result.
import { cp, glob } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '#shared/config';
import { listStagedByName } from '../git/ls-files.ts';
import { restorePaths } from '../git/reset.ts';
import { readStatus, type Status } from '../git/status.ts';
import { firstLink } from '../guard/sandbox/places.ts';
import { digest } from '../support/paths.ts';
import { changeLane, type Lane, type Project } from './lane.ts';

const DEPENDENCY_FILES = [
  'package-lock.json',
  'npm-shrinkwrap.json',
  'pnpm-lock.yaml',
  'yarn.lock',
  'bun.lock',
  'bun.lockb',
  'package.json',
  'pnpm-workspace.yaml',
  'pyproject.toml',
  'setup.py',
  'setup.cfg',
  'Pipfile',
  'uv.lock',
  'poetry.lock',
  'Pipfile.lock',
  'requirements*.txt',
  'Cargo.toml',
  'Cargo.lock',
  'go.mod',
  'Gemfile',
  'composer.json',
  'go.sum',
  'Gemfile.lock',
  'composer.lock',
  'mix.lock',
];

// A new folder with more files than this holds dependencies or build output, and is setup's as a whole.
const MAX_NAMED_LEFTOVERS = 100;

/** Null when the lane is set up for the dependency files that it has now; otherwise their fingerprint. */
export async function pendingSetup(lane: Lane, { setup, copy }: Settings): Promise<string | null> {
  if (!setup && copy.length === 0) return null;
  const fingerprint = digest(setup ? (await listStagedByName(lane.path, DEPENDENCY_FILES)).join() : '');
  return fingerprint === lane.setUpFor ? null : fingerprint;
}

/** A path that the checkout lacks is skipped, and a file that the lane has is left alone. */
export async function copyFiles(project: Project, folder: string, patterns: string[]): Promise<void> {
  const { root } = project.paths;
  for await (const path of glob(patterns, { cwd: root })) {
    // A link in the checkout is read through, or a write in the lane would change the user's own file.
    // A link in the lane may be an agent's, so nothing is written through it.
    const filter = (_source: string, target: string): boolean => firstLink(folder, target) === null;
    await cp(join(root, path), join(folder, path), { recursive: true, dereference: true, force: false, filter });
  }
}

/** Keeps what setup did out of the agent's commits: new paths are remembered, and edits to tracked files undone. */
export async function disownSetupChanges(project: Project, lane: Lane, before: Status): Promise<void> {
  const after = await readStatus(lane.path, 'folders');
  const created = new Set(await narrowToFiles(lane, new Set(after.untracked).difference(new Set(before.untracked))));
  const edited = new Set(after.changed).difference(new Set(before.changed));
  // Ignored ones too: an agent can change what is ignored, and a copied file may hold a secret.
  const ignored = new Set(after.ignored).difference(new Set(before.ignored));
  changeLane(project, lane, { leftovers: [...new Set([...lane.leftovers, ...created, ...ignored])] });
  if (edited.size > 0) await restorePaths(lane.path, 'HEAD', [...edited]);
}

/** Names a small folder's files one by one, so that what an agent adds beside them is still committed. */
async function narrowToFiles(lane: Lane, paths: Set<string>): Promise<string[]> {
  if (!paths.values().some((path) => path.endsWith('/'))) return [...paths];
  const { untracked } = await readStatus(lane.path);
  return [...paths].flatMap((path) => {
    const files = path.endsWith('/') ? untracked.filter((file) => file.startsWith(path)) : [path];
    return files.length > MAX_NAMED_LEFTOVERS ? [path] : files;
  });
}
