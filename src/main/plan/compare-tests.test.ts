import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { TestProject } from '../../../e2e/support/project.ts';
import { compareTests } from './compare-tests.ts';

const CODE = 'export const cents = (n) => n * 100; // true\n';
const TEST = `test('cents', () => {\n  expect(cents(2)).toBe(200);\n  expect(cents.name).toBe('cents');\n});\n`;
const project = await TestProject.create({ config: null, trusted: false, files: { 'a.js': CODE, 'a.test.js': TEST } });
const base = project.git('rev-parse', 'HEAD');
afterAll(() => project.dispose());

const renamedCode = CODE.replace('cents', 'toCents');
const renamedTest = TEST.replaceAll('(cents', '(toCents');
const rename = (from: string, to: string) => [{ from, to }];

test.each([
  ['moving and retitling a test', { 'a.test.js': null, 'b.test.js': TEST.replace("test('cents", "it('money") }, [], 0],
  ['a declared rename', { 'a.js': renamedCode, 'a.test.js': renamedTest }, rename('cents', 'toCents'), 0],
  [
    'a move into a module',
    { 'money.js': CODE, 'a.js': '', 'a.test.js': TEST.replaceAll('(cents', '(money.cents') },
    rename('cents', 'money.cents'),
    0,
  ],
  ['a rename that is not declared', { 'a.js': renamedCode, 'a.test.js': renamedTest }, [], 2],
  ['a rename that the code does not have', { 'a.test.js': renamedTest }, rename('cents', 'toCents'), 2],
  [
    'a rename beside a changed string',
    { 'a.js': renamedCode, 'a.test.js': TEST.replaceAll('cents', 'toCents') },
    rename('cents', 'toCents'),
    1,
  ],
  [
    'a matcher passed off as a rename',
    { 'a.js': `${CODE}// toBeDefined`, 'a.test.js': TEST.replaceAll('toBe', 'toBeDefined') },
    rename('toBe', 'toBeDefined'),
    2,
  ],
  [
    'a value passed off as a rename',
    { 'a.js': CODE.replace('100', '150'), 'a.test.js': TEST.replace('200', '300') },
    rename('200', '300'),
    1,
  ],
  ['deleting a test', { 'a.test.js': null }, [], 3],
])('counts the changes of %s', async (_name, files, renamed, changes) => {
  project.git('reset', '--quiet', '--hard', base);
  for (const [path, text] of Object.entries(files)) {
    if (text === null) rmSync(join(project.root, path));
    else project.write(path, text);
  }
  project.git('add', '--all');
  project.git('commit', '--quiet', '--message', 'Refactor');
  expect((await compareTests(project.root, { base, from: base, to: 'HEAD', renamed })).changes).toHaveLength(changes);
});
