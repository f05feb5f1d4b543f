import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { button, expectSound, lane, test } from './fixture.ts';
import { confirm, field, labProject, MARKUP, openLabForm, row, runFromPalette, tab } from './lab-fixture.ts';

test('of six lanes started from the form, only the faster one leads, and it is kept', async ({
  createProject,
  launch,
}) => {
  const project = await createProject(labProject());
  const app = await launch(project);
  const { page } = app;
  await app.resize(1024, 700);
  await openLabForm(page);
  await field(page, 'Question').fill('Why is it slow? '.padEnd(300, 'W'));
  for (const [index, text] of ['Sleeping', 'Faster', 'Unchanged', 'Failing', 'Editing', 'Silent'].entries()) {
    if (index > 1) await button(page, 'Add a hypothesis').click();
    await field(page, `Hypothesis ${index + 1}`).fill(text);
  }
  await field(page, 'Agent of hypothesis 2').selectOption('other');
  await field(page, 'Metric command').fill('sh bench.sh');
  await field(page, 'Unit').fill('ms');
  await field(page, 'Protected files').fill('bench.sh');
  await field(page, 'Timeout').fill('soon');
  await button(page, 'Start the lab').click();
  await expect(page.getByRole('alert')).toContainText('such as 90s');
  await expectSound(page, 'light');
  await field(page, 'Timeout').fill('6s');
  await button(page, 'Start the lab').click();

  await expect(page.getByRole('region', { name: 'Conclusion' })).toContainText('faster leads: 20 ms against 100 ms');
  await expect(row(page, 'Faster')).toContainText(/leads.*other.*✓ 1\/1.*20 ms.*−80%.*\+1 −1/);
  await expect(page.getByRole('table').getByText('leads', { exact: true })).toHaveCount(1);
  await expect(row(page, 'Unchanged')).toContainText(/100 ms.*within noise/);
  await expect(row(page, 'Failing')).toContainText(/✗ test.*Not ranked: checks failed\. The check test/);
  await expect(row(page, 'Editing')).toContainText(/Not ranked: protected files\..*bench\.sh/);
  await expect(row(page, 'Silent')).toContainText(/Not ranked: no findings\..*There is no findings\.json/);
  await expect(row(page, 'Sleeping')).toContainText(/Not ranked: timed out\. \w+/);
  const [faster, , base] = await page.locator('[data-bar]').evaluateAll((bars) => bars.map((bar) => bar.clientWidth));
  expect(faster / base).toBeCloseTo(0.2, 1);
  await expectSound(page);

  await row(page, 'Faster').getByTitle('Faster').click();
  await expect(lane(page, 'faster')).toContainText(MARKUP);
  await expect(page.getByRole('main').locator('img, a')).toHaveCount(0);
  await expectSound(page, 'light');
  await lane(page, 'faster').getByRole('tab', { name: 'Diff' }).click();
  await expect(lane(page, 'faster').getByRole('region', { name: 'Diff' })).toContainText('20');
  await lane(page, 'faster').getByRole('tab', { name: 'Findings' }).click();
  await lane(page, 'faster').getByRole('button', { name: 'cost.txt:1' }).click();
  await expect(field(page, 'Changes of')).toHaveValue('faster');

  await tab(page, 'Compare').click();
  await field(page, 'Right hypothesis').selectOption('editing');
  const diff = (side: string) => page.getByRole('region', { name: side }).getByRole('region', { name: 'Diff' });
  await expect(diff('Left side')).toContainText('20');
  await expect(diff('Right side')).toContainText('echo 1');
  await expectSound(page);
  await tab(page, 'Findings').click();
  await expect(page.getByRole('region', { name: 'Findings' })).toContainText('Found by unchanged');
  await expectSound(page);

  await tab(page, 'Outcome').click();
  await button(page, 'Keep as a branch').click();
  await field(page, 'Branch').fill('main');
  await confirm(page, 'Keep it');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('main');
  await field(page, 'Branch').fill('speed-up');
  await confirm(page, 'Keep it');
  await expect(page.getByRole('region', { name: 'Conclusion' })).toContainText('faster is kept as speed-up');
  expect(project.git('show', 'speed-up:cost.txt')).toBe('20');
  expect(project.git('show', 'main:cost.txt')).toBe('100');

  await app.chooseFolder(project.home);
  await button(page, 'Export report').click();
  await expect(page.getByRole('status')).toContainText('report.md');
  expect(JSON.parse(readFileSync(join(project.home, 'report.json'), 'utf8')).leader).toBe('faster');
});

test('the lead’s proposal is approved, and lanes are forked, cancelled, retried and added', async ({
  createProject,
  launch,
}) => {
  const proposal = { hypotheses: [{ text: 'Asking' }], metric: { command: 'sh bench.sh', goal: 'min', unit: 'ms' } };
  const project = await createProject(labProject(`{ propose: (turn) => turn.result(${JSON.stringify(proposal)}) }`));
  const { page } = await launch(project);
  await openLabForm(page);
  await field(page, 'Question').fill('Why is it slow?');
  await page.getByRole('radio', { name: 'The lead proposes them' }).check();
  await button(page, 'Start the lab').click();
  await expect(page.getByRole('tabpanel', { name: 'Proposal' })).toContainText(/Asking.*sh bench\.sh/);
  await expectSound(page);
  await button(page, 'Approve and run').click();

  const asking = lane(page, 'asking');
  await expect(asking).toContainText('Which cost?');
  await expect(asking).toContainText('+1 −01 new file');
  await asking.getByRole('button', { name: 'Fork hypothesis' }).click();
  await field(page, 'Hypothesis').fill('Faster');
  await expectSound(page, 'light');
  await confirm(page, 'Fork it');
  await expect(row(page, 'Faster')).toContainText(/fork of asking.*20 ms.*provisional.*\+3 −1/);
  await expect(lane(page, 'faster')).toContainText('Found by faster');
  await expectSound(page);

  await row(page, 'Asking').getByTitle('Asking').click();
  await runFromPalette(page, 'Cancel hypothesis');
  await confirm(page, 'Cancel the hypothesis');
  await expect(row(page, 'Asking')).toContainText('Not ranked: cancelled');
  await expect(row(page, 'Faster')).toContainText('leads');
  await runFromPalette(page, 'Retry hypothesis');
  await confirm(page, 'Retry it');
  await button(page, 'Add hypothesis').click();
  await field(page, 'Hypothesis').fill('Failing');
  await confirm(page, 'Add it');
  await expect(row(page, 'Failing')).toContainText('Not ranked: checks failed');
  await row(page, 'Asking').getByTitle('Asking').click();
  await expect(asking).toContainText('Which cost?');
  await asking.getByRole('textbox').pressSequentially('20\n');

  await tab(page, 'Outcome').click();
  await expect(page.getByRole('region', { name: 'Conclusion' })).toContainText('ties with');
  await expect(row(page, 'Asking')).toContainText(/tie.*attempt 2.*20 ms/);
  await button(page, 'Continue as a plan').click();
  await confirm(page, 'Plan it');
  await expect(tab(page, 'Plan')).toBeVisible();
});

test('a lab file fills the form, and with no metric two agents are compared by judgement', async ({
  createProject,
  launch,
}) => {
  const project = await createProject(labProject());
  const app = await launch(project);
  const { page } = app;
  const file = join(project.folder, 'lab.yaml');
  await app.chooseFolder(file);
  await openLabForm(page);
  writeFileSync(file, 'question: Tidy up\nagent: quick\n');
  await button(page, 'Open a lab file').click();
  await expect(page.getByRole('status')).toContainText('unknown key "agent"');
  await button(page, 'Dismiss').click();
  writeFileSync(file, 'question: Tidy up\nagents: [quick, other]\n');
  await button(page, 'Open a lab file').click();
  await expect(field(page, 'Task')).toHaveValue('Tidy up');
  await expect(field(page, 'Agent of lane 2')).toHaveValue('other');
  await expectSound(page);
  await button(page, 'Start the lab').click();

  await expect(page.getByRole('region', { name: 'Conclusion' })).toContainText(/No clear winner.*quick, other tie/);
  await expect(page.getByRole('table')).toContainText('judgement, not a measurement');
  await expect(row(page, 'Tidy up')).toContainText([/tie.*quick.*Judged “pass”/, /tie.*other.*Nothing blocks/]);
  await expectSound(page, 'light');
});

test('of 100 hypotheses, only those in sight have a row or a terminal', async ({ createProject, launch }) => {
  const project = await createProject(labProject());
  const app = await launch(project);
  const { page } = app;
  const file = join(project.folder, 'lab.json');
  const hypotheses = Array.from({ length: 100 }, (_, index) => ({
    text: `Sleeping ${index + 1}`,
    timeout: index === 0 ? '1s' : undefined,
  }));
  writeFileSync(file, JSON.stringify({ question: 'Why is it slow?', hypotheses }));
  await app.resize(1024, 700);
  await app.chooseFolder(file);
  await runFromPalette(page, 'Open a lab file');
  await button(page, 'Start the lab').click();
  await expect(row(page, 'Sleeping 1')).toContainText('timed out');
  await expect(lane(page, 'sleeping-2')).toContainText('at work on sleeping-2');
  expect(await page.getByRole('row').count()).toBeLessThan(25);
  expect(await page.getByRole('textbox').count()).toBeLessThanOrEqual(3);

  await page.getByRole('region', { name: 'Comparison' }).press('End');
  await row(page, 'Sleeping 100').getByTitle('Sleeping 100').click();
  await expect(lane(page, 'sleeping-100')).toBeInViewport({ ratio: 0.9 });
  await expect(page.getByRole('textbox')).toHaveCount(0);
  await expectSound(page);
});

test('the demo’s lab finds its speed-up', async ({ createProject, launch }) => {
  const project = await createProject({ trusted: false });
  const { page } = await launch(project, { args: [], env: { DEMO_PACE_MS: '20' } });
  await button(page, 'Try the demo’s lab').click();

  await expect(page.getByRole('region', { name: 'Conclusion' })).toContainText('group-once leads');
  await expect(row(page, 'The same statements are worked out again and again')).toContainText('checks failed');
  await expect(row(page, 'The benchmark has more customers than a real month')).toContainText('protected files');
});
