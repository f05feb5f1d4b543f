import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { awaitCalls, createProject, expectNoLaneOrProcess, startApproved, task } from './fixture.ts';

test('the checkout is untouched and no hook runs, from HEAD, a snapshot or another base', async () => {
  const project = await createProject();
  rmSync(join(project.home, '.gitconfig'));
  project.git('branch', 'other');
  project.write('staged.txt', 'staged\n');
  project.git('add', 'staged.txt');
  project.write('README.md', 'unstaged\n');
  project.write('untracked.txt', 'untracked\n');
  const marker = join(project.folder, 'hook-ran');
  for (const hook of ['post-checkout', 'pre-commit', 'post-commit', 'reference-transaction', 'post-index-change']) {
    project.write(`.git/hooks/${hook}`, `#!/bin/sh\ntouch ${marker}\n`);
    chmodSync(join(project.root, '.git/hooks', hook), 0o755);
  }
  const files = [
    '.git/HEAD',
    '.git/refs/heads/main',
    '.git/index',
    '.git/config',
    'README.md',
    'staged.txt',
    'untracked.txt',
  ];
  const read = () => files.map((file) => readFileSync(join(project.root, file), 'hex'));
  const before = read();

  const [plain, snapshot, based] = [
    await project.approve([task('one')]),
    await project.approve([task('one')], '--snapshot'),
    await project.approve([task('one')], '--base', 'other'),
  ].map(({ data }) => data.branch);

  expect(read()).toEqual(before);
  expect(existsSync(marker)).toBe(false);
  expect(project.git('diff', '--name-only', 'main', plain)).toBe('one.txt');
  expect(project.git('diff', '--name-only', 'other', based)).toBe('one.txt');
  expect(project.git('diff', '--name-only', plain, snapshot)).toBe('README.md\nstaged.txt\nuntracked.txt');
  expect(project.git('log', '-1', '--format=%an', plain)).toBe('Espalier');
  await expectNoLaneOrProcess(project);
});

test.each(['is checked out', 'has commits of yours'])('the run branch stays put when it %s', async (reason) => {
  const project = await createProject({
    behaviour: `{ async implement(turn) { await turn.hold(); turn.write('one.txt'); } }`,
  });
  const { ended, run, branch } = await startApproved(project, [task('one')]);
  const [call] = await awaitCalls(project, 'implement', 1);
  project.git('switch', '--quiet', branch);
  if (reason === 'has commits of yours') {
    project.git('commit', '--allow-empty', '--message', 'Mine');
    project.git('switch', '--quiet', 'main');
  }
  const before = project.git('rev-parse', branch);
  call.release();
  await ended;

  expect(project.git('rev-parse', branch)).toBe(before);
  expect(project.git('show', `refs/espalier/runs/${run}:one.txt`)).toBe('one');
  expect((await project.report(run)).left_for_you.join()).toContain(reason);
});
