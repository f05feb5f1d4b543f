import { expect } from '@playwright/test';
import { task } from '../support/project.ts';
import { button, expectSound, test } from './fixture.ts';

const questions = [
  { question: 'Should drafts be exported too?', recommended: 'No, only issued invoices' },
  { question: 'Who may export an invoice?', recommended: 'Its own customer' },
];
const surface = {
  id: 'export',
  ui: 'human-ui',
  state: 'stateless',
  oracle: 'deterministic',
  change_risk: 'local',
  user: 'end-user',
  failure_impact: 'recoverable',
  terms: {
    I3: 'Only an issued invoice is exported',
    I5: 'A customer or their bookkeeper may export',
    I6: 'Amounts are cents, rounded on each line',
    T3: 'A refusal names its cause',
  },
};
const plan = {
  title: 'Invoice export',
  surfaces: [surface],
  criteria: [
    { id: 'AC-export-1', text: 'The exported total is the ledger’s', source: ['I6'], class: 'property' },
    {
      id: 'AC-export-2',
      text: 'A draft, or a user without permission, is refused',
      source: ['I3', 'I5', 'T3'],
      class: 'boundary',
    },
  ],
  tasks: [task('csv', { criteria: ['AC-export-1'] }), task('page', { criteria: ['AC-export-1', 'AC-export-2'] })],
};
const design = {
  product_type: 'Billing dashboard',
  target_user: 'A bookkeeper at a desk',
  brand_tone: 'Calm and dense',
  references: ['A bank statement'],
  sitemap: '- /invoices: the list, with Export',
  style_guide: 'Amounts are right-aligned.',
  interactions: 'Export is disabled while the list is empty.',
  wireframes: [
    { screen: 'invoices', drawing: '┌──────────────────────┐\n│ Invoices    [Export] │\n└──────────────────────┘' },
  ],
};
const typo = { title: '誤字の修正', tasks: [task('typo')] };
const drafts = { title: 'Drafts', surfaces: [{ ...surface, terms: { I3: 'Drafts too' } }], tasks: [task('drafts')] };

test('a vague request goes through interview, contract and G1 to a traced report, and a typo straight to G1', async ({
  createProject,
  launch,
}) => {
  const project = await createProject({
    files: { '.espalier/workflow.md': '# Workflow\n' },
    behaviour: `{
      scout: (turn) => turn.result({ notes: 'Invoices are read in ledger.ts only.' }),
      design: (turn) => turn.result(${JSON.stringify(design)}),
      plan(turn) {
        if (turn.prompt.includes('The user writes in Japanese')) return turn.result(${JSON.stringify(typo)});
        if (!turn.prompt.includes('ledger.ts only')) return;
        turn.result(turn.prompt.includes('2. Their bookkeeper too') ? ${JSON.stringify(plan)} : ${JSON.stringify({ questions })});
      },
    }`,
  });
  const app = await launch(project);
  const { page } = app;
  const dossier = page.getByRole('complementary', { name: 'Dossier' });
  const send = async (request: string) => {
    await page.getByLabel('What should be done?').fill(request);
    await button(page, 'Plan it').click();
  };
  await app.resize(1024, 700);

  await send('Add a feature so that customers can export their invoices');
  await expect(dossier.getByLabel('Should drafts be exported too?')).toHaveValue('No, only issued invoices');
  await dossier.getByLabel('Who may export an invoice?').fill('Their bookkeeper too');
  await expectSound(page);
  await button(page, 'Just build it').click();

  await expect(dossier).toContainText('The contract of export has 4 terms and 2 criteria, with no gap');
  await expect(dossier).toContainText('AC-export-2 was marked critical for the word "permission"');
  await page.getByRole('tab', { name: 'Design' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('[Export]');
  await button(page, 'Read the contract').click();
  await expect(page.getByRole('table', { name: 'Terms of export' })).toContainText(surface.terms.I5);
  await expectSound(page, 'light');
  await button(page, 'Approve and run').click();
  await expect(page.getByRole('main')).toContainText('2 tasks done, branch ready');
  await page.getByRole('tab', { name: 'Contract' }).click();
  await expect(page.getByRole('table', { name: 'Criteria' }).getByRole('button', { name: /^Log of/ })).toHaveCount(3);

  // The trace follows the commits through a rebase.
  const [{ id, branch }] = (await project.cli('status')).data.runs;
  project.git('commit', '--quiet', '--allow-empty', '--message', 'Move on');
  expect((await project.cli('rebase', id)).data.status).toBe('done');
  const report = await project.report(id);
  const [csv, view] = ['csv', 'page'].map((name) => project.git('log', '--format=%H', branch, '--', `${name}.txt`));
  const traced = (name, commit) => ({
    id: name,
    commits: [commit],
    check: { command: `test -f ${name}.txt`, commit: view },
  });
  expect(report.criteria).toMatchObject([
    { id: 'AC-export-1', status: 'verified', tasks: [traced('csv', csv), traced('page', view)] },
    { id: 'AC-export-2', status: 'verified', risk: 'critical', tasks: [traced('page', view)] },
  ]);

  project.git('merge', '--quiet', '--ff-only', branch);
  const kept = (pattern) => project.git('grep', '--files-with-matches', pattern, '--', '.espalier');
  expect(kept('Their bookkeeper too')).toMatch(/prd\.md$/);
  expect(kept('ledger.ts only')).toMatch(/research\/notes\.md$/);
  expect(kept('Invoices    ')).toBe('.espalier/design/export/wireframes/invoices.md');
  const later = await project.cli('run', '--plan', project.plan(drafts.tasks, drafts), '--autonomy', 'autonomous');
  const change = `Changes export I3 in the contract from "${surface.terms.I3}" to "Drafts too"`;
  expect(later.data.dossiers).toMatchObject([{ gate: 'G1', risks: expect.arrayContaining([change]) }]);
  expect((await project.start('contract', later.data.id).ended).stdout).toContain(change);

  const before = project.calls().length;
  await button(page, 'New request').click();
  await send('README の誤字を直して');
  await expect(dossier).toContainText('計画「誤字の修正」を承認しますか？');
  await expect(button(page, '承認して実行')).toBeVisible();
  expect(
    project
      .calls()
      .slice(before)
      .map(({ job }) => job),
  ).toEqual(['plan', 'review']);
});
