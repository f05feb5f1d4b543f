// These mostly wait for Espalier to notice a silence, so they wait side by side.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash } from '../support/model/script.ts';
import {
  attach,
  dossierOpens,
  dossiersClose,
  silence,
  test,
  UNSANDBOXED_WORKER,
  WORKER_ONLY,
} from './agent-fixture.ts';
import { task, until } from './fixture.ts';

const DOWN = '\x1b[B';
const ESCAPE = '\x1b';

test.concurrent('trust and a permission are left to the user, and a dossier closes while the command still runs', async ({
  withAgents,
  expect,
}) => {
  const { project, turns } = await withAgents({
    config: { ...UNSANDBOXED_WORKER, timeouts: { start: '1s' } },
    trustedByCli: false,
    files: { 'slow.sh': 'touch "$HOME/started"; until test -f "$HOME/released"; do sleep 0.1; done; touch one.txt' },
    script: { implement: () => [bash('sh slow.sh')] },
  });
  const started = join(project.home, 'started');

  const untrusted = await project.approve([task('one')]);
  expect(untrusted).toMatchObject({
    code: 3,
    data: { dossiers: [{ title: 'claude (one) has not taken its prompt' }] },
  });
  const { id } = untrusted.data;
  const terminal = attach(project, id);
  await terminal.sees('❯ No, exit');
  expect(turns()).toEqual([]);
  expect(readFileSync(join(project.home, '.claude.json'), 'utf8')).not.toMatch(/"hasTrustDialogAccepted": ?true/);
  terminal.type(DOWN);
  await terminal.sees('❯ Yes');
  terminal.type('\r');

  await terminal.sees('Do you want to proceed?');
  await dossierOpens(project, id, 'claude (one) asks you: Bash: sh slow.sh');
  expect(existsSync(started)).toBe(false);

  // Claude Code ignores keys for a moment after it shows a question.
  await until(() => (terminal.type('\r'), existsSync(started)));
  await dossiersClose(project, id);
  expect(existsSync(join(turns()[0].lane, 'one.txt'))).toBe(false);
  writeFileSync(join(project.home, 'released'), '');

  expect(await project.cli('resume', id)).toMatchObject({ code: 0 });
  expect(turns()).toHaveLength(1);
});

test.concurrent('an agent’s question is shown, a restart costs no repair, and an interrupted agent waits for the user', async ({
  withAgents,
  expect,
}) => {
  const options = ['Tabs', 'Spaces'].map((label) => ({ label, description: label }));
  const input = { questions: [{ question: 'Tabs or spaces?', header: 'Style', multiSelect: false, options }] };
  let isRestarted = false;
  const { project, turns, requests } = await withAgents({
    config: WORKER_ONLY,
    script: {
      implement: (turn) => (isRestarted ? [turn.write('draft.txt'), silence] : [{ tool: 'AskUserQuestion', input }]),
      typed: () => [turns()[0].write('one.txt')],
    },
  });

  const asking = await project.approve([task('one', { scope: ['*.txt'] })]);
  const { id } = asking.data;
  expect(asking.data.dossiers).toMatchObject([{ title: 'claude (one) asks you: Tabs or spaces?' }]);
  // Another engine finds the same question.
  expect(await project.cli('resume', id)).toMatchObject({ code: 3, data: { dossiers: asking.data.dossiers } });

  isRestarted = true;
  const restarted = project.decide(asking, 'restart');
  await until(() => requests().at(-1).replies === 1);
  const first = attach(project, id, 'one');
  await first.sees('esc to interrupt');
  first.type(ESCAPE);

  expect(await restarted).toMatchObject({
    code: 3,
    data: { dossiers: [{ title: 'claude (one) was interrupted and is waiting for you' }] },
  });
  const second = attach(project, id);
  await second.sees('Interrupted');
  second.type('Carry on');
  await second.sees('Carry on');
  second.type('\r');
  await dossiersClose(project, id);

  expect(await project.cli('resume', id)).toMatchObject({ code: 0 });
  expect(turns().at(-1)?.prompt).toContain('Carry on');
  expect((await project.report(id)).tasks).toMatchObject([{ repairs: 0 }]);
});
