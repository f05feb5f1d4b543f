import { gitRecords } from './run.ts';

/** Oldest first. */
export type TaskCommits = { task: string; commit: string }[];

/** The commits of a run's tasks in a range, known by their trailers, which a rebase keeps. */
export async function listTaskCommits(cwd: string, run: string, from: string, to: string): Promise<TaskCommits> {
  const format = ['%H', ...['Run', 'Task'].map((key) => `%(trailers:key=Espalier-${key},valueonly,separator=%x2C)`)];
  const flags = ['-z', '--reverse', '--no-show-signature', `--format=${format.join(' ')}`];
  const records = await gitRecords(cwd, ['log', ...flags, `${from}..${to}`, '--']);
  return records.flatMap((record) => {
    const [commit = '', owner, task] = record.split(' ');
    return owner === run && task ? [{ task, commit }] : [];
  });
}
