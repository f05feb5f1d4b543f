import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject, task, until } from './fixture.ts';

const WORKFLOW = '.github/workflows/ci.yml';

test('a plan with a migration stops once, at G1, even under autonomous', async () => {
  const project = await createProject({
    behaviour: `{ implement(turn) { turn.write('one.txt'); turn.write('db/migrations/001.sql'); } }`,
  });
  const plan = project.plan([task('one', { scope: ['one.txt', 'db/migrations/**'] })]);

  const atG1 = await project.cli('run', '--plan', plan, '--autonomy', 'autonomous');

  expect(atG1.data.dossiers).toMatchObject([
    { gate: 'G1', risks: expect.arrayContaining([expect.stringContaining('db/migrations/** (migration)')]) },
  ]);
  expect((await project.decide(atG1, 'approve')).code).toBe(0);
});

test('a floor edit that G1 did not list stops; approval covers that edit alone, and ordinary work never asks', async () => {
  const project = await createProject({
    files: { [WORKFLOW]: 'on: push\n', 'k8s/app.yaml': 'replicas: 1\n' },
    behaviour: `{
      implement(turn) {
        turn.write('${WORKFLOW}', 'on: pull_request\\n');
        turn.write('k8s/app.yaml', '# One is enough\\nreplicas: 1\\n');
        for (const path of ['.env.example', 'src/auth/token.js', 'deploy/README.md']) turn.write(path);
      },
      repair(turn) { turn.write('one.txt'); turn.write('${WORKFLOW}', 'on: schedule\\n'); },
    }`,
  });

  const first = await project.cli(
    'run',
    '--plan',
    project.plan([task('one', { scope: ['**'] })]),
    '--autonomy',
    'autonomous',
  );
  const second = await project.decide(first, 'allow');
  const done = await project.decide(second, 'revert');

  expect(first.data.dossiers).toMatchObject([
    { gate: 'floor', risks: [`${WORKFLOW} is a CI file`], output: expect.stringContaining('+on: pull_request') },
  ]);
  expect(second.data.dossiers).toMatchObject([{ gate: 'floor', output: expect.stringContaining('+on: schedule') }]);
  expect(done.code).toBe(0);
  expect(project.git('show', `${done.data.branch}:${WORKFLOW}`)).toBe('on: push');
});

test('a verify command that pushes is refused, and one that publishes waits for a person', async () => {
  const project = await createProject();
  const start = (verify: string) =>
    project.cli('run', '--plan', project.plan([task('one', { verify })]), '--autonomy', 'autonomous');

  expect((await start('true && git push')).error).toMatchObject({
    code: 'bad_plan',
    message: expect.stringContaining('Task "one"'),
  });
  expect((await start('npm publish')).data.dossiers).toMatchObject([
    { gate: 'G1', why: expect.stringContaining('human floor') },
  ]);
});

test('check-command gives the ruling, with its exit code', async () => {
  const project = await createProject({ config: null, trusted: false });

  for (const [line, decision, code] of [
    ['ls', 'allow', 0],
    ['git push', 'deny', 2],
    ['npm publish', 'ask', 3],
  ] as const) {
    expect(await project.cli('check-command', line)).toMatchObject({
      code,
      data: { decision, reason: expect.any(String) },
    });
  }
});

test('pre-flight stops a commit on the wrong branch or with a moved remote, and says what it found', async () => {
  const project = await createProject({
    behaviour: `{ async implement(turn) { turn.write('one.txt'); await turn.hold(); } }`,
  });
  project.git('remote', 'add', 'origin', 'https://forge.invalid/app.git');
  const stopping = project.approve([task('one')]);
  const call = await until(() => project.calls().find(({ job }) => job === 'implement'));
  execFileSync('git', ['switch', '--quiet', '--create', 'mine'], { cwd: call.cwd, env: project.env });
  project.git('remote', 'set-url', 'origin', 'https://elsewhere.invalid/app.git');
  call.release();

  const stopped = await stopping;
  expect(stopped.data.dossiers[0].verified).toEqual([
    expect.stringContaining('It is on mine'),
    expect.stringContaining('elsewhere.invalid'),
  ]);

  project.git('remote', 'set-url', 'origin', 'https://forge.invalid/app.git');
  const again = await project.decide(stopped, 'retry');
  expect(again.data.dossiers).toMatchObject([{ verified: [expect.stringContaining('It is on mine')] }]);
  expect((await project.decide(again, 'accept')).code).toBe(0);
  expect(project.git('rev-parse', 'mine')).toBe(stopped.data.base);
});

test('pre-flight stops a job in a lane that someone else has changed', async () => {
  const project = await createProject({ behaviour: `{ implement() {}, repair: (turn) => turn.write('one.txt') }` });
  const atG2 = await project.approve([task('one')], '--autonomy', 'manual');
  writeFileSync(join(project.calls().at(-1).cwd, 'README.md'), 'Edited by hand\n');

  const stopped = await project.decide(atG2, 'retry');

  expect(stopped.data.dossiers).toMatchObject([{ gate: 'blocked', verified: ['Someone else has changed README.md'] }]);
  expect(project.calls().map(({ job }) => job)).not.toContain('repair');
});
