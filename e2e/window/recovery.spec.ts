import { expect } from '@playwright/test';
import { task, type TestProject, until } from '../support/project.ts';
import { button, lane, test } from './fixture.ts';

const behaviour = `{
  async implement(turn) {
    // In its sandbox every agent has the same pid, so its outbox is what names this very process.
    console.log('process ' + turn.env.ESPALIER_OUTBOX.split('/').at(-2));
    await turn.hold();
    turn.write(turn.task + '.txt');
  },
}`;

function workers(project: TestProject) {
  return project.calls().filter(({ job }) => job === 'implement');
}

function greetings(project: TestProject) {
  return workers(project).map(({ outbox }) => `process ${outbox.split('/').at(-2)}`);
}

function agentPids(project: TestProject) {
  return project.processes().flatMap(({ pid, command }) => (command === 'node tools/agent.js' ? [pid] : []));
}

/** Has a command line start a run, and waits until its agents are held at work. */
async function startFromCli(project: TestProject, ids: string[]) {
  const { data } = await project.cli('run', '--plan', project.plan(ids.map((id) => task(id))));
  const cli = project.start('decide', data.dossiers[0].id, 'approve');
  await until(() => workers(project).length === ids.length);
  return { run: data.id, cli };
}

test('after kill -9 mid-Wave the same agents are on screen, and no job is repeated', async ({
  createProject,
  launch,
}) => {
  const project = await createProject({ behaviour });
  await project.cli('run', '--plan', project.plan([task('one'), task('two')]));
  const first = await launch(project);
  await button(first.page, 'Approve and run').click();
  await expect(lane(first.page, 'Write one.txt')).toContainText('process');
  await expect(lane(first.page, 'Write two.txt')).toContainText('process');
  const pids = agentPids(project);
  const shown = greetings(project);
  expect(pids).toHaveLength(2);

  await first.kill();
  const { page } = await launch(project);

  for (const line of shown) await expect(page.getByRole('tabpanel')).toContainText(line);
  await page.reload();
  for (const line of shown) await expect(page.getByRole('tabpanel')).toContainText(line);
  expect(agentPids(project)).toEqual(pids);

  for (const call of workers(project)) call.release();
  await expect(page.getByRole('main')).toContainText('2 tasks done, branch ready');
  // The reviews are of the plan, the Wave and the whole.
  expect(project.calls().map(({ job }) => job)).toEqual(['review', 'implement', 'implement', 'review', 'review']);
});

test('a window takes a run over from the command line, and it goes on once the window is closed', async ({
  createProject,
  launch,
}) => {
  const project = await createProject({ behaviour });
  const { cli } = await startFromCli(project, ['one']);
  const app = await launch(project);
  await expect(lane(app.page, 'Write one.txt')).toContainText('process');
  // The run would stand still from here if the command line still had the engine.
  cli.child.kill('SIGKILL');

  await app.electron.evaluate(({ BrowserWindow }) => {
    const [window] = BrowserWindow.getAllWindows();
    window.focus = () => (globalThis.wasFocused = true);
  });
  expect(await app.launchAgain(`--project=${project.root}/tools`)).toBe(0);
  await expect.poll(() => app.electron.evaluate(() => globalThis.wasFocused)).toBe(true);
  expect(app.electron.windows()).toHaveLength(1);

  const left = app.electron.evaluate(async ({ BrowserWindow }) => {
    const [window] = BrowserWindow.getAllWindows();
    await new Promise((resolve) => {
      window.once('closed', resolve).close();
    });
    return BrowserWindow.getAllWindows().length;
  });
  expect(await left).toBe(0);
  workers(project)[0].release();
  await expect
    .poll(() => app.notifications())
    .toEqual([{ title: 'Done: Test plan', body: '1 task done, branch ready' }]);

  const [page] = await Promise.all([app.electron.waitForEvent('window'), app.clickLastNotification()]);
  await expect(page.getByRole('tabpanel', { name: 'Outcome' })).toContainText('one.txt');
  await page.close();
  await app.exited;
});

test('quitting asks whether to keep or stop working agents', async ({ createProject, launch }) => {
  const project = await createProject({ behaviour });
  const { run, cli } = await startFromCli(project, ['one']);
  cli.child.kill('SIGKILL');
  const pids = agentPids(project);
  const keeping = await launch(project);
  await expect(lane(keeping.page, 'Write one.txt')).toContainText(greetings(project)[0]);

  expect(await keeping.quit('Cancel')).toBe('Agents are still at work in 1 run');
  await button(keeping.page, 'Pause').click();
  await expect(button(keeping.page, 'Resume')).toBeVisible();
  await keeping.quit('Keep them working');
  await keeping.exited;
  expect(agentPids(project)).toEqual(pids);

  const stopping = await launch(project);
  await button(stopping.page, 'Resume').click();
  await stopping.quit('Stop them');
  await stopping.exited;
  await expect.poll(() => project.processes()).toEqual([]);
  expect((await project.cli('status', run)).data.status).toBe('stopped');
});
