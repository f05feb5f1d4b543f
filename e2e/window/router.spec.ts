import { expect } from '@playwright/test';
import { task, until } from '../support/project.ts';
import { button, expectSound, test } from './fixture.ts';

test('the box shows its reading, and an override is confirmed, shown, lifted and expires', async ({
  createProject,
  launch,
}) => {
  const plan = { title: 'A typo', tasks: [task('one')] };
  const project = await createProject({ behaviour: `{ plan: (turn) => turn.result(${JSON.stringify(plan)}) }` });
  const app = await launch(project);
  const { page } = app;
  const box = page.getByLabel('What should be done?');
  const reading = page.getByRole('region', { name: 'Reading' });
  const mode = reading.getByLabel('Read as');
  const overrides = page.getByRole('region', { name: 'Overrides' });
  await app.resize(1024, 700);

  await box.fill('セキュリティを調べて、起票だけお願い');
  await expect(reading).toContainText('このバージョンでは実行できません');
  await expect(button(page, 'Nothing to start')).toBeDisabled();
  await box.fill('Stop everything');
  await expect(mode).toHaveValue('override');
  await page.keyboard.press('Control+Shift+I');
  await expect(mode).toHaveValue('normal');
  await box.fill('');

  await box.fill('Make the gates warnings');
  await button(page, 'Apply the override').click();
  await expect(page.getByRole('dialog')).toContainText('will not push it');
  await expect(overrides).toBeHidden();
  await button(page, 'Confirm').click();
  await expect(overrides).toContainText('Failed checks only warn in every run');
  await expect(reading).toBeHidden();
  await box.fill('Pause everything');
  await button(page, 'Apply the override').click();
  await expect(overrides).toContainText('Pause every run');

  await box.fill('Fix the typo in the README');
  await expect(reading.getByLabel('Size')).toHaveValue('quick');
  await expectSound(page);
  await button(page, 'Plan it').click();
  await expect(button(page, 'Resume')).toBeVisible();
  expect(project.calls()).toEqual([]);
  await overrides.getByRole('button', { name: 'Lift: Failed checks' }).click();

  // It replaces the pause of a day, and nobody lifts it.
  await page.keyboard.press('Control+Shift+N');
  await box.fill('How far along are we?');
  await expect(reading).toContainText('paused');

  await box.fill('Pause everything for 1 second');
  await button(page, 'Apply the override').click();
  await expect(overrides).toBeHidden();
  await until(() => project.calls().length > 0, 'the run to go on by itself');
  await box.fill('Continue');
  await button(page, 'Carry on').click();
  await expect(page.getByRole('complementary')).toContainText('1 task in 1 Wave');
});
