// The folders that the programs on PATH need, so that a Node or a Python under the home folder works in a sandbox.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { realPath } from './places.ts';

// What stands beside a `bin` or `shims` folder and belongs to the same installation. Never the parent as a whole:
// that may be `~/.cargo`, with its token, or the home folder itself.
const BESIDE = ['lib', 'lib64', 'libexec', 'include', 'share'];

// More, for the installations that can be recognised by a file or folder of their own.
const MARKED: Record<string, string> = {
  shims: 'bin shims versions version installs plugins completions pyenv.d rbenv.d',
  'pyvenv.cfg': 'pyvenv.cfg',
  'conda-meta': 'conda-meta ssl',
  'go.env': 'go.env VERSION pkg src',
  'lib/jrt-fs.jar': 'conf release jmods',
  'tools/image': 'tools',
  Cellar: 'Cellar opt etc/ca-certificates etc/openssl@3',
};

// Version managers that keep their toolchains or their choice of version somewhere else in the home folder.
const COMPANIONS: Record<string, string[]> = {
  '.cargo': ['.rustup'],
  '.asdf': ['.tool-versions'],
  mise: ['.tool-versions', '.config/mise/config.toml'],
};

const SYSTEM_FOLDERS = new Set(['/bin', '/sbin', '/usr/bin', '/usr/sbin']);

export function findToolchains(searchPath: string[], home: string): string[] {
  const needed = new Set<string>();
  // Grows as links lead to other installations.
  const programFolders = new Set(searchPath.filter((folder) => !SYSTEM_FOLDERS.has(folder)));

  for (const folder of programFolders) {
    needed.add(folder);
    for (const path of installationOf(folder, home)) needed.add(path);
    for (const target of linkTargets(folder)) {
      const packages = target.indexOf(`${sep}node_modules${sep}`);
      const parent = dirname(target);
      if (packages !== -1) needed.add(join(target.slice(0, packages), 'node_modules'));
      else if (basename(parent) === 'bin' && !SYSTEM_FOLDERS.has(parent)) programFolders.add(parent);
      // A program that updates itself keeps each version in such a folder.
      else needed.add(basename(parent) === 'versions' ? parent : target);
    }
  }
  return [...needed];
}

function installationOf(folder: string, home: string): string[] {
  const parent = dirname(folder);
  if (!['bin', 'sbin', 'shims'].includes(basename(folder)) || parent === home) return [];
  const marked = Object.entries(MARKED).flatMap(([mark, names]) =>
    existsSync(join(parent, mark)) ? names.split(' ') : [],
  );
  // A repository whose `bin` is on PATH is somebody's work, not an installation.
  if (marked.length === 0 && existsSync(join(parent, '.git'))) return [];
  // `~/.local/share` holds every application's data.
  const beside = parent === join(home, '.local') ? ['lib'] : [...BESIDE, ...marked];
  const companions = Object.hasOwn(COMPANIONS, basename(parent)) ? (COMPANIONS[basename(parent)] ?? []) : [];
  return [...beside.map((name) => join(parent, name)), ...companions.map((name) => join(home, name))];
}

function linkTargets(folder: string): string[] {
  try {
    const links = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isSymbolicLink());
    return links.flatMap(({ name }) => realPath(join(folder, name)) ?? []);
  } catch {
    return [];
  }
}
