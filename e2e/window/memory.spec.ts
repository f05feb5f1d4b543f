import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { task } from '../support/project.ts';
import { button, expectSound, test } from './fixture.ts';

const SPEC = '.espalier/spec/money/index.md';

test('the memory is set up, edited beside an editor, previewed, and shown in a lane', async ({
  createProject,
  launch,
}) => {
  const project = await createProject({ behaviour: '{ implement: (turn) => turn.hold() }' });
  const app = await launch(project);
  const { page } = app;
  const onDisk = () => readFileSync(join(project.root, SPEC), 'utf8');
  await app.resize(1024, 700);
  await button(page, 'Project memory').click();
  await button(page, 'Set up project memory').click();
  await expect(page.getByRole('region', { name: 'Its text' })).toContainText('while the status is in_progress');
  await expectSound(page);

  project.write('.espalier/workflow.md', '# Edited outside');
  await expect(page.getByRole('region', { name: 'Its text' })).toHaveText('Edited outside');
  await button(page, 'Update templates').click();
  await page.getByLabel('Back up and replace').check();
  await button(page, 'Update').click();
  await expect(page.getByRole('region', { name: 'Its text' })).toContainText('Workflow');

  await button(page, 'New spec').click();
  await page.getByLabel('Name').fill('money');
  await page.getByLabel('Files that it covers').fill('price*.txt');
  await button(page, 'Create').click();
  const editor = page.getByLabel(`Text of ${SPEC}`);
  await editor.fill(`${await editor.inputValue()}- Sums are whole cents.\n`);

  project.write(SPEC, onDisk().replace('# money', '# Money, edited outside'));
  await page.reload();
  await button(page, 'Project memory').click();
  await page.getByRole('button', { name: /unsaved/ }).click();
  await expect(button(page, 'Save')).toBeDisabled();
  await button(page, 'Combine both edits').click();
  await button(page, 'Save').click();
  await expect(button(page, 'Edit')).toBeVisible();
  expect(onDisk()).toMatch(/edited outside[^]*whole cents/);

  await button(page, 'Edit').click();
  await editor.fill(onDisk().replace('whole cents', 'floats'));
  project.write(SPEC, onDisk().replace('whole cents', 'integer cents'));
  await expect(page.getByRole('region', { name: 'What changed on disk' })).toContainText('+- Sums are integer cents');
  await button(page, 'Discard').click();

  project.write(
    '.espalier/spec/web/forms/index.md',
    '---\npaths: **/*.tsx\n---\n<b>Labels</b> [money](../../money/index.md)',
  );
  await button(page, 'failed: One file has a problem').click();
  await expect(page.getByRole('alert')).toContainText('Line 2');
  await expect(page.getByRole('region', { name: 'Its text' })).toContainText('<b>Labels</b>');
  await button(page, 'money').click();
  await expect(page.getByRole('heading', { name: SPEC })).toBeVisible();
  await page.getByLabel('Search the memory').fill('INTEGER');
  await expect(page.getByRole('region', { name: 'Files' }).getByRole('button')).toHaveText([/integer cents/]);

  await page.getByRole('tab', { name: 'Preview' }).click();
  const preview = page.getByRole('region', { name: 'What is injected' });
  await page.getByLabel('For a task on these paths').fill('price.txt');
  await expect(preview).toContainText('integer cents');
  await expectSound(page, 'light');
  await page.getByLabel('For a task on these paths').fill('other.txt');
  await expect(preview).not.toContainText('integer cents');

  await project.cli('run', '--plan', project.plan([task('price')]));
  await page.getByRole('button', { name: /Test plan/ }).click();
  await button(page, 'Approve and run').click();
  await button(page, 'Context of Write price.txt').click();
  const injected = page.getByRole('region', { name: 'What was injected' });
  await expect(injected).toContainText('its paths cover price.txt');
  await expectSound(page);
  const text = await injected.locator('pre').textContent();
  expect(text).toContain('integer cents');
  await expect.poll(() => project.calls().at(-1).prompt).toContain(text);
  await page.getByRole('button', { name: /^Turn/ }).click();
  await expect(injected).toContainText('Task: test-plan (in_progress)');

  await page.keyboard.press('Escape');
  await button(page, 'Project memory').click();
  await page.getByRole('tab', { name: 'Tasks' }).click();
  await expect(page.getByRole('region', { name: 'Tasks' })).toContainText('Test plan');
});
