import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { callsOf, changedFiles, createProject, task } from './fixture.ts';

test('an edit outside the scope is reverted, justified or refused, at no cost in repairs', async () => {
  const project = await createProject({
    behaviour: `{
      implement(turn) {
        turn.write(turn.task + '.txt');
        const path = { reverts: 'stray.txt', justifies: 'helper.txt', grabs: 'reverts.txt' }[turn.task];
        turn.write(path);
        if (turn.task !== 'reverts') turn.result({ outside_scope: [{ path, reason: 'The import needs it' }] });
      },
      repair: (turn) => turn.task === 'reverts' && turn.sh('rm stray.txt'),
    }`,
  });
  const asked = await project.approve([task('reverts'), task('justifies'), task('grabs')]);
  expect(asked.data.dossiers).toMatchObject([{ task: 'grabs', recommended: 'revert' }]);

  // Allowing it makes the two tasks conflict, so the later one is done again on the new tip.
  const { data } = await project.decide(asked, 'widen');

  expect(changedFiles(project, data)).toEqual(['grabs.txt', 'helper.txt', 'justifies.txt', 'reverts.txt']);
  expect(callsOf(project, 'implement').filter((call) => call.task === 'grabs')[1].prompt).toContain('conflicted');
  expect(callsOf(project, 'review').at(-1).prompt).toContain('The import needs it');
  expect((await project.report(data.id)).tasks).toMatchObject([
    { repairs: 0, widened: [] },
    { repairs: 0, widened: [{ path: 'helper.txt' }] },
    { repairs: 0 },
  ]);
});

test('a combined failure is traced to its task, and the gate does not see an agent’s ignored files', async () => {
  const project = await createProject({
    files: { '.gitignore': '*.cache\n' },
    config: { checks: { together: '! grep -qs clash two.txt || test -f pass.cache' } },
    behaviour: `{
      implement(turn) { turn.write(turn.task + '.txt', 'clash'); turn.write('pass.cache'); },
      repair: (turn) => turn.write('two.txt'),
    }`,
  });
  const { data } = await project.approve([task('one'), task('two'), task('three')]);

  expect(data.status).toBe('done');
  expect(callsOf(project, 'repair').map((call) => call.task)).toEqual(['two']);
});

test.each([
  ['approve', ['one']],
  ['fix-first', []],
])('after "%s" on a failing base, a newly failing test still blocks', async (option, tolerated) => {
  const project = await createProject({
    files: { 'base.tap': 'not ok 1 - one\n' },
    config: { checks: { test: '! grep -hs "^not ok" base.tap new.txt | grep .' } },
    behaviour: `{
      implement: (turn) => turn.task === 'new' ? turn.write('new.txt', 'not ok 2 - two\\n') : turn.write('base.tap', 'ok'),
      repair: (turn) => turn.write('new.txt'),
    }`,
  });
  const { data } = await project.decide(await project.cli('run', '--plan', project.plan([task('new')])), option);

  const report = await project.report(data.id);
  expect(report.tasks.at(-1)).toMatchObject({ status: 'done', repairs: 1 });
  expect(report.tolerated.flatMap(({ tests }) => tests)).toEqual(tolerated);
});

test('a check that hangs or is ended by a signal fails, and a flood is kept whole', async () => {
  const checks = { hangs: { run: 'sleep 600', timeout: '0.3s' }, killed: 'kill -9 $$', floods: 'seq 500000; exit 4' };
  const project = await createProject({ config: { checks } });
  const { data } = await project.cli('run', '--plan', project.plan([task('one')]));

  const gates = (await project.report(data.id)).gates.filter(({ gate }) => gate === 'Base');
  expect(gates.map(({ detail }) => detail)).toEqual([
    expect.stringContaining('timed out'),
    'exited with code 137',
    'exited with code 4',
  ]);
  const lines = readFileSync(gates[2].log, 'utf8').trim().split('\r\n');
  expect([lines.length, lines.at(-1)]).toEqual([500_000, '500000']);
});

test('setup runs once per lane and again for a lockfile, and only what it made stays out of commits', async () => {
  const project = await createProject({
    files: { '.gitignore': '.env\n' },
    config: { copy: ['.env'], setup: 'test -f .env && mkdir -p made && echo run >> made/log && echo x >> README.md' },
    behaviour: `{ implement: (turn) => turn.write(turn.task === 'lock' ? 'yarn.lock' : 'made/mine.txt') }`,
  });
  const blocked = await project.approve([
    task('beside', { scope: ['made/mine.txt'], verify: 'test -f made/mine.txt && echo setups $(wc -l < made/log)' }),
    task('lock', { scope: ['yarn.lock'], verify: 'echo setups $(wc -l < made/log)' }),
  ]);
  expect(blocked.data.dossiers.map(({ title }) => title)).toEqual(
    Array(2).fill('The setup command exited with code 1'),
  );
  project.write('.env', 'KEY=1\n');

  const { data } = await project.decide(await project.decide(blocked, 'retry'), 'retry');

  expect(changedFiles(project, data)).toEqual(['made/mine.txt', 'yarn.lock']);
  const { gates, tasks } = await project.report(data.id);
  const printed = (id) =>
    readFileSync(gates.find((gate) => gate.task === id && gate.name === 'verify').log, 'utf8').trim();
  expect([printed('beside'), printed('lock')]).toEqual(['setups 1', 'setups 2']);
  expect(tasks).toMatchObject([{ repairs: 0 }, { repairs: 0 }]);
});
