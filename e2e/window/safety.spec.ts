import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { NO_NAMESPACE } from '../support/namespace.ts';
import { bash } from '../support/model/script.ts';
import { createAgentProject } from '../support/agent-project.ts';
import { task } from '../support/project.ts';
import { button, expectSound, lane, test } from './fixture.ts';

test('what an agent writes runs nothing, loads nothing and cannot write the clipboard', async ({
  createProject,
  launch,
}) => {
  const requests: string[] = [];
  const server = createServer((request, response) => (requests.push(request.url), response.end())).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const markup = `<img src="${url}/html" onerror="window.ran = true"> ![image](${url}/markdown)`;
  const escapes = `\x1b]52;c;${btoa('planted')}\x07\x1b]8;;${url}/link\x07printed\x1b]8;;\x07`;
  const project = await createProject({
    behaviour: `{
      review: (turn) => turn.result({ verdict: 'pass', confidence: 'high', rationale: ${JSON.stringify(markup)} }),
      async implement(turn) { setInterval(() => console.log(${JSON.stringify(escapes)}), 200); await turn.hold(); },
    }`,
  });
  await project.cli('run', '--plan', project.plan([task('one')]));
  const { page, electron, errors } = await launch(project);
  await electron.evaluate(({ clipboard }) => clipboard.writeText('mine'));

  await expect(page.getByRole('complementary', { name: 'Dossier' })).toContainText(markup);
  await button(page, 'Approve and run').click();
  await expect(lane(page, 'Write one.txt')).toContainText(/printed\s*printed\s*printed/);
  await lane(page, 'Write one.txt').getByText('printed').first().click({ force: true });

  const reached = await page.evaluate(
    async (address) => ({
      node: typeof require !== 'undefined' || typeof process !== 'undefined',
      ran: 'ran' in window,
      fetched: await fetch(`${address}/fetch`).then(
        () => true,
        () => false,
      ),
      opened: window.open(`${address}/open`) !== null,
    }),
    url,
  );
  expect(reached).toEqual({ node: false, ran: false, fetched: false, opened: false });
  const navigating = electron.evaluate(
    ({ BrowserWindow }) =>
      new Promise((resolve) =>
        BrowserWindow.getAllWindows()[0].webContents.once('will-navigate', (event) => resolve(event.defaultPrevented)),
      ),
  );
  await page.evaluate((address) => location.assign(`${address}/navigate`), url);
  expect(await navigating).toBe(true);
  expect(await electron.evaluate(({ clipboard }) => clipboard.readText())).toBe('mine');
  expect(
    await electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows().map((each) => each.webContents.getURL()),
    ),
  ).toEqual([expect.stringMatching(/^file:/)]);
  expect(requests).toEqual([]);
  expect(errors.splice(0).filter((error) => !error.includes('Content Security Policy'))).toEqual([]);
});

test('the window says when there is no sandbox, and what to do', async ({ createProject, launch }) => {
  const { page } = await launch(await createProject({ config: { sandbox: 'off' } }));

  await page.getByRole('button', { name: 'No sandbox' }).click();

  await expect(page.getByRole('main')).toContainText('Remove sandbox: off');
});

let claude: Awaited<ReturnType<typeof createAgentProject>>;
test.afterAll(() => claude?.dispose());

test('a stopped command shows on its lane, and the floor is answered in the window', async ({ launch }) => {
  test.skip(NO_NAMESPACE !== null, NO_NAMESPACE ?? '');
  claude = await createAgentProject({
    config: { roles: { lead: 'first', worker: 'claude', adviser: 'second' } },
    script: { implement: () => [bash('git push -f'), bash('npm publish'), bash('touch one.txt')] },
  });
  await claude.project.approve([task('one')]);
  const { page } = await launch(claude.project, { prefix: claude.windowPrefix });

  await expect(page.getByRole('complementary', { name: 'Dossier' })).toContainText('Human floor');
  await expect(lane(page, 'Write one.txt')).toContainText('Finished.');
  await lane(page, 'Write one.txt').getByRole('button', { name: '2 commands stopped' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('Pushing is never allowed');
  await expectSound(page);
  await button(page, 'Refuse it').click();
  await expect(page.getByRole('main')).toContainText('branch ready');

  await page.getByRole('button', { name: 'Sandbox on' }).click();
  await expect(page.getByRole('main')).toContainText('Signed in, inside the sandbox');
  await expectSound(page, 'light');
});
