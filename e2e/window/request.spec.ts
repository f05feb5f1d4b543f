import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { task } from '../support/project.ts';
import { button, expectSound, lane, test } from './fixture.ts';

test('a first run proposes commands, and a shell of its own commits what is typed', async ({
  createProject,
  launch,
}) => {
  const files = { 'package.json': '{ "scripts": { "test": "node --test" } }' };
  const project = await createProject({ config: null, trusted: false, files });
  const app = await launch(project);
  const { page } = app;

  await expect(page.getByLabel('Command of check 1')).toHaveValue(/^npm (run )?test$/);
  await expectSound(page, 'light');
  await page.getByLabel('Setup command').fill('true');
  await button(page, 'Save and continue').click();
  await page.getByRole('radio', { name: 'Drive it yourself' }).check();
  await page.getByLabel('Title').fill('Notes');
  await page.keyboard.press('Control+Shift+Enter');

  const shell = lane(page, 'Notes');
  await expect(shell.getByRole('textbox')).toBeFocused();
  await button(page, 'Enlarge').click();
  await app.electron.evaluate(({ clipboard }) => clipboard.writeText('mine'));
  await expect(shell.getByRole('textbox')).toBeFocused();
  // Ctrl-W is the terminal's: it erases a word, and closes no window.
  await page.keyboard.type('echo wrong');
  await page.keyboard.press('Control+W');
  await page.keyboard.type(String.raw`right > notes.txt; printf '\033]52;c;eA==\007'; echo sum $((40 + 2))`);
  await page.keyboard.press('Enter');
  await expect(shell).toContainText('sum 42');
  expect(await app.electron.evaluate(({ clipboard }) => clipboard.readText())).toBe('mine');
  await page.keyboard.press('Control+Shift+K');
  await expect(page.getByRole('combobox')).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(shell.getByRole('textbox')).toBeFocused();
  await page.keyboard.press('Control+Shift+L');
  await expect(button(page, 'Back to all lanes')).toBeFocused();

  await page.keyboard.press('Control+Shift+K');
  await page.getByRole('combobox').fill('finish');
  await expectSound(page);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('tabpanel', { name: 'Outcome' })).toContainText('notes.txt');
  expect(project.git('show', 'espalier/notes:notes.txt')).toBe('right');
  expect(project.git('status', '--porcelain')).toBe('');

  project.write('.espalier/config.yaml', 'concurrency: lots\n');
  await button(page, 'New request').click();
  await expect(page.getByRole('alert')).toContainText('concurrency must be a whole number');
  rmSync(join(project.root, '.espalier'), { recursive: true });
  await button(page, 'Read them again').click();
  await expect(page.getByRole('heading', { name: 'New request' })).toBeVisible();
});

test('a typed request starts from a snapshot, and an edited plan is a new revision', async ({
  createProject,
  launch,
}) => {
  const plan = { title: `<b>Long</b> ${'x'.repeat(288)}`, tasks: [task('one'), task('two')] };
  const project = await createProject({
    trusted: false,
    behaviour: `{ plan: (turn) => turn.result(${JSON.stringify(plan)}) }`,
  });
  project.write('draft.txt', 'not committed\n');
  const app = await launch(project);
  const { page } = app;
  const dossier = page.getByRole('complementary');
  await app.resize(1024, 700);

  await expect(page.getByRole('main')).toContainText('node tools/agent.js');
  await button(page, 'Accept these commands').click();
  await expect(page.getByRole('main')).toContainText('Leaves out 1 uncommitted file');
  await expect(page.getByRole('region', { name: 'Uncommitted files' })).toHaveText('draft.txt');
  await page.getByLabel('Start from a snapshot').check();
  await page.getByLabel('What should be done?').fill('Write two files');
  await expectSound(page);
  await button(page, 'Plan it').click();

  await expect(dossier).toContainText('2 tasks in 1 Wave');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(plan.title);
  await expectSound(page);
  expect(project.calls()[0].prompt).toContain('Write two files');
  await page.getByRole('radio', { name: 'Request changes' }).check();
  await button(page, 'Request changes').click();
  await expect(dossier.locator('textarea:invalid')).toBeFocused();

  await button(page, 'Edit plan').click();
  await page.getByRole('checkbox', { name: 'two' }).check();
  await button(page, 'two').click();
  await page.getByRole('checkbox', { name: 'one' }).check();
  await expect(page.getByRole('alert')).toContainText('dependency cycle');
  await expect(button(page, 'Save as revision 2')).toBeDisabled();
  await page.getByRole('checkbox', { name: 'one' }).uncheck();
  await page.getByLabel('Id', { exact: true }).fill('first');
  await expect(page.getByRole('region', { name: 'Preview' }).getByRole('listitem')).toHaveText(['1. first', '2. one']);
  await expectSound(page, 'light');
  await button(page, 'Save as revision 2').click();

  await expect(dossier).toContainText('Approve revision 2');
  await expect(dossier).toContainText('2 tasks in 2 Waves');
  await expect(page.getByRole('tabpanel')).toContainText('What revision 2 changed');
  const titles = (await app.notifications()).map(({ body }) => body.slice(0, 16));
  expect(titles).toEqual(['Approve the plan', 'Approve revision']);
  const [{ base }] = (await project.cli('status')).data.runs;
  expect(project.git('show', `${base}:draft.txt`)).toBe('not committed');
  expect(project.git('status', '--porcelain')).toBe('?? draft.txt');

  await button(page, 'Stop').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Stop the run' }).click();
  await expect(page.getByRole('main')).toContainText('Stopped. Its work is saved');
});

test('a finished run is rewound to a Wave, and runs again from there', async ({ createProject, launch }) => {
  const project = await createProject();
  await project.approve([task('one'), task('two', { after: ['one'] })]);
  const { page } = await launch(project);

  await button(page, 'Revise').click();
  await page.getByLabel('Work so far').selectOption('Rewind to the end of Wave 1');
  await expectSound(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Revise' }).click();
  await expect(page.getByRole('complementary')).toContainText('Keeps 1 Wave that passed');
  await button(page, 'Approve and run').click();

  await expect(page.getByRole('main')).toContainText('2 tasks done, branch ready');
  const implemented = project.calls().filter(({ job }) => job === 'implement');
  expect(implemented.map((call) => call.task)).toEqual(['one', 'two', 'two']);
});
