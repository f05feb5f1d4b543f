import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createProject, task } from './fixture.ts';

test('a pass is cached by tree, command and copied files, and a flaky check costs no repair', async () => {
  const project = await createProject({
    files: { '.gitignore': '.env\n*.out\n' },
    config: { copy: ['.env'], checks: { build: 'touch built.out', test: 'test -f built.out' } },
    behaviour: `{ repair: (turn) => turn.write('snapshot.txt', 'right') }`,
  });
  project.write('.env', 'KEY=1\n');
  // Each lane has a temp folder of its own.
  const flaky = task('flaky', { verify: 'test -f "$TMPDIR/ran" || { touch "$TMPDIR/ran"; echo unlucky; false; }' });
  const snapshot = task('snapshot', {
    verify: 'grep -q right snapshot.txt || test -f written.out || ! touch written.out',
  });
  const first = await project.report((await project.approve([flaky, snapshot])).data.id);

  expect(first.tasks).toMatchObject([
    { status: 'done', repairs: 0 },
    { status: 'done', repairs: 1 },
  ]);
  const flakes = first.gates.filter(({ outcome }) => outcome === 'flaky');
  expect(flakes.map(({ gate }) => gate)).toEqual(['Task flaky', 'Wave 1']);
  expect(readFileSync(flakes[0].failedLog, 'utf8')).toContain('unlucky');

  const baseOf = ({ gates }) => gates.filter(({ gate }) => gate === 'Base');
  const nextBase = async () =>
    baseOf(await project.report((await project.cli('run', '--plan', project.plan([flaky]))).data.id));
  expect(await nextBase()).toMatchObject(baseOf(first).map(({ log }) => ({ outcome: 'passed', cached: true, log })));

  project.write('.env', 'KEY=2\n');
  expect((await nextBase()).map(({ cached }) => cached)).toEqual([undefined, undefined]);

  // The changed check has to run, and needs what the unchanged one builds.
  project.write(
    '.espalier/config.yaml',
    readFileSync(`${project.root}/.espalier/config.yaml`, 'utf8').replace('test -f', 'ls'),
  );
  await project.cli('trust');
  expect((await nextBase()).map(({ outcome, cached }) => cached ?? outcome)).toEqual(['passed', 'passed']);
});
