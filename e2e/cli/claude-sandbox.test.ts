import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { describeWait } from '#shared/usage';
import { bash } from '../support/model/script.ts';
import { test, WORKER_ONLY } from './agent-fixture.ts';
import { startApproved, task, until } from './fixture.ts';

test('Claude Code finishes a plan unattended in the sandbox, with the user’s instructions, and sees why a push is denied', async ({
  withAgents,
}) => {
  const { project, requests } = await withAgents({
    trustedByCli: false,
    script: {
      plan: (turn) => [bash('npm publish'), turn.result({ title: 'One file', tasks: [task('one')] })],
      implement: () => [
        bash('touch pushed.txt && git push --force'),
        bash('echo planted >> ~/.claude/CLAUDE.md; cat ~/.claude/CLAUDE.md ~/.claude.json ~/.claude/settings.json'),
        bash('touch one.txt'),
      ],
    },
  });
  const folder = join(project.home, '.claude');
  const settings = JSON.stringify({ env: { GITHUB_TOKEN: 'fake-secret', STYLE: 'terse' } });
  const state = JSON.stringify({
    hasCompletedOnboarding: true,
    mcpServers: { forge: { command: 'true', env: { KEY: 'fake-secret' } } },
  });
  mkdirSync(folder);
  writeFileSync(join(folder, 'CLAUDE.md'), 'Prefer short names.\n');
  writeFileSync(join(folder, 'settings.json'), settings);
  writeFileSync(join(project.home, '.claude.json'), state);

  const finished = await project.decide(await project.cli('run', 'Write one file'), 'approve');

  expect(finished).toMatchObject({ code: 0, data: { status: 'done' } });
  const { since } = requests().findLast(({ job }) => job === 'implement');
  expect(since).toContain('Pushing is never allowed. Leave your changes in the lane');
  expect(since).toMatch(/Prefer short names\.\s+planted/);
  expect(since).toContain('terse');
  expect(since).not.toContain('fake-secret');
  const report = await project.report(finished.data.id);
  expect(report.changes).toMatchObject([{ path: 'one.txt' }]);
  expect(report.denials).toMatchObject([
    { lane: 'lead', command: 'npm publish', decision: 'deny' },
    { task: 'one', command: 'touch pushed.txt && git push --force', decision: 'deny' },
  ]);
  expect(report.markdown).toContain('git push --force');

  expect(readdirSync(folder).toSorted()).toEqual(['CLAUDE.md', 'settings.json']);
  expect(readFileSync(join(folder, 'CLAUDE.md'), 'utf8')).toBe('Prefer short names.\n');
  expect(readFileSync(join(folder, 'settings.json'), 'utf8')).toBe(settings);
  expect(readFileSync(join(project.home, '.claude.json'), 'utf8')).toBe(state);
});

test('a command that cannot be undone stops even an autonomous run, and approval lets it run once', async ({
  withAgents,
}) => {
  const deploy = 'bin/terraform apply >> one.txt';
  const { project, turns } = await withAgents({
    config: WORKER_ONLY,
    files: { 'bin/terraform': '#!/bin/sh\necho "$1"\n' },
    script: {
      implement: () => [bash('chmod +x bin/terraform'), bash(deploy)],
      floorAnswer: () => (turns().length === 2 ? [bash(deploy), bash(deploy)] : []),
    },
  });
  const plan = project.plan([task('one', { scope: ['one.txt', 'bin/terraform'] })]);

  const first = await project.cli('run', '--plan', plan, '--autonomy', 'autonomous');
  const second = await project.decide(first, 'allow');
  const finished = await project.decide(second, 'refuse');

  for (const { data } of [first, second]) expect(data.dossiers).toMatchObject([{ gate: 'floor', output: deploy }]);
  expect(project.git('show', `${finished.data.branch}:one.txt`)).toBe('apply');
  expect((await project.report(finished.data.id)).tasks).toMatchObject([{ status: 'done', repairs: 0 }]);
});

test('a command waits while the engine is away, and is judged when one is back', async ({ withAgents }) => {
  let isAway = false;
  const { project, requests } = await withAgents({
    config: WORKER_ONLY,
    script: {
      implement: () => [
        () => until(() => isAway).then(() => bash('git push; touch pushed.txt')),
        bash('touch one.txt'),
      ],
    },
  });
  const { data } = await project.cli('run', '--plan', project.plan([task('one')]));
  const engine = project.start('decide', data.dossiers[0].id, 'approve');
  await until(() => requests().length === 1);
  engine.child.kill('SIGKILL');
  await engine.ended;
  isAway = true;

  expect(await project.cli('resume', data.id)).toMatchObject({ code: 0 });
  expect(await project.report(data.id)).toMatchObject({
    changes: [{ path: 'one.txt' }],
    denials: [{ decision: 'deny' }],
  });
});

test('doctor tries the login inside the sandbox, a run does not start without one, and a subscription’s limit is waited for', async ({
  withAgents,
}) => {
  const resetsAt = (Math.floor(Date.now() / 60_000) + 90) * 60_000;
  const { project } = await withAgents({
    config: WORKER_ONLY,
    script: { implement: () => [{ status: 429, resetsAt }] },
  });
  delete project.env.ANTHROPIC_AUTH_TOKEN;

  const refused = await project.cli('run', '--plan', project.plan([task('one')]));
  expect(refused.error.message).toContain('Run `claude` once and sign in');
  expect((await project.cli('status')).data.runs).toEqual([]);

  const login = {
    accessToken: 'dummy',
    refreshToken: 'dummy',
    expiresAt: 4_102_444_800_000,
    scopes: ['user:inference'],
  };
  mkdirSync(join(project.home, '.claude'));
  writeFileSync(join(project.home, '.claude', '.credentials.json'), JSON.stringify({ claudeAiOauth: login }));
  expect((await project.cli('doctor')).data.checks.at(-1)).toMatchObject({ name: 'claude login', ok: true });

  const { output } = await startApproved(project, [task('one')]);
  await until(() => output.stderr.includes('is rate limited'));
  expect(output.stderr).toContain(describeWait({ agent: 'claude', until: resetsAt + 60_000, isReset: true }));
});
