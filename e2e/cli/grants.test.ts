import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProject, task } from './fixture.ts';

const repairsOf = async (project, run) => (await project.report(run.data.id)).tasks.map(({ repairs }) => repairs);

test('a check that the sandbox broke offers the grant, costs no repair, and is not asked about again', async () => {
  const project = await createProject();
  writeFileSync(join(project.home, 'sample.csv'), 'a,b\n');
  project.env.SAMPLE_REGION = 'north';
  const tasks = [task('one', { verify: 'cat ~/sample.csv && test "${SAMPLE_REGION:?is not set}" = north' })];

  const forFile = await project.approve(tasks);
  const forVariable = await project.decide(forFile, 'grant');
  const done = await project.decide(forVariable, 'grant');

  expect(forFile).toMatchObject({
    code: 3,
    data: { dossiers: [{ gate: 'blocked', blocked_reason: 'missing_authority' }] },
  });
  expect(forFile.data.dossiers[0].unblock).toContain(`read ${project.home}/sample.csv`);
  expect(forVariable.data.dossiers[0].unblock).toContain('see the variable SAMPLE_REGION');
  expect(done.code).toBe(0);
  expect(await repairsOf(project, done)).toEqual([0]);
  expect((await project.approve(tasks)).code).toBe(0);

  await project.cli('trust', '--revoke-grants');
  const refused = await project.decide(await project.approve(tasks), 'refuse');
  expect(refused.data.dossiers).toMatchObject([{ gate: 'G3' }]);
});

test('printing their names gets no key, setting or token offered, and a download cache is offered whole', async () => {
  const project = await createProject();
  const paths = ['.ssh/work', '.pgpass', '.config/autostart/app', '.cache/ms-playwright/chromium/chrome'];
  for (const path of paths) {
    mkdirSync(join(project.home, path, '..'), { recursive: true });
    writeFileSync(join(project.home, path), 'fake');
  }
  Object.assign(project.env, { FORGE_TOKEN: 'fake', COLOUR_MODE: 'dark' });
  const lines = [
    ...paths.map((path) => `~/${path} does not exist, or is on a read-only file system`),
    'FORGE_TOKEN is not set',
    'ok 1 uses defaults when COLOUR_MODE is undefined',
  ];

  const stopped = await project.approve([task('one', { verify: `echo "${lines.join('\n')}"; false` })]);

  expect(stopped.data.dossiers[0].unblock).toContain(`it needs to read ${project.home}/.cache/ms-playwright. `);
});

test('setup alone gets registry credentials, after one consent', async () => {
  const hasLogin = 'grep -q fake-token ~/.npmrc && test "$NPM_TOKEN" = fake-token';
  const lacksLogin = 'grep -q registry.invalid ~/.npmrc && ! grep -q fake-token ~/.npmrc && test -z "$NPM_TOKEN"';
  const project = await createProject({
    config: { setup: `${hasLogin} || { echo 'npm error code E401'; exit 1; }`, checks: { test: lacksLogin } },
    behaviour: `{ implement(turn) { turn.sh(${JSON.stringify(lacksLogin)}); turn.write('one.txt'); } }`,
  });
  writeFileSync(
    join(project.home, '.npmrc'),
    'registry=https://registry.invalid/\n//registry.invalid/:_authToken=fake-token\n',
  );
  project.env.NPM_TOKEN = 'fake-token';

  const asked = await project.cli('run', '--plan', project.plan([task('one')]));
  const atG1 = await project.decide(asked, 'grant');

  expect(asked.data.dossiers[0].unblock).toContain('registry credentials');
  expect(atG1.data.dossiers).toMatchObject([{ gate: 'G1', options: [{ label: 'Approve and run' }, {}, {}] }]);
  expect((await project.decide(atG1, 'approve')).code).toBe(0);
});

test('only the agent gets the variables of its login', async () => {
  const command = ['node', 'tools/agent.js'];
  const project = await createProject({
    config: { agents: { first: { command, env: ['MODEL_API_KEY'] }, second: { command } } },
    behaviour: `{ implement: (turn) => turn.write('one.txt', String(turn.env.MODEL_API_KEY?.length)) }`,
  });
  project.env.MODEL_API_KEY = 'fake';

  const { code } = await project.approve([
    task('one', { verify: 'test "$(cat one.txt)" = 4 && test -z "$MODEL_API_KEY"' }),
  ]);

  expect(code).toBe(0);
});

test('doctor proves a write, a hook and a port inside the sandbox', async () => {
  const project = await createProject();

  const { code, data } = await project.cli('doctor');

  expect(data.checks.map(({ name, ok }) => `${name} ${ok}`)).toEqual(
    ['git', 'curl', 'trust', 'agents', 'sandbox', 'write', 'hook', 'port'].map((name) => `${name} true`),
  );
  expect(code).toBe(0);
});

test.skipIf(process.platform !== 'linux')('with no bubblewrap, doctor gives the fix and a run says so', async () => {
  const project = await createProject({
    behaviour: `{ plan: (turn) => turn.result(${JSON.stringify({ title: 'One', tasks: [task('one')] })}) }`,
  });
  const programs = join(project.folder, 'programs');
  mkdirSync(programs);
  for (const name of ['git', 'node', 'sh']) {
    symlinkSync(execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim(), join(programs, name));
  }
  project.env.PATH = programs;

  const doctor = await project.cli('doctor');
  const atG1 = await project.cli('run', 'Write one', '--autonomy', 'autonomous');
  const done = await project.decide(atG1, 'approve');

  expect(doctor.code).toBe(1);
  expect(doctor.data.checks.at(-1)).toMatchObject({
    name: 'sandbox',
    ok: false,
    remedy: expect.stringContaining('install bubblewrap'),
  });
  expect(atG1.stderr).toContain('There is no sandbox');
  expect(atG1.data.dossiers[0].risks.join()).toContain('There is no sandbox');
  expect((await project.report(done.data.id)).sandboxed).toBe(false);
});

test('turning the sandbox off, or adding a service, needs trust again', async () => {
  const project = await createProject();
  const config = join(project.root, '.espalier', 'config.yaml');
  const accepted = readFileSync(config, 'utf8');

  for (const addition of ['sandbox: off', 'sandbox: { read: [~/data] }', 'services: { up: "true" }']) {
    writeFileSync(config, `${accepted}${addition}\n`);
    expect(await project.cli('run', '--plan', project.plan([task('one')]))).toMatchObject({
      code: 2,
      error: { code: 'untrusted' },
    });
  }
});
