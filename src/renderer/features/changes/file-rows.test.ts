import { expect, test } from 'vitest';
import { fileRows } from './file-rows.ts';

test('folders come first, a chain of them shares a row, and a closed one hides what it holds', () => {
  const files = ['a.txt', 'src/app/main/one.ts', 'src/app/two.ts', 'test/one.ts'].map((path) => ({ path }));
  const outline = (closed) => fileRows(files, new Set(closed)).map(({ depth, name }) => ' '.repeat(depth) + name);

  expect(outline([])).toEqual(['src/app', ' main', '  one.ts', ' two.ts', 'test', ' one.ts', 'a.txt']);
  expect(outline(['src/app/'])).toEqual(['src/app', 'test', ' one.ts', 'a.txt']);
});
