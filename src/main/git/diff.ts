import type { ChangedFile } from '#shared/review';
import type { FileChange } from '#shared/run';
import { git, gitLine, gitRecords } from './run.ts';

// Plumbing, so that the user's diff settings change nothing. A rename counts as both of its paths.
const DIFF = ['diff-tree', '-r', '--no-renames'];

export async function listChanges(cwd: string, from: string, to: string): Promise<FileChange[]> {
  return (await gitRecords(cwd, [...DIFF, '--numstat', '-z', from, to])).map(toFileChange);
}

/** In the tracked files of a worktree, as they are on disk. It writes nothing. */
export async function listUncommittedChanges(cwd: string, from: string): Promise<FileChange[]> {
  return (await gitRecords(cwd, ['diff-index', '--no-renames', '--numstat', '-z', from])).map(toFileChange);
}

function toFileChange(record: string): FileChange {
  const [added, removed, ...path] = record.split('\t');
  return { path: path.join('\t'), added: Number(added) || 0, removed: Number(removed) || 0 };
}

export async function readPatch(cwd: string, from: string, to: string, path: string): Promise<string> {
  return (await git(cwd, [...DIFF, '--patch', from, to, '--', `:(literal)${path}`])).stdout;
}

export async function writePatch(cwd: string, from: string, to: string, file: string): Promise<void> {
  await git(cwd, [...DIFF, '--patch', '--stat', `--output=${file}`, from, to]);
}

// For people to read. Scope checks use the functions above, which see both paths of a rename.
const DIFF_WITH_RENAMES = ['diff-tree', '-r', '--find-renames', '-l1000'];
const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

export async function listChangedFiles(cwd: string, from: string, to: string): Promise<ChangedFile[]> {
  const records = (await gitRecords(cwd, [...DIFF_WITH_RENAMES, '--raw', '--numstat', '-z', from, to])).values();
  const take = (): string => records.next().value ?? '';
  const named: Pick<ChangedFile, 'path' | 'oldPath' | 'status'>[] = [];
  let record = take();
  for (; record.startsWith(':'); record = take()) {
    const status = STATUSES[record.split(' ')[4]?.[0] ?? ''] ?? 'modified';
    const oldPath = status === 'renamed' ? take() : null;
    named.push({ status, oldPath, path: take() });
  }
  // The counts follow in the same order. A rename's are followed by its two paths again.
  const counts = [record, ...records];
  let index = 0;
  return named.map((file) => {
    const [added, removed] = counts[index]?.split('\t') ?? [];
    index += file.oldPath === null ? 1 : 3;
    return { ...file, added: Number(added) || 0, removed: Number(removed) || 0, binary: added === '-' };
  });
}

/** Of these files alone: not of what is in a folder that has taken, or had, the name of one. */
export async function readFilesPatch(cwd: string, from: string, to: string, paths: string[] | null): Promise<string> {
  const named = paths?.map((path) => `:(literal)${path}`) ?? [];
  const leaves = paths?.filter((path) => !paths.some((other) => other.startsWith(`${path}/`)));
  const below = leaves?.map((path) => `:(exclude,glob)${path.replaceAll(/[*?[\\]/g, String.raw`\$&`)}/**`) ?? [];
  const args = [...DIFF_WITH_RENAMES, '--patch', from, to, '--', ...named, ...below];
  return (await git(cwd, args, { config: { 'core.quotePath': 'false' } })).stdout;
}

/** 0 where the commit has no such file. */
export async function fileSize(cwd: string, commit: string, path: string): Promise<number> {
  return Number(await gitLine(cwd, ['cat-file', '-s', `${commit}:${path}`], { expect: [0, 128] }));
}

/** Null where the commit has no such file. */
export async function readFileAt(cwd: string, commit: string, path: string): Promise<string | null> {
  const { stdout, exitCode } = await git(cwd, ['cat-file', 'blob', `${commit}:${path}`], { expect: [0, 128] });
  return exitCode === 0 ? stdout : null;
}
