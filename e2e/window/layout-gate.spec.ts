import { task, until } from '../support/project.ts';
import { expect } from '@playwright/test';
import { expectSound, test } from './fixture.ts';

const SERVER = `require('node:http')
  .createServer((_request, response) => response.end(require('node:fs').readFileSync('page.html')))
  .listen(process.env.PORT, '127.0.0.1');`;
const PAGE = '<!doctype html><h1>Invoices</h1><p class="note" style="color: #bbb">Updated daily</p>';
const table = (width: string) =>
  JSON.stringify(`${PAGE}<div id="totals" style="${width}: 900px; background: #def">Totals</div>`);

test('an overflowing page fails the layout gate and is repaired, and the base’s fault is not the worker’s', async ({
  createProject,
  launch,
}) => {
  const project = await createProject({
    files: { 'server.js': SERVER, 'page.html': PAGE },
    config: { try: 'node server.js' },
    behaviour: `{
      implement: (turn) => turn.write('page.html', ${table('width')}),
      repair: (turn) => turn.write('page.html', ${table('max-width')}),
    }`,
  });
  const surfaces = [{ id: 'invoices', ui: 'human-ui', routes: ['/invoices'] }];
  const plan = project.plan([task('totals', { scope: ['page.html'], verify: 'grep Totals page.html' })], { surfaces });
  project.env.ESPALIER_BROWSER = '/no/browser';
  const blocked = await project.decide(await project.cli('run', '--plan', plan), 'approve');
  expect(blocked.data.dossiers).toMatchObject([
    { gate: 'blocked', unblock: expect.stringContaining('Install Chromium') },
  ]);

  delete project.env.ESPALIER_BROWSER;
  const apps = () => project.processes().filter(({ command }) => command.includes('server.js'));
  const crashing = project.start('decide', blocked.data.dossiers[0].id, 'retry');
  await until(() => apps().length > 0, 'the app to start');
  crashing.child.kill('SIGKILL');
  await crashing.ended;
  const { data } = await project.cli('resume', blocked.data.id);
  expect(data.status).toBe('done');
  const repairs = project.calls().filter(({ job }) => job === 'repair');
  expect(repairs).toHaveLength(1);
  expect(repairs[0].prompt).toContain(
    '/invoices at 375×667, overflow: body > div#totals “Totals” is 533 px past the edge',
  );
  expect(repairs[0].prompt).not.toContain('Updated daily');
  expect(apps()).toEqual([]);

  const { page } = await launch(project);
  await page.getByText('Test plan').first().click();
  await page.getByRole('tab', { name: 'Gates' }).click();
  await expect(page.getByText('This project has no mutation tool')).toBeVisible();
  await expect(page.getByText(/^1 violation: .*overflow/)).toBeVisible();
  await expect(page.getByText(/^Inspected \/invoices\. 2 violations from before the work/)).toBeVisible();
  await page.getByRole('button', { name: '4 screenshots' }).first().click();
  await expect(page.getByRole('img', { name: '/invoices at 375×667' })).toHaveJSProperty('naturalWidth', 908);
  await expectSound(page);
});
