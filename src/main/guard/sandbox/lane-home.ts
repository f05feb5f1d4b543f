// A lane's own home, temp and git folders. They stand in for the user's.
import { existsSync } from 'node:fs';
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { ConfigEntry } from '../../git/config.ts';
import type { ProjectPaths } from '../../support/paths.ts';
import { readOrEmpty } from '../../support/read.ts';
import { looksSecret } from './environment.ts';
import { configText, harmlessConfig } from './git-view.ts';
import { userHome } from './places.ts';

/** Root is mapped to this user, because some tools refuse to run as root and others expect its powers. */
export const MAPPED_ID = 1000;

/** These choose a mirror, which installs need. They are copied without the ways to sign in to it. */
const MIRROR_FILES = ['.npmrc', '.config/pip/pip.conf', '.pip/pip.conf', '.config/uv/uv.toml', '.cargo/config.toml'];
const USERS_FOLDER_KEY = /^(cache|cache-dir|prefix|store-dir|target-dir|cert|\/\/.*)$/;
const SETTING = /^\s*(@?[\w:.-]+\s*=|\[.*\]\s*$)/;

export interface SandboxFolders {
  folder: string;
  home: string;
  temp: string;
  git: string;
  lfsTemp: string;
  passwd: string;
}

export function sandboxFolders(paths: ProjectPaths, laneId: string): SandboxFolders {
  const folder = join(paths.sandboxes, laneId);
  const inside = (name: string): string => join(folder, name);
  return {
    folder,
    home: inside('home'),
    temp: inside('tmp'),
    git: inside('git'),
    lfsTemp: inside('lfs'),
    passwd: inside('passwd'),
  };
}

/** Fills them once, before anything has run there and could have planted a link. */
export async function prepareFolders(folders: SandboxFolders, commonDir: string, config: ConfigEntry[]): Promise<void> {
  await Promise.all([folders.temp, folders.lfsTemp].map((path) => mkdir(path, { recursive: true })));
  if (existsSync(folders.passwd)) return;

  const hooks = join(commonDir, 'hooks');
  const filter = (path: string): boolean => !path.endsWith('.sample') && existsSync(path);
  if (existsSync(hooks)) await cp(hooks, join(folders.git, 'hooks'), { recursive: true, dereference: true, filter });

  const home = userHome();
  const pnpmStore = join(home, '.cache', 'pnpm-store');
  const files: Record<string, string> = {
    ...Object.fromEntries(MIRROR_FILES.map((name) => [`home/${name}`, withoutSecrets(readOrEmpty(join(home, name)))])),
    'home/.gitconfig': configText(config.filter(({ key }) => key === 'user.name' || key === 'user.email')),
    // Left to itself, pnpm would put its store in the lane, to have both on one mount.
    'home/.config/pnpm/rc': `store-dir=${pnpmStore}\n`,
    'home/.config/pnpm/config.yaml': `storeDir: ${JSON.stringify(pnpmStore)}\n`,
    'git/config': harmlessConfig(config),
    // Last: it says that the rest is there.
    passwd: `espalier:x:${MAPPED_ID}:${MAPPED_ID}::${home}:/bin/sh\n${readOrEmpty('/etc/passwd')}`,
  };
  for (const [name, text] of Object.entries(files).filter(([, content]) => content)) {
    await mkdir(dirname(join(folders.folder, name)), { recursive: true });
    await writeFile(join(folders.folder, name), text);
  }
}

/** The certificate files that the mirror settings name. */
export function mirrorCertificates(): string[] {
  const texts = MIRROR_FILES.map((name) => readOrEmpty(join(userHome(), name)));
  return [...texts.join('\n').matchAll(/^\s*(?:cafile|cainfo)\s*=\s*"?([^"\r\n]+)/gm)].map(([, path = '']) => path);
}

/** Keeps section headings and the settings that fit on one line. */
function withoutSecrets(text: string): string {
  const lines = text.split(/\r?\n/).filter((line) => {
    const [name = '', ...value] = line.split('=').map((part) => part.trim());
    const isWhole = line.split('[').length === line.split(']').length;
    return (
      SETTING.test(line) &&
      isWhole &&
      !looksSecret(name, '') &&
      !looksSecret(value.join(), line) &&
      !USERS_FOLDER_KEY.test(name)
    );
  });
  return lines.map((line) => `${line}\n`).join('');
}
