import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { awaitCalls, callsOf, expectNoLaneOrProcess, until } from './fixture.ts';
import { createLabProject, labFile, metric, unitsOf } from './lab-fixture.ts';

const tasksOf = (calls: { task: string }[]) => calls.map(({ task }) => task).toSorted();

test('a hypothesis can be added, forked, cancelled and retried, and a lane kept or continued', async () => {
  const project = await createLabProject(
    `{
      async slow(turn, { cost, report }) {
        if (turn.prompt.includes('Think again')) return report(turn);
        turn.write('half.txt');
        report(turn, { status: 'partial' });
        turn.write(turn.env.ESPALIER_OUTBOX + '/begun');
        await turn.hold();
      },
      child: (turn, { cost, report }) => [cost(turn, turn.exists('half.txt') ? 50 : 200), report(turn)],
      added: (turn, { report }) => report(turn),
    }`,
    { others: `plan: (turn) => turn.result({ questions: ['Which tests?'] })` },
  );
  const lab = project.start('lab', labFile(project, ['slow']), '--json');
  const [slow] = await awaitCalls(project, 'hypothesis', 1);
  await until(() => existsSync(join(slow.outbox, 'begun')));
  const run = (await project.cli('status')).data.runs[0].id;

  const forking = project.cli('lab', 'fork', run, 'slow', 'Finish it', '--id', 'child');
  await awaitCalls(project, 'hypothesis', 2);
  expect(await project.cli('lab', 'cancel', run, 'slow')).toMatchObject({ code: 0, data: { status: 'done' } });
  await Promise.all([forking, lab.ended]);
  expect(unitsOf(await project.report(run))).toMatchObject({
    slow: { outcome: 'cancelled', rank: null, change: { files: 1 }, report: { status: 'partial' } },
    child: { fork_of: 'slow', rank: 1, change: { files: 2 }, measurement: { median: 50 } },
  });
  expect(project.git('for-each-ref', `refs/espalier/saved/${run}-slow-a1`)).not.toBe('');
  expect((await project.cli('lab', 'cancel', run, 'child')).error.message).toContain('has finished');

  await project.cli('lab', 'retry', run, 'slow', '--note', 'Think again');
  await project.cli('lab', 'add', run, 'Added');
  const { data: kept } = await project.cli('lab', 'keep', run, 'child', '--branch', 'faster');
  const report = await project.report(run);
  expect(report.leader).toBe('child');
  expect(report.left_for_you.join()).toContain('Attempt 1 of slow (cancelled)');
  expect(existsSync(join(project.folder, 'report/findings/slow/attempt-1/findings.md'))).toBe(true);
  expect(unitsOf(report)).toMatchObject({
    slow: { attempt: 2, outcome: 'reported', excluded: 'no_change' },
    added: { outcome: 'reported' },
    child: { kept_as: ['faster'], commit: project.git('rev-parse', 'faster') },
  });
  expect(report.decisions.map(({ option }: { option: string }) => option)).toEqual([
    'fork',
    'cancel',
    'retry',
    'add',
    'keep',
  ]);
  expect((await project.cli('lab', 'keep', run, 'child', '--branch', 'main')).error.message).toContain(
    'exists already',
  );
  expect(project.git('rev-parse', 'main')).toBe(report.run.base);
  await expectNoLaneOrProcess(project);

  const continued = await project.cli('lab', 'continue', run, 'child', 'Add tests');
  expect(continued.data).toMatchObject({ kind: 'plan', title: 'Add tests', base: kept.commit });
  expect(callsOf(project, 'plan')[0].prompt).toContain('By child');
});

test('killing the engine, at work or while it measures, repeats no job and no sample', async () => {
  const project = await createLabProject(
    `{
      first: async (turn, { cost, report }) => [await turn.hold(), cost(turn, 10), report(turn)],
      queued: (turn, { report }) => report(turn),
    }`,
    {
      config: { concurrency: 1 },
      // Each run counts itself, so one that was repeated would show in the samples.
      files: { 'bench.sh': 'echo >> built.txt; echo $(($(cat cost.txt) + $(wc -l < built.txt)))' },
    },
  );
  const lab = project.start('lab', labFile(project, ['queued', 'first'], { metric }));
  const [, first] = await awaitCalls(project, 'hypothesis', 2);
  lab.child.kill('SIGKILL');
  await lab.ended;
  first.release();

  const run = (await project.cli('status')).data.runs[0].id;
  const resumed = project.start('resume', run);
  await until(() => resumed.output.stderr.includes('with nothing else running'));
  resumed.child.kill('SIGKILL');
  await resumed.ended;

  expect(await project.cli('resume', run)).toMatchObject({ code: 0, data: { status: 'done' } });
  const report = await project.report(run);
  expect(report.leader).toBe('first');
  expect(unitsOf(report).first.measurement?.samples).toEqual([13, 14, 15, 16, 17, 18]);
  expect(report.confirmation.lane.samples).toEqual([20, 21, 22, 23, 24, 25]);
  expect(tasksOf(callsOf(project, 'hypothesis'))).toEqual(['first', 'queued']);
  await expectNoLaneOrProcess(project);
});
