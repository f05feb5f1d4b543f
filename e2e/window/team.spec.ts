import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { task } from '../support/project.ts';
import { reportUsage, writeToStore } from '../support/usage.ts';
import { button, expectSound, lane, test } from './fixture.ts';

test('the user picks a team and a budget, waits for a quota, swaps an agent and sees the cost', async ({
  createProject,
  launch,
}) => {
  const plan = { title: 'Two files', tasks: [task('one'), task('two', { after: ['one'] })] };
  const project = await createProject({
    config: { roles: { lead: 'first' }, budget: { jobs: 30 } },
    behaviour: `{ plan: (turn) => turn.result(${JSON.stringify(plan)}) }`,
  });
  const bin = join(project.folder, 'bin');
  mkdirSync(bin);
  const app = await launch(project, { env: { PATH: `${bin}:${project.env.PATH}`, ESPALIER_KEEP_AWAKE: '' } });
  const { page, electron } = app;
  await electron.evaluate(({ powerSaveBlocker }) => {
    globalThis.holds = 0;
    powerSaveBlocker.start = () => ++globalThis.holds;
    powerSaveBlocker.stop = () => --globalThis.holds === 0;
  });
  const holds = () => electron.evaluate(() => globalThis.holds);
  const main = page.getByRole('main');
  await expect(main).toContainText('lead: first, worker: first, adviser: second');

  writeFileSync(join(bin, 'droid'), '#!/bin/sh\necho 0.9.1\n', { mode: 0o755 });
  await button(page, 'Choose agents').click();
  await expect(main).toContainText('Droid 0.9.1, untested');
  await expect(page.getByLabel('Agent of the lead')).toBeDisabled();
  for (const [role, model] of Object.entries({ worker: 'small', adviser: 'big' })) {
    await page.getByLabel(`Agent of the ${role}`).selectOption('first');
    await page.getByLabel(`Model of the ${role}`).fill(model);
  }
  await button(page, 'Add fallback for the adviser').click();
  await page.getByLabel('Agent of fallback 1 of the adviser').selectOption('droid (untested)');
  await page.getByLabel('let another model of the same family').check();
  await button(page, 'Save the roles').click();
  await expect(main).toContainText('The adviser is degraded');
  await expectSound(page);

  await page.getByRole('button', { name: 'New request' }).click();
  await page.getByLabel('What should be done?').fill('Write two files');
  await page.getByLabel('Autonomous').check();
  await expect(main).toContainText(/The adviser may approve the plan.*you also review critical work/);
  await page.getByText('Budget 30 jobs').click();
  await page.getByLabel('US dollars').fill('five');
  await button(page, 'Plan it').click();
  await expect(page.getByRole('alert')).toContainText('must be a number');
  await page.getByLabel('US dollars').fill('5');
  await expect(main).toContainText('cannot count the cost of droid, first');
  const resets = Date.now() + 3_600_000;
  writeToStore(project, `INSERT INTO quotas VALUES ('first · small', 0, ${resets}, ${resets}, 1)`);
  await button(page, 'Plan it').click();

  await expect(lane(page, 'Write one.txt')).toContainText('first · small is rate limited. Its quota resets on');
  expect(await holds()).toBe(1);
  await button(page, 'Change agents').click();
  await page.getByLabel('Agent of the adviser').selectOption('second');
  await expectSound(page, 'light');
  await button(page, 'Change them').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await button(page, 'Try now').click();
  await expect(main).toContainText('second passed the whole change');
  await expect.poll(holds).toBe(0);

  reportUsage(project, 'second');
  await page.getByRole('button', { name: /^Today/ }).click();
  await expect(main).toContainText('7 jobs: at least 3.6K tokens, at least $0.75');
  await expectSound(page);
  await main.getByRole('button', { name: 'Two files' }).click();
  await page.getByRole('tab', { name: 'Usage' }).click();
  await expect(main).toContainText('The budget is $5.00, 30 jobs');
  await expect(page.getByRole('row', { name: 'Write one.txt' })).toContainText('unknown');
});
