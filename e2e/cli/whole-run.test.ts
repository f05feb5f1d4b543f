import { expect, test } from 'vitest';
import {
  awaitCalls,
  callsOf,
  changedFiles,
  createProject,
  expectNoLaneOrProcess,
  startApproved,
  task,
} from './fixture.ts';

test('a request goes through questions, a revision and two Waves to a branch and a report', async () => {
  const project = await createProject({
    config: { checks: { readme: 'test -f README.md' } },
    behaviour: `{
      plan(turn) {
        if (!turn.prompt.includes('In euros')) return turn.result({ questions: ['Which currency?'] });
        const tasks = ${JSON.stringify([task('one'), task('two'), task('three', { after: ['one'] })])};
        turn.result({ title: 'Invoice export', tasks: turn.prompt.includes('Add a third') ? tasks : tasks.slice(0, 2) });
      },
    }`,
  });

  const asked = await project.cli('run', 'Export invoices');
  expect(asked).toMatchObject({ code: 3, ok: true, schema_version: 1, command: 'run', error: null });
  expect(asked.data).toMatchObject({ kind: 'plan', status: 'waiting', dossiers: [{ gate: 'question' }] });
  const first = await project.decide(asked, 'answer', 'In euros');
  expect((await project.decide(first, 'changes')).error.message).toContain('--note');
  expect((await project.decide(first, 'merge')).error.message).toContain('approve, changes, stop');
  const second = await project.decide(first, 'changes', 'Add a third');
  expect(second.data.dossiers).toMatchObject([{ gate: 'G1', output: expect.stringContaining('three') }]);
  expect((await project.decide(first, 'approve')).error.message).toContain('already answered');
  expect(callsOf(project, 'implement')).toEqual([]);

  const done = await project.decide(second, 'approve');

  expect(done).toMatchObject({ code: 0, data: { status: 'done', branch: 'espalier/invoice-export', dossiers: [] } });
  expect(done.stderr).toContain('three: implement');
  expect(changedFiles(project, done.data)).toEqual(['one.txt', 'three.txt', 'two.txt']);
  expect(project.git('log', '-1', '--format=%an%n%(trailers)', done.data.branch)).toBe(
    `Test User\nEspalier-Run: ${done.data.id}\nEspalier-Task: three\nEspalier-Agent: first`,
  );
  const report = await project.report(done.data.id);
  expect(report.tasks).toMatchObject([1, 1, 2].map((wave) => ({ wave, status: 'done', repairs: 0 })));
  expect(report.decisions).toMatchObject([
    { option: 'answer', who: 'Test User', why: 'In euros', at: expect.stringMatching(/^\d{4}-/) },
    { option: 'changes', why: 'Add a third' },
    { option: 'approve', by: 'user' },
  ]);
  await expectNoLaneOrProcess(project);
});

test('15 lanes open at once, each with its own ports, and the concurrency limit holds the last back', async () => {
  const project = await createProject({
    config: { concurrency: 14 },
    behaviour: `{ async implement(turn) { await turn.hold(); turn.write(turn.task + '.txt'); } }`,
  });
  const tasks = Array.from({ length: 15 }, (_, index) => task(`t${index}`, { verify: 'true' }));
  const { ended, run } = await startApproved(project, tasks);

  await awaitCalls(project, 'implement', 14);
  expect((await project.cli('status', run)).data.status).toBe('running');
  const held = callsOf(project, 'implement');
  expect(held).toHaveLength(14);
  held[0].release();
  const all = await awaitCalls(project, 'implement', 15);
  expect(new Set(all.map(({ port }) => Math.floor(port / 10))).size).toBe(15);
  for (const call of all) call.release();

  expect(changedFiles(project, JSON.parse((await ended).stdout).data)).toHaveLength(15);
  await expectNoLaneOrProcess(project);
});

test('changed commands need trust again, while a run keeps the settings that it started with', async () => {
  const project = await createProject({ config: { checks: { old: 'true' } } });
  const plan = project.plan([task('one')]);
  const waiting = await project.cli('run', '--plan', plan);
  project.write('.espalier/config.yaml', 'checks: { new: "false" }\n');

  expect(await project.cli('run', '--plan', plan)).toMatchObject({ code: 2, ok: false, error: { code: 'untrusted' } });
  expect((await project.decide(waiting, 'approve')).data.status).toBe('done');
});
