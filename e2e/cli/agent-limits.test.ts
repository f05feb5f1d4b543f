import { expect, test } from 'vitest';
import { startApproved, task, until } from './fixture.ts';
import { createPuppetProject } from './puppet-fixture.ts';

const decisionsAt = (report, gate: string) => report.decisions.filter((decision) => decision.gate === gate);

test('G6 is taken unasked, in a turn and between turns, until a conversation makes no progress', async () => {
  const { project, turns } = await createPuppetProject(`{
    async turn({ number, report, tool, write, handOver, received }) {
      if (number === 5) return write('one.txt', 'done');
      if (number === 1 || number === 2) write('one.txt', 'step ' + number);
      await report({ left: 15, cost: 0 });
      if (number === 2) return;
      if (number === 3 ? received.includes('nearly full') : (await tool())?.includes('nearly full')) handOver('Handoff ' + number);
      if (await tool()) throw new Error('Asked twice');
    },
  }`);

  const stuck = await project.approve([task('one', { verify: 'grep done one.txt' })]);
  expect(stuck.data.dossiers).toMatchObject([
    {
      gate: 'G6',
      recommended: 'continue',
      confidence: 'low',
      output: 'Handoff 4',
      why: expect.stringContaining('no progress'),
    },
  ]);
  expect(await project.decide(stuck, 'continue', 'Only write the word.')).toMatchObject({ code: 0 });

  const sessions = turns().map(({ session }) => session);
  expect(sessions.map((session) => sessions.indexOf(session))).toEqual([0, 1, 1, 3, 4]);
  expect(turns()[1].received).toMatch(/Write one\.txt.*Handoff 1/s);
  expect(turns()[3].received).toMatch(/did not pass.*Handoff 3/s);
  expect(turns()[4].received).toMatch(/Handoff 4.*Only write the word/s);
  const report = await project.report(stuck.data.id);
  expect(decisionsAt(report, 'G6').map(({ by }) => by)).toEqual(['engine', 'engine', 'user']);
  expect(report.tasks[0].repairs).toBe(1);
});

test('a custom agent reports a rate limit; under manual autonomy G6 waits, and the user may stay in the conversation', async () => {
  const { project, turns } = await createPuppetProject(
    `{
    implement: () => process.exit(75),
    async turn({ report, tool, write, handOver }) {
      await report({ left: 20, cost: 0 });
      (await tool()) ? handOver('Nothing yet') : write('one.txt');
    },
  }`,
    { worker: { agent: 'first', fallbacks: ['claude'] } },
  );

  const asked = await project.approve([task('one')], '--autonomy', 'manual');
  expect(asked.stderr).toContain('first is rate limited.');
  expect(asked.data.dossiers).toMatchObject([{ gate: 'G6', title: 'one has 20% of its context left' }]);
  expect((await project.decide(asked, 'stay')).data.dossiers).toMatchObject([{ gate: 'G4' }]);
  expect(turns().map(({ session }) => session)).toEqual([turns()[0].session, turns()[0].session]);
});

test('a rate limit moves to the fallback, then waits for the reset across a restart, and is no repair', async () => {
  const { project, turns } = await createPuppetProject(
    `{ async turn({ number, model, hook, write }) {
      if (number > 2) return write('one.txt');
      const resets_at = Date.now() / 1000 + (model === 'large' ? 3600 : 3);
      await hook('StatusLine', { rate_limits: { five_hour: { used_percentage: 100, resets_at } } });
      return 'rate_limit';
    } }`,
    { worker: { agent: 'claude', model: 'large', fallbacks: [{ agent: 'claude', model: 'small' }] } },
  );

  const { run, child, output, ended } = await startApproved(project, [task('one')]);
  await until(() => /claude · small is rate limited\. Its quota resets/.test(output.stderr) || turns().length > 2);
  child.kill('SIGKILL');
  await ended;

  expect(await project.cli('resume', run)).toMatchObject({ code: 0 });
  expect(turns().map(({ model }) => model)).toEqual(['large', 'small', 'small']);
  expect(new Set(turns().map(({ session }) => session)).size).toBe(1);
  const report = await project.report(run);
  expect(report.tasks[0].repairs).toBe(0);
  expect(decisionsAt(report, 'routing')).toMatchObject([
    { subject: 'one: claude · large to claude · small', why: 'claude · large is rate limited.' },
  ]);
});

test('a budget stops every agent in mid-turn with one dossier, and they go on when it is raised', async () => {
  const { project, turns } = await createPuppetProject(
    `{ async turn({ number, task, report, spend, hold, write }) {
      if (number > 1) return write(task + '.txt');
      // Only one of them spends, and the other gives no sign at all.
      if (task === 'one') {
        spend('first', 500);
        await hold();
        await report({ left: 90, cost: 1.2 });
        await new Promise(() => {});
      }
      await hold();
    } }`,
    { budget: { usd: 1 } },
  );

  const approved = project.approve([task('one'), task('two')]);
  await until(() => turns().length === 2);
  turns()
    .find((turn) => turn.task === 'one')
    .release();
  const stopped = await approved;
  expect(stopped).toMatchObject({
    code: 3,
    data: { dossiers: [{ gate: 'budget', title: expect.stringContaining('$1.20') }] },
  });
  expect(project.processes().filter(({ command }) => command.includes('--settings'))).toEqual([]);

  expect(await project.decide(stopped, 'raise')).toMatchObject({ code: 0 });
  expect(new Set(turns().map(({ session }) => session)).size).toBe(2);
});
