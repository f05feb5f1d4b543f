import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { task, until } from '../support/project.ts';
import { button, expectSound, test } from './fixture.ts';

const MONEY = `// Amounts are in cents.
export function total(lines: number[]): number {
  return lines.reduce((sum, line) => sum + line, 0);
}
`;

test('a run is read, commented on across a restart, changed, tried and discarded', async ({
  createProject,
  launch,
}) => {
  const project = await createProject({
    files: {
      'src/money.ts': MONEY,
      'src/old.ts': 'export const moved = true;\n',
      'package.json': '{ "scripts": { "start": "node app.cjs" } }',
      'app.cjs': `require('http').createServer((_, reply) => reply.end(require('fs').readFileSync('src/money.ts')))
        .listen(process.env.PORT, '127.0.0.1', () => console.log('listening'));`,
    },
    behaviour: `{ async implement({ task, read, write, sh, hold }) {
      if (task !== 'one') await hold();
      if (task !== 'one') return write('src/money.ts', read('src/money.ts').replace('floor', 'round'));
      write('src/money.ts', read('src/money.ts').replace('+ line', '+ Math.floor(line)'));
      write('logo.png', Buffer.from([0, 1, 2]));
      sh('mv src/old.ts src/new.ts');
    } }`,
  });
  const { data: run } = await project.approve([task('one', { scope: ['src/**', 'logo.png'], verify: 'true' })]);
  const opened = join(project.folder, 'opened');
  const editor = join(project.folder, 'my editor');
  writeFileSync(editor, `#!/bin/sh\ncat "$2" > '${opened}'\n`, { mode: 0o755 });
  const first = await launch(project);
  let { page } = first;
  const diff = () => page.getByRole('region', { name: 'Diff' });
  await page.getByRole('button', { name: /logo.png/ }).click();
  await expect(page.getByText('A binary file of 3 bytes was added.')).toBeVisible();
  await button(page, 'Previous file').click();
  await expect(page.getByText('src/old.ts → src/new.ts')).toBeVisible();
  await button(page, 'Previous file').click();
  await expect(
    diff()
      .locator('span[style]', { hasText: /^return$|^\s+return$/ })
      .first(),
  ).toBeVisible();
  await button(page, 'Show split').click();
  await diff().locator('[data-additions] [data-column-number="3"]').click();
  await expect(page.getByRole('textbox', { name: 'Comment' })).toBeFocused();
  await page.keyboard.type('Round, do not floor');
  await expectSound(page);
  await page.keyboard.press('Control+Enter');
  await expect(diff().getByText('Round, do not floor')).toBeVisible();
  await first.kill();

  const app = await launch(project, { env: { ESPALIER_EDITOR: editor } });
  ({ page } = app);
  await page.getByRole('tab', { name: 'Changes' }).click();
  await expect(diff().getByText('Round, do not floor')).toBeVisible();
  await expectSound(page, 'light');
  await button(page, 'Send 1 comment').click();
  await button(page, 'Send').click();
  const call = await until(() => project.calls().find((each) => each.task === 'changes+2'));
  expect(call.prompt).toMatch(/"src\/money.ts", line 3:[^]*Math.floor\(line\)[^]*Round, do not floor/);

  await page.getByRole('tab', { name: 'Changes' }).click();
  await page.getByLabel('Changes of').selectOption('changes+2');
  await button(page, 'Open a shell').click();
  await expect(page.getByRole('dialog').getByRole('textbox')).toBeFocused();
  await page.keyboard.type('echo "in ${PWD##*-changes}"\n');
  await expect(page.getByRole('dialog')).toContainText('in +2-r1');
  await page.keyboard.press('Control+Shift+L');
  call.release();
  await page.getByRole('tab', { name: 'Outcome' }).click();

  await button(page, 'Copy the checkout command').click();
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe(`git switch ${run.branch}`);
  await app.electron.evaluate(({ shell }) => void (shell.openExternal = async (url) => void (globalThis.link = url)));
  await button(page, 'Try it').click();
  await expect(page.getByLabel('Command', { exact: true })).toHaveValue('npm run start');
  await button(page, 'Start the app').click();
  await expect(page.getByRole('region', { name: /^Lane/ })).toContainText('listening');
  await page.getByRole('button', { name: /^http:/ }).click();
  const link = await until(() => app.electron.evaluate(() => globalThis.link));
  expect(await (await fetch(link)).text()).toContain('Math.round(line)');
  await expectSound(page);
  await button(page, 'Back to the run').click();

  await page.getByRole('tab', { name: 'Changes' }).click();
  await button(page, 'Open this file in your editor').click();
  await until(() => existsSync(opened) && readFileSync(opened, 'utf8').includes('Math.round(line)'));

  await page.getByRole('tab', { name: 'Outcome' }).click();
  await button(page, 'Discard').click();
  await button(page, 'Discard the run').click();
  await expect(page.getByRole('navigation').getByRole('button', { name: /Test plan/ })).toHaveText([/Edit: Test plan/]);
  expect(project.git('branch', '--list', run.branch)).toBe('');
});

test('5,000 files and a 50,000-line file put only what is in sight on the page', async ({ createProject, launch }) => {
  const project = await createProject({
    behaviour: `{ implement({ write }) {
      for (let index = 0; index < 4997; index++) write('many/f' + index + '.txt', 'same');
      write('long.ts', Array.from({ length: 50000 }, (_, index) => 'export const n' + (index + 1) + ' = 1;\\n').join(''));
      write('app.min.js', 'a=1;'.repeat(1024 * 1024));
      write('huge.txt', 'x'.repeat(9 * 1024 * 1024));
    } }`,
  });
  // It stops at its first failure, so only one lane has to hold the files.
  await project.approve([task('one', { scope: ['**'], verify: 'false' })], '--autonomy', 'manual');
  const app = await launch(project);
  const { page } = app;
  await button(page, 'diff').click();
  const files = page.getByRole('region', { name: '5000 changed files' }).getByRole('button');
  await expect(files.first()).toHaveText('many');
  expect(await files.count()).toBeLessThan(100);

  await files.first().click();
  await files.getByText('app.min.js').click();
  await expect(button(page, 'Show full line')).toBeAttached();
  await files.getByText('huge.txt').click();
  await expect(page.getByText('This file has 9.0 MB')).toBeVisible();
  await page.getByLabel('Filter the files').fill('LONG');
  await files.getByText('long.ts').click();
  const diff = page.getByRole('region', { name: 'Diff' });
  await expect(diff).toContainText('export const n1 = 1;');
  await button(page, 'Comment on a line').click();
  await expect(page.getByRole('spinbutton')).toBeFocused();
  await page.keyboard.type('50000');
  await expect(diff.getByText('export const n50000 = 1;')).toBeInViewport();
  expect(await diff.locator('[data-line]').count()).toBeLessThan(400);
  await app.resize(1024, 700);
  await expectSound(page);
});
