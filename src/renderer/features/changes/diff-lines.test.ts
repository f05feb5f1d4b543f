import { expect, test } from 'vitest';
import { diffLines } from './diff-lines.ts';

test('numbers the lines of each patch, and tells content that looks like a header from a header', () => {
  const header = 'diff --git a/q.sql b/q.sql\nindex 1..2 100644\n--- a/q.sql\n+++ b/q.sql\n';
  const patch = `${header}@@ -4,2 +7,2 @@\n same\n--- comment\n+++ count\n${header}@@ -1 +0,0 @@\n-gone\n`;

  expect(diffLines(patch)).toEqual([
    { kind: 'note', text: '@@ -4,2 +7,2 @@' },
    { kind: 'same', text: ' same', before: 4, after: 7 },
    { kind: 'removed', text: '--- comment', before: 5 },
    { kind: 'added', text: '+++ count', after: 8 },
    { kind: 'note', text: '@@ -1 +0,0 @@' },
    { kind: 'removed', text: '-gone', before: 1 },
  ]);
});
