import { execFileSync } from 'node:child_process';
import { copyFileSync, globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { APP_ROOT, ELECTRON } from '../support/project.ts';

test('a chunk runs from its cache, and from its source when the cache is cut short or cannot be kept', () => {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-cache-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(APP_ROOT, 'out', 'main', 'load-chunk.cjs'), join(folder, 'load-chunk.cjs'));
  const write = (word: string) => writeFileSync(join(folder, 'chunk.js'), `exports.word = () => '${word}';`);
  const source = `process.stdout.write(require('./load-chunk.cjs')('./chunk.js').word())`;
  const run = () =>
    execFileSync(ELECTRON, ['-e', source], { cwd: folder, env: { ELECTRON_RUN_AS_NODE: '1' } }).toString();

  write('one');
  expect(run()).toBe('one');
  // Only a cache that holds the function itself can still say the old word.
  write('two');
  expect(run()).toBe('one');

  const [cache] = globSync(join(folder, 'compile-cache', '*', 'chunk.js'));
  writeFileSync(cache, readFileSync(cache).subarray(0, 100));
  expect(run()).toBe('two');

  rmSync(join(folder, 'compile-cache'), { recursive: true });
  writeFileSync(join(folder, 'compile-cache'), '');
  write('six');
  expect(run()).toBe('six');
});
