import { expect } from '@playwright/test';
import { task } from '../support/project.ts';
import { button, expectSound, lane, test } from './fixture.ts';

test('a failed task is read in its log, taken over in its terminal and handed back', async ({
  createProject,
  launch,
}) => {
  const project = await createProject({ behaviour: '{ implement: () => {} }' });
  const verify = 'test -f one.txt || { seq 60000; exit 1; }';
  await project.approve([task('one', { verify })], '--autonomy', 'manual');
  const app = await launch(project);
  const { page } = app;
  const log = page.getByRole('region', { name: 'Log' });

  await page
    .getByRole('complementary')
    .getByRole('button', { name: /^Log of/ })
    .click();
  await expect(log).toHaveText(/59999\s60000\s*$/);
  await button(page, 'Earlier').click();
  await expect(log).toHaveText(/^1\s2\s3\s/);
  await page.keyboard.press('Escape');

  await page.getByRole('radio', { name: 'Take over the terminal' }).check();
  await button(page, 'Take over the terminal').click();
  await expect(page.getByRole('complementary')).toContainText('What would unblock it');
  await expect(lane(page, 'Write one.txt').getByRole('textbox')).toBeFocused();
  await app.electron.evaluate(({ clipboard }) => clipboard.writeText('touch one.txt; echo sum $((40 + 2))'));
  await page.keyboard.press('Control+Shift+V');
  await page.keyboard.press('Enter');
  await expect(lane(page, 'Write one.txt')).toContainText('sum 42');

  // The shortcut that would hand it back does nothing while an input method composes.
  const wasLeftAlone = await page.evaluate(() => {
    const keys = { key: 'Enter', ctrlKey: true, shiftKey: true, isComposing: true, cancelable: true };
    return window.dispatchEvent(new KeyboardEvent('keydown', keys));
  });
  expect(wasLeftAlone).toBe(true);
  await page.keyboard.press('Control+Shift+Enter');
  await expect(page.getByRole('region', { name: 'Wave 1' })).toContainText('passed: verify one');

  const textAfterCrash = app.electron.evaluate(async ({ BrowserWindow }) => {
    const [{ webContents }] = BrowserWindow.getAllWindows();
    await new Promise((resolve) => {
      webContents.once('did-finish-load', resolve);
      process.kill(webContents.getOSProcessId(), 'SIGKILL');
    });
    return webContents.executeJavaScript(`new Promise((resolve) => {
      setInterval(() => document.querySelector('h1') && resolve(document.querySelector('h1').textContent), 25);
    })`);
  });
  expect(await textAfterCrash).toBe('Test plan');
});

test('of 40 lanes, only those in sight have a terminal open', async ({ createProject, launch }) => {
  const agents = {
    first: { command: ['sh', '-c', 'echo "at work on $ESPALIER_TASK"; exec cat'] },
    second: { command: ['node', 'tools/agent.js'] },
  };
  const project = await createProject({ config: { concurrency: 40, agents } });
  await project.cli('run', '--plan', project.plan(Array.from({ length: 40 }, (_, index) => task(`t${index + 1}`))));
  const app = await launch(project);
  const { page } = app;
  await app.resize(1024, 700);
  await button(page, 'Approve and run').click();
  await expect(page.getByRole('region', { name: /^Lane: Write/ })).toHaveCount(40);
  await expect(lane(page, 'Write t1.txt')).toContainText('at work on t1');

  await lane(page, 'Write t40.txt').scrollIntoViewIfNeeded();

  await expect(lane(page, 'Write t40.txt')).toContainText('at work on t40');
  await expect(lane(page, 'Write t1.txt').getByRole('textbox')).toHaveCount(0);
  expect(await page.getByRole('textbox').count()).toBeLessThanOrEqual(6);
  await expectSound(page);
});
