import { gitRecords } from './run.ts';

/** One record for each staged file with one of the names, in any folder. A record changes when its file does. */
export function listStagedByName(cwd: string, names: readonly string[]): Promise<string[]> {
  return gitRecords(cwd, ['ls-files', '--stage', '-z', '--', ...names.map((name) => `:(glob)**/${name}`)]);
}
