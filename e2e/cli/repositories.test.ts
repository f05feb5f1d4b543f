// What real repositories have, and what must not fool a gate.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { APP_ROOT } from '../support/project.ts';
import { createProject, task, until } from './fixture.ts';

const changed = (project, run) => project.git('diff', '--name-only', run.base, run.branch).split('\n');

test('neither the base’s build output nor a check’s own edits can make a broken commit pass', async () => {
  const project = await createProject({
    files: { '.gitignore': 'dist\n', 'src/util.txt': 'util\n' },
    config: {
      checks: {
        build: 'mkdir -p dist && cp src/* dist/',
        format: 'test ! -f one.txt || sed -i.old s/bad/good/ one.txt',
        test: 'test -f dist/util.txt && ! grep -s bad one.txt',
      },
    },
    behaviour: `{
      implement(turn) { turn.sh('mv src/util.txt src/moved.txt'); turn.write('one.txt', 'good'); },
      repair(turn) {
        if (turn.exists('src/util.txt')) return turn.write('one.txt', 'good');
        turn.write('src/util.txt');
        turn.write('one.txt', 'bad');
      },
    }`,
  });

  const { data: run } = await project.approve([task('one', { scope: ['one.txt', 'src/**'] })]);

  const { gates } = await project.report(run.id);
  const inWave = (wanted: string) => gates.filter(({ gate, name }) => gate === 'Wave 1' && name === wanted);
  expect(inWave('test').map(({ outcome }) => outcome)).toEqual(['failed', 'failed', 'passed']);
  expect(inWave('format')[1].detail).toBe('changed one.txt, which was put back');
});

test('a copied secret is never committed, and a named file that git ignores is kept and reported', async () => {
  const project = await createProject({
    files: { '.gitignore': 'local.json\nlib\n', 'becomes-folder': '', 'becomes-link/file': '' },
    config: { copy: ['local.json'] },
    behaviour: `{
      implement(turn) {
        turn.sh('rm -r becomes-* && ln -s src becomes-link');
        for (const path of ['one.txt', 'src/lib/new.js', 'becomes-folder/file']) turn.write(path);
        turn.write('.gitignore', 'lib\\n');
      },
    }`,
  });
  project.write('local.json', 'fake-secret');

  const { data: run } = await project.approve([task('one', { scope: ['**', 'src/lib/new.js'] })]);

  const tree = project.git('ls-tree', '-r', '--name-only', run.branch).split('\n');
  expect(tree.filter((path) => /^(becomes|local|src)/.test(path))).toEqual(['becomes-folder/file', 'becomes-link']);
  const [, saved] = /src\/lib\/new\.js, which git ignores.*git show (\w+)/.exec(
    (await project.report(run.id)).left_for_you.join(),
  );
  expect(project.git('show', `${saved}:src/lib/new.js`)).toBe('one');
});

test('unnormalised line endings, a sparse checkout, a submodule and a branch named espalier stop nothing', async () => {
  const project = await createProject({
    files: { 'run.bat': 'echo\r\n', 'outside/kept.txt': '' },
    config: {
      checks: { whole: 'test -f outside/kept.txt && grep -q library vendor/lib/code.txt && ! touch vendor/lib/edit' },
    },
    behaviour: `{ implement(turn) { turn.write('outside/one.txt'); turn.sh('touch run.bat'); } }`,
  });
  const library = join(project.folder, 'library');
  mkdirSync(library);
  writeFileSync(join(library, 'code.txt'), 'library\n');
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'First'],
  ])
    project.git('-C', library, ...args);
  project.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library, 'vendor/lib');
  project.write('.gitattributes', '*.bat text eol=crlf\n');
  project.git('add', '.gitattributes');
  project.git('commit', '-qm', 'Add attributes and a submodule');
  project.git('sparse-checkout', 'set', '.espalier', 'tools', 'vendor');
  project.git('branch', 'espalier');

  const { code, data: run } = await project.approve([
    task('one', { scope: ['outside/one.txt'], verify: 'test -f outside/one.txt' }),
  ]);

  expect(code).toBe(0);
  expect(changed(project, run)).toEqual(['outside/one.txt']);
  expect((await project.report(run.id)).tolerated).toEqual([]);
});

test('a hook installer works in setup without touching the user’s config, and git outlives the user’s gc', async () => {
  const project = await createProject({
    files: { 'hooks/pre-commit': '#!/bin/sh\necho the hook ran\n' },
    config: {
      setup: 'git config core.hooksPath .hooks && cp -r hooks .hooks && chmod +x .hooks/*',
      checks: { hook: 'git hook run pre-commit' },
    },
    behaviour: `{ async implement(turn) { await turn.hold(); turn.write('one.txt', turn.sh('git log --format=%s')); } }`,
  });
  const config = readFileSync(join(project.root, '.git/config'), 'utf8');
  const finished = project.approve([task('one')]);
  const call = await until(() => project.calls().find(({ job }) => job === 'implement'));
  project.git('gc', '--quiet');
  call.release();

  const { data: run } = await finished;

  expect(project.git('show', `${run.branch}:one.txt`)).toBe('First commit');
  const hook = (await project.report(run.id)).gates.findLast(({ name }) => name === 'hook');
  expect(readFileSync(hook.log, 'utf8')).toContain('the hook ran');
  expect(readFileSync(join(project.root, '.git/config'), 'utf8')).toBe(config);
});

test('the repository’s other checkouts are hidden, wherever they are', async () => {
  const project = await createProject();
  // The temp folder is hidden in any case, so this one is somewhere else.
  mkdirSync(join(APP_ROOT, 'test-results'), { recursive: true });
  const other = mkdtempSync(join(APP_ROOT, 'test-results', 'checkout-'));
  onTestFinished(() => rmSync(other, { recursive: true }));
  execFileSync('git', ['worktree', 'add', '--quiet', '--detach', other], { cwd: project.root, env: project.env });

  expect((await project.approve([task('one', { verify: `test ! -e ${other}/README.md` })])).code).toBe(0);
});
