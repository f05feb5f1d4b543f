import { gitRecords } from './run.ts';

export interface ConfigEntry {
  key: string;
  value: string;
}

/** The settings in force in a repository, from every scope, in git's order. */
export async function readConfig(cwd: string): Promise<ConfigEntry[]> {
  const records = await gitRecords(cwd, ['config', '--list', '--show-scope', '-z']);
  return records.flatMap((record, index) => {
    // Each follows its scope. Those of the command scope are our own.
    if (index % 2 === 0 || records[index - 1] === 'command') return [];
    const [key = '', ...value] = record.split('\n');
    return [{ key, value: value.length > 0 ? value.join('\n') : 'true' }];
  });
}
