import type { FileChange } from '#shared/run';
import { git, gitRecords } from './run.ts';

// Plumbing, so that the user's diff settings change nothing. A rename counts as both of its paths.
const DIFF = ['diff-tree', '-r', '--no-renames'];

export async function listChanges(cwd: string, from: string, to: string): Promise<FileChange[]> {
  const records = await gitRecords(cwd, [...DIFF, '--numstat', '-z', from, to]);
  return records.map((record) => {
    const [added, removed, ...path] = record.split('\t');
    return { path: path.join('\t'), added: Number(added) || 0, removed: Number(removed) || 0 };
  });
}

export async function readPatch(cwd: string, from: string, to: string, path: string): Promise<string> {
  return (await git(cwd, [...DIFF, '--patch', from, to, '--', `:(literal)${path}`])).stdout;
}

export async function writePatch(cwd: string, from: string, to: string, file: string): Promise<void> {
  await git(cwd, [...DIFF, '--patch', '--stat', `--output=${file}`, from, to]);
}
