import { git } from './run.ts';

/** First and last line, counted from 1. */
export type LineRange = [first: number, last: number];

/** The lines that are new or changed in `to`. Given `oldPath`, those that only moved with the file are not. */
export async function readChangedLines(
  cwd: string,
  from: string,
  to: string,
  { path, oldPath }: { path: string; oldPath: string | null },
): Promise<LineRange[]> {
  const paths = [path, oldPath ?? path].map((each) => `:(literal)${each}`);
  const flags = ['-r', '--find-renames', '--unified=0', '--ignore-space-change'];
  const { stdout } = await git(cwd, ['diff-tree', ...flags, from, to, '--', ...paths]);
  return [...stdout.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm)].flatMap(([, first, length = '1']): LineRange[] =>
    length === '0' ? [] : [[Number(first), Number(first) + Number(length) - 1]],
  );
}
