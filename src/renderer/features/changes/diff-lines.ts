export interface DiffLine {
  kind: 'added' | 'removed' | 'same' | 'note';
  text: string;
  before?: number;
  after?: number;
}

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;
const REDUNDANT_HEADER = /^(diff |index |--- |\+\+\+ )/;

/** The numbered lines of one file's unified diffs. */
export function diffLines(patch: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let isInHunk = false;
  let before = 0;
  let after = 0;
  for (const text of patch.split('\n')) {
    const hunk = HUNK.exec(text);
    if (text.startsWith('diff ')) isInHunk = false;
    if (hunk) {
      isInHunk = true;
      before = Number(hunk[1]);
      after = Number(hunk[2]);
      lines.push({ kind: 'note', text });
    } else if (isInHunk && text.startsWith('+')) {
      lines.push({ kind: 'added', text, after: after++ });
    } else if (isInHunk && text.startsWith('-')) {
      lines.push({ kind: 'removed', text, before: before++ });
    } else if (isInHunk && text.startsWith(' ')) {
      lines.push({ kind: 'same', text, before: before++, after: after++ });
    } else if (text && !REDUNDANT_HEADER.test(text)) {
      lines.push({ kind: 'note', text });
    }
  }
  return lines;
}
