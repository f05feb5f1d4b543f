import { expect, test } from 'vitest';
import { awaitCalls, createProject, expectNoLaneOrProcess, task, until } from './fixture.ts';
import { inTerminal } from './in-terminal.ts';
import { createLabProject, labFile, unitsOf } from './lab-fixture.ts';

const APP = `require('http').createServer((_, reply) => {
  const fs = require('fs');
  reply.end(fs.readFileSync('one.txt', 'utf8') + fs.existsSync('set-up') + ' ' + fs.existsSync(process.env.HOME + '/private'));
}).listen(process.env.PORT, '127.0.0.1');`;

test('a diff is read, and a comment is carried out on the same branch, through a kill of the engine', async () => {
  const project = await createProject({
    files: { 'old [1].txt': 'one\ntwo\n', thing: 'a file\n', 'other.txt': 'untouched\n' },
    behaviour: `{ async implement({ task, write, sh, hold }) {
      if (task === 'one') return sh('mv old* "né w.txt"; rm thing; mkdir thing; echo in > thing/in; printf "\\\\0" > b.bin');
      await hold();
      write('thing/in', 'changed\\n');
      sh('mv other.txt thing/moved');
    },
    repair: ({ sh }) => sh('mv thing/moved other.txt') }`,
  });
  const scope = ['old*', 'né w.txt', 'thing', 'b.bin'];
  const { data: run } = await project.approve([task('one', { scope, verify: 'test -f thing/in' })]);

  const { stdout: stat } = await project.start('diff', run.id, '--stat').ended;
  expect(stat).toBe('A b.bin  binary\nR old [1].txt → né w.txt  +0 -0\nD thing  +0 -1\nA thing/in  +1 -0\n');
  const { patch } = (await project.cli('diff', run.id, 'thing', '--task', 'one')).data;
  expect(patch.match(/^diff .*/gm)).toEqual(['diff --git a/thing b/thing']);
  const refused = await project.cli('request-changes', run.id, '--comment', 'thing/in:2: No such line');
  expect(refused.error.message).toBe('thing/in has 1 line, so there is no line 2.');

  const comments = ['--comment', 'thing/in:1: Say: changed', '--comment', 'né w.txt:-2: Was it needed?'];
  const asking = project.start('request-changes', run.id, ...comments);
  const [, call] = await awaitCalls(project, 'implement', 2);
  asking.child.kill('SIGKILL');
  await asking.ended;
  call.release();
  const ended = await project.cli('resume', run.id);

  expect(call.prompt).toMatch(/line 1:\s+```text\nin\n```\s+Say: changed[^]*line 2 before the change:\s+```text\ntwo/);
  expect(ended).toMatchObject({ code: 0, data: { status: 'done', branch: run.branch } });
  expect(ended.stderr).toContain('outside its scope: other.txt');
  expect(ended.stderr).toContain('Final: verify one passed');
  expect(project.git('show', '--format=%s', '--name-only', run.branch)).toBe('Address 2 review comments\n\nthing/in');
  expect((await project.cli('diff', run.id)).data.patch).toContain('+changed');
  await expectNoLaneOrProcess(project);
});

test('a finished run is tried in the sandbox, built on in a shell, and discarded without the user’s branch', async () => {
  const project = await createProject({
    files: { 'app.cjs': APP },
    config: { setup: 'touch set-up', checks: { test: '! test -f bad.txt' } },
    behaviour: `{ implement({ task, write }) {
      for (const path of task ? ['one.txt'] : ['bad.txt', 'main.tf']) write(path, 'one\\n');
    } }`,
  });
  project.write('../home/private', '');
  const { data: run } = await project.approve([task('one')]);
  expect((await project.cli('try', run.id)).error.message).toContain('--command');
  const failed = (await project.cli('try', run.id, '--command', 'exit 3')).data;
  expect((await project.cli('resume', failed.id)).data.headline).toBe('The app exited with code 3');

  const { url, id } = (await project.cli('try', run.id, '--command', 'node app.cjs')).data;
  const reply = await until(() => fetch(url).catch(() => null));
  expect(await reply.text()).toBe('one\ntrue false');
  expect((await project.cli('try', run.id)).data).toMatchObject({ id, url });

  // The shell's edits get a branch of their own, on which an agent's changes meet the floor and the checks.
  const shell = inTerminal(project, 'shell', run.id);
  await shell.shows('ready>');
  shell.pty.write('cp one.txt mine.txt; exit\r');
  expect(await shell.code).toBe(0);
  const [visit] = (await project.cli('status')).data.runs;
  const asked = await project.cli('request-changes', visit.id, '--note', 'Break it');
  expect(asked.data.dossiers[0].gate).toBe('floor');
  expect(await project.decide(asked, 'revert')).toMatchObject({ code: 1, data: { status: 'partial' } });
  expect(project.git('diff', '--name-only', run.branch, visit.branch)).toBe('mine.txt');
  const [, kept] = /git show (\w+)/.exec((await project.report(visit.id)).left_for_you.join());
  expect(project.git('diff', '--name-only', visit.branch, kept)).toBe('bad.txt');
  expect(project.git('for-each-ref', '--contains', kept, 'refs/espalier/saved')).not.toBe('');

  project.git('switch', '--quiet', run.branch);
  const tip = project.git('rev-parse', 'HEAD');
  expect((await project.cli('discard', run.id)).data.branch_kept).toContain('is checked out');
  project.git('commit', '--quiet', '--allow-empty', '--message', 'Mine');
  project.git('switch', '--quiet', 'main');
  const { data: discarded } = await project.cli('discard', run.id);
  expect(discarded.branch_kept).toContain('commits of yours');
  expect(project.git('rev-parse', discarded.saved_ref, `${run.branch}^`)).toBe(`${tip}\n${tip}`);
  expect((await project.cli('status')).data.runs).toMatchObject([{ id: visit.id }]);
  expect((await project.cli('request-changes', run.id, '--note', 'More')).error.message).toContain('was discarded');
  await expectNoLaneOrProcess(project);
});

test('a comment on a hypothesis goes on from its commit, and the lab measures it again', async () => {
  const project = await createLabProject(`{
    idea(turn, { cost, report }) {
      cost(turn, turn.prompt.includes('Halve it') ? Number(turn.read('cost.txt')) / 2 : 120);
      report(turn);
    },
  }`);
  const { data: lab } = await project.cli('lab', labFile(project, ['idea']));
  expect((await project.cli('request-changes', lab.id, '--note', 'Better')).error.message).toContain('No lane leads');

  await project.cli('request-changes', lab.id, '--task', 'idea', '--comment', 'cost.txt:1: Halve it');

  const report = await project.report(lab.id);
  expect(report.leader).toBe('idea');
  expect(unitsOf(report).idea.measurement.median).toBe(60);
  const { data } = await project.cli('discard', lab.id);
  expect(project.git('show', `${data.saved_ref}:cost.txt`)).toBe('60');
  await expectNoLaneOrProcess(project);
});
