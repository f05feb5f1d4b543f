import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { button, expectSound, lane, test } from './fixture.ts';

test('the demo goes from G1 through a repair and G3 to an exported report', async ({ createProject, launch }) => {
  const project = await createProject({ trusted: false });
  const app = await launch(project, { args: [], env: { DEMO_PACE_MS: '20' } });
  const { page } = app;
  const dossier = page.getByRole('complementary', { name: 'Dossier' });

  await app.chooseFolder(project.home);
  await button(page, 'Open a project').click();
  await expect(page.getByRole('alert')).toContainText(`${project.home} is not a git repository`);
  await expectSound(page);
  await button(page, 'Try the demo').click();

  await expect(dossier).toContainText('G1 · plan approval');
  await expect(page.getByRole('banner')).toContainText('scripted');
  await expect(page.getByRole('table', { name: 'Tasks' }).getByRole('row')).toHaveCount(5);
  await expect(page.locator('.react-flow__edge')).toHaveCount(3);
  await expectSound(page, 'light');
  await button(page, 'Approve and run').click();

  await expect(dossier).toContainText('Task csv still fails after 3 repairs');
  await expect(lane(page, 'Write invoices as CSV')).toContainText('Done. Everything works.');
  await expect(lane(page, 'Summarise an invoice')).toContainText('Done. Everything works.');
  await expect(page.getByRole('navigation')).toContainText('Needs you · 1');
  await expectSound(page);
  await page.getByRole('button', { name: /^Wave 1/ }).click();
  await expect(lane(page, 'Format cents as money')).toContainText('1 repair');
  await expect(lane(page, 'Format issue dates')).toContainText('Done. Everything works.');

  await dossier.getByRole('button', { name: /^Log of/ }).click();
  await expect(page.getByRole('dialog')).toContainText('totals match the ledger');
  await page.keyboard.press('Escape');
  await button(page, 'Retry with a note').click();

  await expect(page.getByRole('tabpanel', { name: 'Outcome' })).toContainText('merge it yourself');
  await expectSound(page, 'light');
  await button(page, 'Copy the branch name').click();
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe('espalier/invoice-export');
  await page.getByRole('button', { name: /^src\/csv\.js/ }).click();
  await expect(page.getByRole('region', { name: 'Diff' })).toContainText('export function toCsv');
  await expectSound(page, 'light');
  await page.getByRole('tab', { name: 'Gates' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('G3 · Test User (user)');
  await expectSound(page);

  const folder = join(project.folder, 'report');
  await app.chooseFolder(folder);
  await button(page, 'Export report').click();
  await expect(page.getByRole('status')).toContainText('report.md');
  expect(JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8')).tasks).toMatchObject([
    { id: 'money', wave: 1, status: 'done', repairs: 1 },
    { id: 'dates', wave: 1, status: 'done', repairs: 0 },
    { id: 'csv', wave: 2, status: 'done', repairs: 4 },
    { id: 'summary', wave: 2, status: 'done', repairs: 0 },
  ]);
  expect(readFileSync(join(folder, 'report.md'), 'utf8')).toContain('Invoice export');
});
