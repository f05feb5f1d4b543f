// The repository as a lane sees it: history to read, and no credential, other lane or way to write.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { ConfigEntry } from '../../git/config.ts';
import { gitDirOf } from '../../git/nested.ts';
import type { Mount } from './policy.ts';

// Named one by one, under an empty folder. A config that was only covered would show again when git replaced it.
const SHARED = ['HEAD', 'objects', 'refs', 'packed-refs', 'reftable', 'info', 'shallow', 'hooks', 'lfs/objects'];

const HARMLESS_KEY =
  /^(core\.(repositoryformatversion|filemode|ignorecase|precomposeunicode|symlinks|autocrlf|eol|hookspath)|extensions\..*|remote\..*\.(url|fetch|promisor|partialclonefilter)|filter\.lfs\..*)$/;

export function gitMounts(commonDir: string, lane: string, configCopy: string): Mount[] {
  const pointer = join(lane, '.git');
  // The doctor's trial runs in a plain folder.
  if (!existsSync(pointer)) return [{ path: commonDir, access: 'hide' }];
  const ownDir = gitDirOf(lane);
  const paths = [pointer, ownDir, ...SHARED.map((name) => join(commonDir, name)), ...alternates(commonDir)];
  return [
    { path: commonDir, access: 'hide' },
    { path: join(commonDir, 'config'), source: configCopy, access: 'read' },
    ...paths.map((path): Mount => ({ path, access: 'read' })),
  ];
}

export function harmlessConfig(entries: ConfigEntry[]): string {
  const harmless = entries.filter(({ key }) => HARMLESS_KEY.test(key));
  // The part before the @ of an https address is a token or a password.
  return configText(harmless.map(({ key, value }) => ({ key, value: value.replace(/^(https?:\/\/)[^/]*@/i, '$1') })));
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
  try {
    const lines = readFileSync(join(objects, 'info', 'alternates'), 'utf8').split('\n');
    return lines.filter(Boolean).map((line) => resolve(objects, line));
  } catch {
    return [];
  }
}
