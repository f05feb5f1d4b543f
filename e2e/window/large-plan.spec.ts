import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Locator } from '@playwright/test';
import { largePlan } from '../support/large-plan.ts';
import { task } from '../support/project.ts';
import { button, expectSound, test } from './fixture.ts';

const scrollToEnd = (area: Locator) => area.evaluate((each) => each.scrollTo(each.scrollWidth, each.scrollHeight));

test('a plan of 500 tasks draws only what is in view, and is edited without loss', async ({
  createProject,
  launch,
}) => {
  const project = await createProject({
    behaviour: `{
    implement: (turn) => { turn.write(turn.task + '.txt'); turn.result({ discoveries: ['The tests need TZ=UTC'], risks: ['Currencies with three decimals are not handled'] }); },
  }`,
  });
  await project.approve([task('money')]);
  const { tasks, criteria } = largePlan(500);
  Object.assign(tasks[0], { resources: ['db:schema'], data_access: 'One cached query' });
  tasks[2].scope.push('web/package.json');
  await project.cli('run', '--plan', project.plan(tasks, { criteria, refactor: true }));
  const app = await launch(project);
  const { page } = app;
  const table = page.getByRole('table', { name: 'Tasks' });
  const graph = page.getByRole('region', { name: 'Graph of the plan' });
  const dialog = page.getByRole('dialog');

  await expect(page.getByRole('complementary')).toContainText('500 tasks in 50 Waves');
  await expect(table).toContainText('Resources: db:schema');
  await expect(table).toContainText('the lockfile of web/package.json');
  await scrollToEnd(page.getByRole('region', { name: 'Table of tasks' }));
  await expect(table).toContainText('Move module 495');
  await scrollToEnd(graph);
  await expect(graph).toContainText('Move module 499');
  expect(await page.locator('tr').count()).toBeLessThan(80);
  expect(await page.locator('.react-flow__node').count()).toBeLessThan(120);
  await expectSound(page);

  await button(page, 'Edit plan').click();
  await button(page, 't1').click();
  await dialog.getByLabel('Resources').fill('db:*');
  await expect(dialog.getByRole('listitem').first()).toContainText('t0, t2');
  await dialog.getByLabel('Covers: find').fill('499');
  await dialog.getByRole('checkbox', { name: 'AC-499' }).check();
  expect(await dialog.locator('button, input').count()).toBeLessThan(120);
  await button(page, 'Title and criteria').click();
  await expect(dialog.getByRole('checkbox', { name: 'A refactoring' })).toBeChecked();
  expect(await dialog.locator('button, input').count()).toBeLessThan(150);
  await expectSound(page, 'light');
  await button(page, 'Save as revision 2').click();
  await expect(page.getByRole('tabpanel').locator('section', { hasText: 'What revision 2 changed' })).toHaveText(
    /changedChanged criteria of task t1 .*\s+Changed resources of task t1 from "" to "db:\*"$/,
  );

  await page.getByRole('button', { name: /1 task done/ }).click();
  await page.getByRole('tab', { name: 'Plan' }).click();
  await expect(page.getByRole('region', { name: 'Handoff' })).toContainText('The tests need TZ=UTC');

  await button(page, 'Insights').click();
  await expect(page.getByRole('table', { name: 'What the gates caught' })).toContainText('Task: scope');
  await expect(page.getByRole('table', { name: 'Waiting on people' })).toContainText('G1');
  await expectSound(page);
  await app.chooseFolder(project.folder);
  await button(page, 'Export as JSONL').click();
  await expect(page.getByRole('status').filter({ hasText: 'Wrote' })).toContainText('insights.jsonl');
  expect(existsSync(join(project.folder, 'insights.jsonl'))).toBe(true);
});
