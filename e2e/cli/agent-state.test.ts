import { expect, test } from 'vitest';
import { attach } from './agent-fixture.ts';
import { startApproved, task, until } from './fixture.ts';
import { createPuppetProject } from './puppet-fixture.ts';

test('a slow start gets its prompt once, sub-agents’ stops end nothing, and a silence is a stall', async () => {
  const { project, turns } = await createPuppetProject(
    `{
      start: ({ sleep }) => sleep(1500),
      async turn({ hook, hold, write }) {
        for (const id of [1, 2, 3]) await hook('SubagentStop', { agent_id: id });
        await hook('Stop', { background_tasks: [{ type: 'subagent' }] });
        await hold();
        write('one.txt');
      },
    }`,
    { timeouts: { silence: '1s', start: '10m' } },
  );

  // The plan's adviser, too, may be silent for that long.
  let planned = await project.cli('run', '--plan', project.plan([task('one')]));
  while (planned.data.dossiers[0].gate !== 'G1') planned = await project.cli('resume', planned.data.id);
  const { data } = await project.decide(planned, 'approve');
  await until(() => turns().length > 0);
  const stalled = await project.cli('resume', data.id);
  expect(stalled.data.dossiers).toMatchObject([{ gate: 'blocked', title: expect.stringContaining('has stalled') }]);

  turns()[0].release();
  await until(async () => (await project.cli('resume', data.id)).code === 0);
  const { gates, tasks } = await project.report(data.id);
  expect(gates.filter(({ gate, name }) => gate === 'Task one' && name === 'verify')).toHaveLength(1);
  expect([turns().length, tasks[0].repairs]).toEqual([1, 0]);
});

test('a version that rejects our flags, or never calls a hook, is reported as such and not typed into', async () => {
  const { project } = await createPuppetProject(
    `{ start() {
      if (process.env.ESPALIER_TASK === 'flags') { console.log('error: unknown option --settings'); process.exit(2); }
      console.log('Do you trust this folder?');
      return new Promise(() => {});
    } }`,
    { timeouts: { start: '1s' } },
  );

  const { data } = await project.approve([task('flags'), task('hooks')]);
  const dossierOf = async (id: string) =>
    (await project.cli('resume', data.id)).data.dossiers.find((dossier) => dossier.task === id && dossier.output);
  expect(await until(() => dossierOf('flags'))).toMatchObject({
    title: 'claude exited with code 2 before it took its prompt',
    output: 'error: unknown option --settings',
    unblock: expect.stringMatching(/rejects one of ours.*tested with Claude Code/),
  });
  expect(data.dossiers.find((dossier) => dossier.task === 'hooks')).toMatchObject({
    title: 'claude (hooks) has not taken its prompt',
    unblock: expect.stringContaining('does not call our hooks'),
  });
  const terminal = attach(project, data.id, 'hooks');
  await terminal.sees('Do you trust this folder?');
  terminal.type('x');
  await terminal.sees('[input: x]');
});

test('a repair is not typed over what the user has begun to write', async () => {
  const { project, turns } = await createPuppetProject(
    `{ turn: ({ number, hold, write }) => (number === 1 ? hold() : write('one.txt')) }`,
    { timeouts: { start: '1s' } },
  );
  const { run, child, ended } = await startApproved(project, [task('one')]);
  await until(() => turns().length > 0);
  // From here `attach` hosts the engine, so no key is typed while it changes engines.
  child.kill('SIGKILL');
  await ended;
  const terminal = attach(project, run, 'one');
  await terminal.sees('[ready]');
  terminal.type('half a thought');
  await terminal.sees('half a thought]');

  turns()[0].release();
  await until(async () =>
    (await project.cli('resume', run)).data.dossiers[0]?.title.includes('that you have not sent'),
  );
  expect(turns()).toHaveLength(1);

  terminal.type('\x15');
  await until(async () => (await project.cli('resume', run)).code === 0);
  expect(turns()[1].received).not.toContain('half a thought');
});
