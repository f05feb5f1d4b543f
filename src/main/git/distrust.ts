// Git runs a filter or a merge driver in the worktree, where its command can name a file that an agent wrote.
// So under a distrusted folder, the runner turns them all off, but for the few that run nothing from there.
import { sep } from 'node:path';

type ReadConfig = () => Promise<{ key: string; value: string }[]>;

const SELF_CONTAINED = /^"?(\/\S*\/)?git-(lfs|crypt)"? [\w %-]+$/;
// A driver that the user adds is seen within this time.
const FRESH_MS = 2000;

const distrusted: Map<string, { readConfig: ReadConfig; config?: Promise<Record<string, string>>; at: number }> =
  new Map();

export function distrustFolder(folder: string, readConfig: ReadConfig): void {
  distrusted.set(folder + sep, { readConfig, at: -Infinity });
}

export function isDistrusted(cwd: string): boolean {
  return distrusted.keys().some((folder) => cwd.startsWith(folder));
}

export async function disarmingConfig(cwd: string): Promise<Record<string, string>> {
  const entry = distrusted.entries().find(([folder]) => cwd.startsWith(folder))?.[1];
  if (!entry) return {};
  if (!entry.config || performance.now() - entry.at > FRESH_MS) {
    entry.config = entry.readConfig().then((entries) => Object.fromEntries(entries.flatMap(disarm)));
    entry.at = performance.now();
  }
  return entry.config;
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
