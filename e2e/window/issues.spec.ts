import { expect } from '@playwright/test';
import { GitHubServer } from '../support/forge/github.ts';
import { comment } from '../support/forge/records.ts';
import { task } from '../support/project.ts';
import { button, expectSound, test } from './fixture.ts';

test('from signing in, through an issue, to a green pull request that a person merges', async ({
  createProject,
  launch,
}) => {
  const plan = { title: 'Round the totals', tasks: [task('totals')] };
  const project = await createProject({
    config: { pulls: { poll: '1s' } },
    behaviour: `{
      plan: (turn) => turn.result(${JSON.stringify(plan)}),
      repair: (turn) => turn.prompt.includes('totals.txt is not rounded') && turn.write('totals.txt', 'rounded'),
    }`,
  });
  const github = await GitHubServer.for(project);
  delete project.env.GITHUB_TOKEN;
  github.addIssue({
    title: 'Totals are off by a cent',
    body: '<img src=x onerror=alert(1)> <!-- hidden -->',
    labels: ['bug'],
    comments: [comment('stranger', 'Also on refunds')],
  });
  for (let index = 0; index < 55; index++)
    github.addIssue({ title: `Idea ${index} ${'x'.repeat(index * 4)}`, labels: ['idea'] });
  github.ci = ({ read }) => [
    {
      name: 'test',
      conclusion: read('totals.txt') === 'rounded' ? 'success' : 'failure',
      step: 'Run tests',
      log: 'totals.txt is not rounded',
    },
  ];
  const app = await launch(project);
  const { page } = app;
  const dialog = page.getByRole('dialog');

  await button(page, 'Issues').click();
  await expect(page.getByRole('region', { name: 'Sign-in' })).toContainText('There is no GitHub token');
  // There is no keyring here. Chromium's built-in password is refused as one, and then stands in for one.
  await app.electron.evaluate(({ safeStorage }) => {
    safeStorage.setUsePlainTextEncryption(true);
  });
  await button(page, 'Sign in with a token').click();
  await expect(dialog).toContainText('this desktop has no keyring');
  await page.keyboard.press('Escape');
  await app.electron.evaluate(({ safeStorage }) => {
    safeStorage.getSelectedStorageBackend = () => 'gnome_libsecret';
  });
  await button(page, 'Sign in with a token').click();
  await dialog.getByLabel('Token').fill(github.token);
  github.fail(502, { on: /search/ });
  await button(page, 'Sign in').click();

  await expect(page.getByRole('alert')).toContainText('is failing (HTTP 502)');
  await button(page, 'Try again').click();
  await button(page, 'Load more').click();
  await expect(page.getByRole('main')).toContainText('56 issues');
  await expectSound(page);
  await page.getByLabel('Labels').fill('bug');
  await page.keyboard.press('Enter');
  await page.getByLabel('Choose acme/shop#1', { exact: true }).check();
  await expect(page.getByRole('region', { name: 'The issue' })).toContainText(
    '<img src=x onerror=alert(1)> <!-- hidden -->',
  );
  await expect(page.getByRole('region', { name: 'The issue' })).toContainText('Also on refunds');
  await button(page, 'Start from 1 issue').click();
  await button(page, 'Plan it').click();
  await page.getByRole('button', { name: 'Approve and run' }).click();

  await button(page, 'Open pull request').click();
  await expect(dialog.getByLabel('Title')).toHaveValue(plan.title);
  await expect(dialog.getByRole('region', { name: 'Its text' })).toContainText('Closes #1');
  await expectSound(page, 'light');
  expect(github.pulls).toEqual([]);
  await button(page, 'Push and open').click();
  await button(page, 'Babysit #57').click();

  const status = page.getByRole('tabpanel');
  await expect(status).toContainText('Ready for review');
  await expect(status).toContainText('fixes 1/3');
  const [pull] = github.pulls;
  expect([pull.state, github.repo.read(pull.sha, 'totals.txt'), github.repo.read('main', 'totals.txt')]).toEqual([
    'open',
    'rounded',
    null,
  ]);
  pull.merge('maintainer', 'squash');
  await expect(status).toContainText('Merged by a human');
  await page.getByRole('navigation').getByText(plan.title, { exact: true }).click();
  await expect(page.getByRole('heading', { name: plan.title, exact: true, level: 1 })).toBeVisible();
  await expect(page.getByRole('main')).toContainText('Merged by a human');
  github.close();
});
