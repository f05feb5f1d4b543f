import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  awaitCalls,
  callsOf,
  changedFiles,
  createProject,
  expectNoLaneOrProcess,
  startApproved,
  task,
  until,
} from './fixture.ts';

const HOLDS = `{ async implement(turn) { process.on('SIGHUP', () => {}); turn.write(turn.task + '.txt'); await turn.hold(); } }`;

async function startHeld(tasks = [task('one')]) {
  const project = await createProject({ behaviour: HOLDS });
  const started = await startApproved(project, tasks);
  const [call] = await awaitCalls(project, 'implement', 1);
  await until(() => existsSync(join(call.cwd, `${call.task}.txt`)));
  return { project, call, ...started };
}

function killHost(project) {
  process.kill(project.processes().find(({ command }) => command.includes('host.js')).pid, 'SIGKILL');
}

test.each([
  ['SIGKILL', null],
  ['SIGINT', 130],
])('after %s of the hosting command, resume repeats no job', async (signal, code) => {
  const { project, call, child, ended, run } = await startHeld();
  child.kill(signal);
  expect((await ended).code).toBe(code);
  call.release();

  expect(await project.cli('resume', run)).toMatchObject({ code: 0, data: { status: 'done' } });
  expect(callsOf(project, 'implement')).toHaveLength(1);
  await expectNoLaneOrProcess(project);
});

test('when the terminal host is killed, the turn starts again', async () => {
  const { project, ended } = await startHeld();
  killHost(project);
  (await awaitCalls(project, 'implement', 2))[1].release();

  expect((await ended).code).toBe(0);
  await expectNoLaneOrProcess(project);
});

test('stop ends an agent even after its engine and host were killed, saves its work, and resume goes on', async () => {
  const { project, child, ended, run } = await startHeld();
  child.kill('SIGKILL');
  await ended;
  killHost(project);

  expect((await project.cli('stop', run)).data.status).toBe('stopped');
  expect(project.processes().filter(({ command }) => command.includes('agent.js'))).toEqual([]);
  await expectNoLaneOrProcess(project);
  const saved = project.git('for-each-ref', '--format=%(refname)', 'refs/espalier/saved');
  expect(project.git('show', `${saved}:one.txt`)).toBe('one');

  const resumed = project.cli('resume', run);
  (await awaitCalls(project, 'implement', 2))[1].release();
  expect((await resumed).data.status).toBe('done');
});

test('a paused run starts nothing new, and survives a deleted lane', async () => {
  const { project, call, ended, run } = await startHeld([task('one', { verify: 'true' })]);
  await project.cli('pause', run);
  expect(JSON.parse((await ended).stdout).data.status).toBe('paused');
  call.release();
  await until(() => project.processes().length === 0);
  rmSync(call.cwd, { recursive: true });
  expect(callsOf(project, 'review')).toHaveLength(1);

  expect((await project.cli('resume', run)).data.status).toBe('done');
  await expectNoLaneOrProcess(project);
});

test('a second command carries its run on when the first, which hosts the engine, ends', async () => {
  const { project, call, ended } = await startHeld();
  const second = await startApproved(project, [task('two')]);
  const [, other] = await awaitCalls(project, 'implement', 2);
  call.release();
  expect((await ended).code).toBe(0);
  other.release();

  expect((await second.ended).code).toBe(0);
  expect(callsOf(project, 'implement')).toHaveLength(2);
});

test('a crashed agent can be skipped, and a lane taken over, committed in and handed back', async () => {
  const project = await createProject({
    behaviour: `{ implement(turn) { if (turn.task === 'crashes') { turn.write('crashes.txt'); process.exit(7); } } }`,
  });
  const { data } = await project.approve([task('crashes'), task('idle'), task('later', { after: ['crashes'] })]);
  const dossierOf = (id) => data.dossiers.find((dossier) => dossier.task === id);
  expect(dossierOf('crashes').title).toContain('exited with code 7');
  await project.cli('decide', dossierOf('crashes').id, 'skip');
  const taken = await project.cli('decide', dossierOf('idle').id, 'takeover');
  const { cwd } = callsOf(project, 'repair')[0];
  writeFileSync(join(cwd, 'idle.txt'), 'By hand\n');
  project.git('-C', cwd, 'switch', '--quiet', '--create', 'mine');
  project.git('-C', cwd, 'add', '--all');
  project.git('-C', cwd, 'commit', '--message', 'By hand');

  const ended = await project.decide(taken, 'handback');

  expect(ended).toMatchObject({ code: 1, data: { status: 'partial' } });
  expect(changedFiles(project, ended.data)).toEqual(['idle.txt']);
  expect(project.git('log', '--format=%s', '--glob=refs/espalier/saved', '--', 'crashes.txt')).toContain('Uncommitted');
  await expectNoLaneOrProcess(project);
});

test('a revision rewinds to a Wave and repeats none that it keeps', async () => {
  const project = await createProject();
  const { data } = await project.approve([task('one'), task('two', { after: ['one'] })]);
  const plan = project.plan([task('one'), task('three', { after: ['one'] })]);

  const revised = await project.cli('revise', data.id, '--plan', plan, '--keep-waves', '1');
  const done = await project.decide(revised, 'approve');

  expect(changedFiles(project, done.data)).toEqual(['one.txt', 'three.txt']);
  expect(callsOf(project, 'implement').map((call) => call.task)).toEqual(['one', 'two', 'three']);
});

test('what a stopped setup had made is not taken for the agent’s work', async () => {
  const project = await createProject({
    config: { copy: ['go'], setup: 'touch half.txt; echo x >> README.md; test -f go || sleep 600' },
  });
  const { run } = await startApproved(project, [task('one')]);
  await until(() => project.processes().some(({ command }) => command === 'sleep 600'));
  await project.cli('stop', run);
  project.write('go', '');

  expect(changedFiles(project, (await project.cli('resume', run)).data)).toEqual(['one.txt']);
});

test('a second stop removes what a crash during the first left of a lane', async () => {
  const { project, call, ended, run } = await startHeld();
  const branch = project.git('-C', call.cwd, 'branch', '--show-current');
  await project.cli('stop', run);
  await ended;
  project.git('worktree', 'add', '--quiet', '-b', branch, call.cwd);

  await project.cli('stop', run);

  await expectNoLaneOrProcess(project);
});
