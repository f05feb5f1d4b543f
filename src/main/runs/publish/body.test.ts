import { expect, test } from 'vitest';
import { disarm, fitSections } from './body.ts';

test.for([
  'Fixes #3',
  'this closed: other/tools#3',
  'resolves GH-3',
  'Completes ENG-12',
  'fix `https://github.com/acme/shop/issues/3`',
  'Thanks, @maintainer and (@acme/everyone)',
])('"%s" reads the same, and sets nothing off', (text) => {
  expect(disarm(text).replaceAll('\u2060', '')).toBe(text);
  expect(disarm(text)).not.toMatch(/\b(fix(es)?|closed|resolves|completes)\b|@\w/i);
});

test('other text is left as it is', () => {
  const text = 'Fix the parser, see #3, and mail `me@example.com` about `@types/node`';
  expect(disarm(text)).toBe(text);
});

test('a long report is cut by whole lines in its longest sections, and keeps every other', () => {
  const rows = (title: string, amount: number) => `## ${title}\n\n${'| 日本語 😀 | row |\n'.repeat(amount).trim()}`;
  const sections = [
    '**Done**',
    rows('Tasks', 9000),
    rows('Changes', 3),
    rows('Gates', 5000),
    `## Verified\n\n${'x'.repeat(99_000)}`,
    '## Policy\n\nNever merges.',
  ];
  const body = fitSections(sections, 65_000);
  expect(Buffer.byteLength(body)).toBeLessThanOrEqual(65_000);
  expect(body.match(/^## \w+|^_Cut/gm)).toEqual([
    '## Tasks',
    '_Cut',
    '## Changes',
    '## Gates',
    '_Cut',
    '## Verified',
    '_Cut',
    '## Policy',
  ]);
  expect(new Set(body.match(/^\|.*/gm))).toEqual(new Set(['| 日本語 😀 | row |']));
  expect(body).toContain(`${sections[2]}\n\n## Gates`);
  expect(body.endsWith(sections[5])).toBe(true);
  expect(fitSections([sections[0], sections[2]], 65_000)).toBe(`**Done**\n\n${sections[2]}`);
});
