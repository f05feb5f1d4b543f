import { gitRecords } from './run.ts';

/** One record for each staged file with one of the names, in any folder. A record changes when its file does. */
export function listStagedByName(cwd: string, names: readonly string[]): Promise<string[]> {
  return gitRecords(cwd, ['ls-files', '--stage', '-z', '--', ...names.map((name) => `:(glob)**/${name}`)]);
}

/** Those of the paths that are there, untracked and ignored. */
export function listIgnored(cwd: string, paths: string[]): Promise<string[]> {
  const pathspecs = paths.map((path) => `:(literal)${path}`);
  return gitRecords(cwd, ['ls-files', '--others', '--ignored', '--exclude-standard', '-z', '--', ...pathspecs]);
}
