import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { initRepository } from './init.ts';
import { hasNestedWork } from './nested.ts';
import { git } from './run.ts';
import { readStatus } from './status.ts';

const NAMES = [' two  spaces ', '"quoted"', '# branch.head x', '-dash', '? query', 'line\nbreak', 'tab\tbed', '日本語'];

function newRepository() {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-git-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('odd file names come back as they are', async () => {
  const folder = newRepository();
  for (const name of NAMES) writeFileSync(join(folder, name), 'before');
  await initRepository(folder, 'First commit');
  for (const name of NAMES) {
    writeFileSync(join(folder, name), 'after');
    writeFileSync(join(folder, `${name}.new`), '');
  }

  const untracked = NAMES.map((name) => `${name}.new`);
  expect(await readStatus(folder)).toMatchObject({ branch: 'main', changed: NAMES, untracked });
});

test('a repository inside the worktree counts as nested work', async () => {
  const folder = newRepository();
  await initRepository(folder, 'First commit');
  expect(await hasNestedWork(folder)).toBe(false);
  await git(folder, ['init', '--quiet', 'inner']);

  expect(await hasNestedWork(folder)).toBe(true);
});
