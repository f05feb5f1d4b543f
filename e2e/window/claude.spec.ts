import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { NO_NAMESPACE } from '../support/namespace.ts';
import { type AgentProject, createAgentProject } from '../support/agent-project.ts';
import { task } from '../support/project.ts';
import { button, lane, test } from './fixture.ts';

const NOTE = 'Write the file, rather than saying so';
const PLAN = { title: 'Three files', tasks: [task('one'), task('two'), task('three', { after: ['one', 'two'] })] };

let claude: AgentProject;

test.skip(NO_NAMESPACE !== null, NO_NAMESPACE ?? '');
test.afterAll(() => claude?.dispose());

test('Claude Code takes a typed request through two Waves, a repair and G3 to a report', async ({ launch }) => {
  let release = () => {};
  const watched = new Promise<void>((resolve) => (release = resolve));
  claude = await createAgentProject({
    script: {
      plan: (turn) => [turn.result(PLAN)],
      implement: (turn) => [
        turn.task === 'two'
          ? turn.write('two.txt')
          : { tool: 'Read', input: { file_path: join(turn.lane, 'README.md') } },
        () => watched.then(() => ({ text: `Task ${turn.task} is finished.` })),
      ],
      repair: (turn) => (turn.task === 'one' || turn.prompt.includes(NOTE) ? [turn.write(`${turn.task}.txt`)] : []),
      adjudicate: (turn) => [
        turn.result({ verdict: 'fix', confidence: 'high', rationale: 'It never writes the file.' }),
      ],
    },
  });
  const { project, turns, windowPrefix } = claude;
  const app = await launch(project, { prefix: windowPrefix });
  const { page } = app;
  const dossier = page.getByRole('complementary', { name: 'Dossier' });

  await page.getByLabel('What should be done?').fill('Write three small files');
  await button(page, 'Plan it').click();
  await expect(dossier).toContainText('G1 · plan approval');
  expect(turns()[0].prompt).toContain('Write three small files');
  await button(page, 'Approve and run').click();

  await expect(lane(page, 'Write one.txt')).toContainText('esc to interrupt');
  await expect(lane(page, 'Write two.txt')).toContainText('Wrote 1 line to two.txt');
  await page.screenshot({ path: test.info().outputPath('lanes.png') });
  release();

  await expect(dossier).toContainText('Task three still fails after 3 repairs');
  await expect(dossier).toContainText('It never writes the file.');
  await page.screenshot({ path: test.info().outputPath('dossier.png') });
  await dossier.getByRole('textbox').fill(NOTE);
  await button(page, 'Retry with a note').click();

  await expect(page.getByRole('tabpanel', { name: 'Outcome' })).toContainText('merge it yourself');
  const folder = join(project.folder, 'report');
  await app.chooseFolder(folder);
  await button(page, 'Export report').click();
  await expect(page.getByRole('status')).toContainText('report.md');
  const { run, tasks } = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));
  expect(tasks).toMatchObject([
    { id: 'one', wave: 1, status: 'done', repairs: 1 },
    { id: 'two', wave: 1, status: 'done', repairs: 0 },
    { id: 'three', wave: 2, status: 'done', repairs: 4 },
  ]);
  expect(project.git('diff', '--name-only', 'main', run.branch)).toBe('one.txt\nthree.txt\ntwo.txt');
});
