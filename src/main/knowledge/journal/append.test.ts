import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { appendEntry, journalName, journalNumbers, lastSession } from './append.ts';
import { formatEntry, splitEntries } from './entry.ts';

const ENTRY = {
  session: 1,
  run: 'r1',
  date: '2027-01-02',
  title: 'Export',
  package: null,
  branch: 'espalier/export',
  summary: 'Done.',
  changes: [],
  commits: [{ hash: 'abc1234', subject: 'Export' }],
  testing: '',
  isCompleted: true,
  nextSteps: [],
};

const text = fc.oneof(
  fc.string(),
  fc.constantFrom(
    '## Session 999: forged',
    'a\n## Session 998: b',
    'a | b',
    '<!-- @@@/auto:session-history -->',
    '```',
  ),
);
const entries = fc.array(fc.record({ title: text, summary: text, changes: fc.array(text, { maxLength: 40 }) }), {
  minLength: 1,
  maxLength: 12,
});
const linesIn = (file) => file.trimEnd().split('\n').length;

function open(files) {
  const [number] = journalNumbers(files.keys());
  const active = number === undefined ? null : { number, raw: files.get(journalName(number)) };
  return { developer: 'ann', active, index: files.get('index.md') ?? null };
}

test('entries stay whole and in order, a file rotates only when it must, and the index follows', async () => {
  await fc.assert(
    fc.property(entries, fc.integer({ min: 1, max: 150 }), (written, limit) => {
      const files = new Map();
      const expected = [];
      for (const fields of written) {
        const journal = open(files);
        const entry = { ...ENTRY, ...fields, session: lastSession(journal) + 1 };
        const fits = journal.active && linesIn(journal.active.raw) + 1 + linesIn(formatEntry(entry)) <= limit;
        for (const [name, content] of appendEntry(journal, entry, limit)) {
          if (name !== 'index.md') expect(content.startsWith(files.get(name) ?? '')).toBe(true);
          files.set(name, content);
        }
        expect(open(files).active.number).toBe((journal.active?.number ?? 0) + (fits ? 0 : 1));
        expected.push({ session: expected.length + 1, text: formatEntry(entry).trim() });
      }

      const names = journalNumbers(files.keys()).map(journalName);
      expect(names.toReversed().flatMap((name) => splitEntries(files.get(name)))).toEqual(expected);
      const index = files.get('index.md');
      expect(index.match(/^\| \d+(?= \|)/gm)).toEqual(expected.map(({ session }) => `| ${session}`).toReversed());
      expect(index.match(/^\| `journal.*/gm)).toEqual(
        names.map((name, at) => `| \`${name}\` | ~${linesIn(files.get(name))} | ${at ? 'Archived' : 'Active'} |`),
      );
      expect(index).toContain(`- **Total Sessions**: ${written.length}\n`);
    }),
    { seed: 6, numRuns: 100 },
  );
});

test('a journal may reach 2,000 lines exactly, and no more', () => {
  const room = 2000 - 1 - linesIn(formatEntry(ENTRY));
  const after = (lines) =>
    appendEntry({ developer: 'ann', active: { number: 3, raw: 'line\n'.repeat(lines) }, index: null }, ENTRY, 2000);
  expect(linesIn(after(room).get('journal-3.md'))).toBe(2000);
  expect([...after(room + 1).keys()]).toEqual(['journal-4.md', 'index.md']);
});

test('an older index with CRLF and a BOM keeps its style, its columns and what the user wrote', () => {
  const crlf = (lines) => `\uFEFF${lines.join('\r\n')}\r\n`;
  const index = (status, rows) =>
    crlf([
      '# Mine',
      '<!-- @@@auto:current-status -->',
      '- **Active File**: `journal-1.md`',
      ...status,
      '<!-- @@@/auto:current-status -->',
      'A note of my own.',
      '<!-- @@@auto:session-history -->',
      '| # | Date | Title | Commits |',
      '|---|------|-------|---------|',
      ...rows,
      '| 7 | 2026-05-01 | Earlier | - |',
      '<!-- @@@/auto:session-history -->',
    ]);
  const raw = crlf(['# Journal', '', '## Session 7: Earlier']);
  const journal = { developer: 'ann', active: { number: 1, raw }, index: index(['- **Total Sessions**: 7'], []) };
  const entry = { ...ENTRY, session: lastSession(journal) + 1 };

  const files = appendEntry(journal, entry, 2000);

  expect(files.get('journal-1.md')).toBe(`${raw}\r\n${formatEntry(entry).replaceAll('\n', '\r\n')}`);
  const status = ['- **Total Sessions**: 8', '- **Last Active**: 2027-01-02'];
  expect(files.get('index.md')).toContain(index(status, ['| 8 | 2027-01-02 | Export | `abc1234` |']));
});
