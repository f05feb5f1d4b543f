// Git runs a filter or a merge driver in the worktree, where its command can name a file that an agent wrote.
// So under a distrusted folder, the runner turns them all off, but for the few that run nothing from there.
import { sep } from 'node:path';

type ReadConfig = () => Promise<{ key: string; value: string }[]>;

const SELF_CONTAINED = /^"?(\/\S*\/)?git-(lfs|crypt)"? [\w %-]+$/;

const distrusted: Map<string, ReadConfig> = new Map();

export function distrustFolder(folder: string, readConfig: ReadConfig): void {
  distrusted.set(folder + sep, readConfig);
}

export function isDistrusted(cwd: string): boolean {
  return distrusted.keys().some((folder) => cwd.startsWith(folder));
}

export async function disarmingConfig(cwd: string): Promise<Record<string, string>> {
  const readConfig = distrusted.entries().find(([folder]) => cwd.startsWith(folder))?.[1];
  return readConfig ? Object.fromEntries((await readConfig()).flatMap(disarm)) : {};
}

function disarm({ key, value }: { key: string; value: string }): [key: string, value: string][] {
  const filter = /^(filter\..+)\.(clean|smudge|process)$/.exec(key)?.[1];
  if (filter)
    return SELF_CONTAINED.test(value)
      ? []
      : [
          [key, ''],
          [`${filter}.required`, 'false'],
        ];
  // A driver that fails is a conflict, and the task is done again.
  return /^merge\..+\.driver$/.test(key) ? [[key, 'false']] : [];
}
