// A lane's own home and temp folders. They stand in for the user's.
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { ConfigEntry } from '../../git/config.ts';
import type { ProjectPaths } from '../../support/paths.ts';
import { looksSecret } from './environment.ts';
import { configText, harmlessConfig } from './git-view.ts';
import { userHome } from './places.ts';

/** Root is mapped to this user, because some tools refuse to run as root and others expect its powers. */
export const MAPPED_ID = 1000;

export interface SandboxFolders {
  folder: string;
  home: string;
  temp: string;
  gitConfig: string;
  passwd: string;
}

export function sandboxFolders(paths: ProjectPaths, laneId: string): SandboxFolders {
  const folder = join(paths.sandboxes, laneId);
  const [home, temp] = [join(folder, 'home'), join(folder, 'tmp')];
  return { folder, home, temp, gitConfig: join(folder, 'gitconfig'), passwd: join(folder, 'passwd') };
}

/** Fills the home once, before anything has run there and could have planted a link in it. */
export async function prepareFolders(folders: SandboxFolders, config: ConfigEntry[]): Promise<void> {
  await mkdir(folders.temp, { recursive: true });
  if (existsSync(folders.gitConfig)) return;

  const home = userHome();
  const pnpmStore = join(home, '.cache', 'pnpm-store');
  const files = {
    'home/.gitconfig': configText(config.filter(({ key }) => key === 'user.name' || key === 'user.email')),
    'home/.npmrc': withoutSecrets(await readOrEmpty(join(home, '.npmrc'))),
    // Left to itself, pnpm would put its store in the lane, to have both on one mount.
    'home/.config/pnpm/rc': `store-dir=${pnpmStore}\n`,
    'home/.config/pnpm/config.yaml': `storeDir: ${JSON.stringify(pnpmStore)}\n`,
    passwd: `espalier:x:${MAPPED_ID}:${MAPPED_ID}::${home}:/bin/sh\n${await readOrEmpty('/etc/passwd')}`,
    // Last: it says that the rest is there.
    gitconfig: harmlessConfig(config),
  };
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folders.folder, name)), { recursive: true });
    await writeFile(join(folders.folder, name), text);
  }
}

/** Keeps the choice of registry, which installs need, and none of the ways to sign in to it. */
function withoutSecrets(npmrc: string): string {
  const lines = npmrc.split(/\r?\n/).filter((line) => {
    const [name = '', ...value] = line.split('=');
    return (
      /^\s*[@\w]/.test(name) &&
      !looksSecret(name.trim(), value.join('=')) &&
      !/^\s*(cache|prefix|store-dir|cert)\s*$/.test(name)
    );
  });
  return `${lines.join('\n')}\n`;
}

function readOrEmpty(path: string): Promise<string> {
  return readFile(path, 'utf8').catch(() => '');
}
