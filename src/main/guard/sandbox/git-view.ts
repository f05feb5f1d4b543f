// The repository as a lane sees it: history to read, and no credential, other lane or way to write.
// A folder of the lane's own stands in for the git directory, with the parts that are safe mounted in it.
// A config that was only covered would show again when git replaced it.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { ConfigEntry } from '../../git/config.ts';
import { gitDirOf } from '../../git/nested.ts';
import { readOrEmpty } from '../../support/read.ts';
import type { SandboxFolders } from './lane-home.ts';
import { clearLinks, realPath } from './places.ts';
import type { Confinement, Mount } from './policy.ts';

const SHARED_FOLDERS = ['objects', 'refs', 'reftable', 'info', 'lfs/objects'];
const COPIED_FILES = ['HEAD', 'shallow'];

const HARMLESS_KEY =
  /^(core\.(repositoryformatversion|filemode|ignorecase|precomposeunicode|symlinks|autocrlf|eol|hookspath)|extensions\..*|remote\..*\.(url|fetch|promisor|partialclonefilter)|filter\.lfs\..*)$/;
const LOGIN_IN_URL = /(https?:\/\/)[^/]*@/i;

export function gitMounts(
  { commonDir, lane, gitConfig, writesGitConfig }: Confinement,
  folders: SandboxFolders,
): Mount[] {
  const pointer = join(lane.path, '.git');
  // The doctor's trial runs in a plain folder.
  if (!existsSync(pointer)) return [{ path: commonDir, access: 'hide' }];
  const readOnly = (path: string): Mount => ({ path, access: 'read' });
  const always = [pointer, ...alternates(commonDir)].map(readOnly);

  // macOS has no mounts, so it shows the real one, less a config that holds a login.
  if (process.platform === 'darwin') {
    const holdsLogin = gitConfig.some(
      ({ key, value }) => key.endsWith('extraheader') || LOGIN_IN_URL.test(key + value),
    );
    return [
      ...always,
      readOnly(commonDir),
      ...(holdsLogin ? [{ path: join(commonDir, 'config'), access: 'hide' } as const] : []),
    ];
  }
  return [
    ...always,
    { path: commonDir, source: folders.git, access: writesGitConfig ? 'write' : 'read' },
    { path: join(commonDir, 'lfs', 'tmp'), source: folders.lfsTemp, access: 'write' },
    ...[gitDirOf(lane.path), ...SHARED_FOLDERS.map((name) => join(commonDir, name))].map(readOnly),
  ];
}

/** Brings the stand-in up to date. Setup can write in it, so nothing here follows a link. */
export function refreshGitView({ commonDir, lane }: Confinement, { git }: SandboxFolders): void {
  if (!existsSync(join(lane.path, '.git'))) return;
  const ownDir = gitDirOf(lane.path);
  const present = SHARED_FOLDERS.filter((name) => existsSync(join(commonDir, name)));
  for (const name of [...present, 'lfs/tmp', relative(commonDir, ownDir)]) {
    clearLinks(git, join(git, name));
    mkdirSync(join(git, name), { recursive: true });
  }

  // When the user's git packs its refs, the lane's loose one goes. This copy still has it.
  const branch = readOrEmpty(join(ownDir, 'HEAD'))
    .replace(/^ref: /, '')
    .trim();
  const tip = branch.startsWith('refs/') ? readOrEmpty(join(commonDir, branch)).trim() : '';
  const packed = readOrEmpty(join(commonDir, 'packed-refs'))
    .split('\n')
    .filter((line) => /^\w/.test(line));
  const refs = tip ? [...packed.filter((line) => !line.endsWith(` ${branch}`)), `${tip} ${branch}`] : packed;

  const copies = COPIED_FILES.map((name) => [name, readOrEmpty(join(commonDir, name))]);
  for (const [name = '', text] of [...copies, ['packed-refs', refs.map((line) => `${line}\n`).join('')]]) {
    rmSync(join(git, name), { recursive: true, force: true });
    if (text) writeFileSync(join(git, name), text, { flag: 'wx' });
  }
}

/** The main checkout and every linked worktree. */
export function checkoutsOf(commonDir: string): string[] {
  const entries = join(commonDir, 'worktrees');
  const pointers = (existsSync(entries) ? readdirSync(entries) : []).flatMap((name) => {
    const pointer = readOrEmpty(join(entries, name, 'gitdir')).trim();
    return pointer ? [resolve(entries, name, pointer)] : [];
  });
  return [commonDir, ...pointers]
    .filter((path) => basename(path) === '.git')
    .flatMap((path) => realPath(dirname(path)) ?? []);
}

export function harmlessConfig(entries: ConfigEntry[]): string {
  const harmless = entries.filter(({ key }) => HARMLESS_KEY.test(key));
  return configText(harmless.map(({ key, value }) => ({ key, value: value.replace(LOGIN_IN_URL, '$1') })));
}

export function configText(entries: ConfigEntry[]): string {
  const quote = (text: string): string =>
    `"${text.replaceAll(/["\\]/g, String.raw`\$&`).replaceAll('\n', String.raw`\n`)}"`;
  const lines = entries.map(({ key, value }) => {
    const [section, ...rest] = key.split('.');
    const name = rest.pop();
    return `[${section}${rest.length > 0 ? ` ${quote(rest.join('.'))}` : ''}]\n\t${name} = ${quote(value)}\n`;
  });
  return lines.join('');
}

/** The other repositories' objects that this one borrows. */
function alternates(commonDir: string): string[] {
  const objects = join(commonDir, 'objects');
  const lines = readOrEmpty(join(objects, 'info', 'alternates')).split('\n');
  return lines.filter(Boolean).map((line) => resolve(objects, line));
}
