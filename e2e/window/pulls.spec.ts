import { expect } from '@playwright/test';
import { GitHubServer } from '../support/forge/github.ts';
import { button, expectSound, test } from './fixture.ts';

test('the board starts a cycle, which keeps watching a green pull request until a person merges it', async ({
  createProject,
  launch,
}) => {
  const project = await createProject({
    config: { pulls: { poll: '0.2s', fixes: 1 } },
    behaviour: `{ repair: ({ sh }) => sh('echo Renamed >> README.md') }`,
  });
  const github = await GitHubServer.for(project);
  github.ci = () => [{ name: 'unit', conclusion: 'success' }];
  github.repo.commit('export', { 'export.txt': 'export\n' });
  github.repo.commit('search', { 'search.txt': 'search\n' });
  const pull = github.openPull({ head: 'export', title: `Export invoices <b>as CSV</b> ${'and more '.repeat(30)}` });
  github.openPull({ head: 'search', title: 'Speed up search' });
  const { page } = await launch(project);

  await button(page, 'Pull requests').click();
  await page.getByLabel('A pull request’s number or URL').fill('99');
  await button(page, 'Babysit').click();
  await expect(page.getByRole('alert')).toContainText('pulls/99');
  await button(page, 'Babysit #1').click();
  const status = page.getByRole('tabpanel', { name: 'Status' });
  await expect(status).toContainText('Ready for review');

  pull.thread('maintainer', 'Please rename this');
  await expect(status).toContainText('replied to maintainer’s thread on README.md, and resolved it');
  pull.thread('maintainer', 'And this');
  await expect(page.getByRole('complementary')).toContainText('The fix cap is reached: fixes 1/1');
  await expectSound(page);
  await button(page, 'Leave it to me, and keep watching').click();
  await status.getByRole('button', { name: 'Start a new cycle' }).click();
  await expect(status).toContainText('Ready for review');

  await button(page, 'Pull requests').click();
  const row = page.getByRole('main').getByRole('listitem');
  await expect(row).toContainText('Ready for review');
  await expect(button(page, 'Babysit #2')).toBeVisible();
  await expectSound(page, 'light');
  pull.merge('maintainer');
  await expect(row).toContainText('Merged by a human');
  github.close();
});
