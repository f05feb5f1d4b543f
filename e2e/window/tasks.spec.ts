import { expect } from '@playwright/test';
import { task } from '../support/project.ts';
import { button, expectSound, test } from './fixture.ts';

const SPEC = '.trellis/spec/money/index.md';

test('a listed task is started, and the spec that its run proposes is read and accepted', async ({
  createProject,
  launch,
}) => {
  const edits = [
    { path: SPEC, reason: 'Totals were a cent off', append: '- Round each line.' },
    { path: '.trellis/spec/money/export.md', content: '# Export' },
  ];
  const project = await createProject({
    config: { autonomy: 'autonomous' },
    files: {
      '.trellis/workflow.md': '# Workflow\n',
      [SPEC]: '# Money\n',
      '.trellis/tasks/05-01-billing/task.json': JSON.stringify({
        title: `Billing ${'at length '.repeat(30)}`,
        status: 'in_review',
        children: ['05-02-export'],
        branch: 'billing',
        pr_url: 'https://example.com/pull/1',
      }),
      '.trellis/tasks/05-02-export/task.json': JSON.stringify({ title: 'Export', status: 'planning', priority: 'P1' }),
      '.trellis/tasks/05-03-broken/task.json': '{\n"title": Broken\n}',
    },
    behaviour: `{
      plan: (turn) => turn.result({ title: 'Export', tasks: [${JSON.stringify(task('csv'))}] }),
      'update-specs': (turn) => turn.result({ summary: 'Round on each line', files: ${JSON.stringify(edits)} }),
    }`,
  });
  const app = await launch(project);
  const { page } = app;
  const showTasks = async () => {
    await button(page, 'Project memory').click();
    await page.getByRole('tab', { name: 'Tasks' }).click();
  };
  const row = (name: string) => page.getByRole('article', { name });
  await app.resize(1024, 700);

  await showTasks();
  await expect(row('Billing')).toContainText(/in review.*0 of 1 children done · billing.*Pull request.*Continue/);
  await expect(button(page, '.trellis/tasks/05-03-broken/task.json:2')).toBeVisible();
  await expectSound(page);
  project.write('.trellis/tasks/05-03-broken/task.json', '{ "title": "Mended" }');
  await expect(row('Mended')).toContainText('planning');

  await row('Export').getByRole('button', { name: 'Start' }).click();
  await button(page, 'Review it').click();
  await expect(page.getByRole('region', { name: 'Diff' })).toContainText('Round each line.');
  await expectSound(page, 'light');
  await button(page, 'Accept').click();
  await expect.poll(() => project.git('show', `espalier/export:${SPEC}`)).toBe('# Money\n\n- Round each line.');

  await showTasks();
  await expect(row('Export')).toContainText(/completed.*espalier\/export/);
  await expect(row('Billing')).toContainText('1 of 1 children done');
  expect(await app.notifications()).toMatchObject([{ title: 'Done: Export' }]);
  expect(project.git('status', '--porcelain')).toBe('M .trellis/tasks/05-03-broken/task.json');
});
