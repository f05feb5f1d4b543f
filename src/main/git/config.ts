import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { gitRecords } from './run.ts';

export interface ConfigEntry {
  key: string;
  value: string;
}

// A change to the user's global config, or to an included file, is seen within this time.
const FRESH_MS = 10_000;

/**
 * Reads the settings in force in a repository, from every scope, in git's order. Every step of a lane needs them,
 * so they are kept until the repository's own config file changes.
 */
export function configReader(root: string, commonDir: () => Promise<string>): () => Promise<ConfigEntry[]> {
  let kept: { version: string; at: number; entries: Promise<ConfigEntry[]> } | undefined;
  return async () => {
    const { ino, mtimeMs, size } = await stat(join(await commonDir(), 'config'));
    const version = `${ino} ${mtimeMs} ${size}`;
    if (kept?.version !== version || performance.now() - kept.at > FRESH_MS) {
      kept = { version, at: performance.now(), entries: readConfig(root) };
    }
    return kept.entries;
  };
}

async function readConfig(cwd: string): Promise<ConfigEntry[]> {
  const records = await gitRecords(cwd, ['config', '--list', '--show-scope', '-z']);
  return records.flatMap((record, index) => {
    // Each follows its scope. Those of the command scope are our own.
    if (index % 2 === 0 || records[index - 1] === 'command') return [];
    const [key = '', ...value] = record.split('\n');
    return [{ key, value: value.length > 0 ? value.join('\n') : 'true' }];
  });
}
