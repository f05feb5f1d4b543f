// These mostly wait for Espalier to notice a silence, so they wait side by side.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash } from '../support/model/script.ts';
import { attach, dossiersClose, silence, test, UNSANDBOXED_WORKER, WORKER_ONLY } from './agent-fixture.ts';
import { task, until } from './fixture.ts';

const DOWN = '\x1b[B';
const ESCAPE = '\x1b';

test.concurrent('a permission prompt needs the user, and its dossier closes while the approved command still runs', async ({
  withAgents,
  expect,
}) => {
  const { project, turns } = await withAgents({
    config: UNSANDBOXED_WORKER,
    files: { 'slow.sh': 'touch "$HOME/started"; until test -f "$HOME/released"; do sleep 0.1; done; touch one.txt' },
    script: { implement: () => [bash('sh slow.sh')] },
  });
  const started = join(project.home, 'started');

  const asking = await project.approve([task('one')]);
  expect(asking).toMatchObject({
    code: 3,
    data: { dossiers: [{ gate: 'blocked', title: 'claude (one) asks you: Bash: sh slow.sh' }] },
  });
  // Another engine finds the same question, and leaves it alone too.
  const { id, dossiers } = asking.data;
  expect(await project.cli('resume', id)).toMatchObject({ code: 3, data: { dossiers } });
  const terminal = attach(project, id);
  await terminal.sees('Do you want to proceed?');
  expect(existsSync(started)).toBe(false);

  // Claude Code ignores keys for a moment after it shows a question.
  await until(() => (terminal.type('\r'), existsSync(started)));
  await dossiersClose(project, id);
  expect(existsSync(join(turns()[0].lane, 'one.txt'))).toBe(false);
  writeFileSync(join(project.home, 'released'), '');

  expect(await project.cli('resume', id)).toMatchObject({ code: 0 });
  expect(turns()).toHaveLength(1);
});

test.concurrent('the question about trusting a repository is left to the user', async ({ withAgents, expect }) => {
  const { project, turns } = await withAgents({ config: UNSANDBOXED_WORKER, trustedByCli: false });

  const asking = await project.approve([task('one')]);
  expect(asking).toMatchObject({ code: 3, data: { dossiers: [{ title: 'claude (one) has not taken its prompt' }] } });
  expect(turns()).toEqual([]);
  expect(readFileSync(join(project.home, '.claude.json'), 'utf8')).not.toMatch(/"hasTrustDialogAccepted": ?true/);

  const terminal = attach(project, asking.data.id);
  await terminal.sees('❯ No, exit');
  terminal.type(DOWN);
  await terminal.sees('❯ Yes');
  terminal.type('\r');
  await dossiersClose(project, asking.data.id);

  expect(await project.cli('resume', asking.data.id)).toMatchObject({ code: 0 });
});

test.concurrent('an agent that the user interrupted says so, and goes on from their own words', async ({
  withAgents,
  expect,
}) => {
  const { project, turns, requests } = await withAgents({
    config: WORKER_ONLY,
    script: {
      implement: (turn) => [turn.write('draft.txt'), silence],
      typed: () => [turns()[0].write('one.txt')],
    },
  });
  const planned = await project.cli('run', '--plan', project.plan([task('one', { scope: ['*.txt'] })]));
  const { id } = planned.data;
  const approved = project.decide(planned, 'approve');
  await until(() => requests().length === 2);
  const first = attach(project, id, 'one');
  await first.sees('esc to interrupt');
  first.type(ESCAPE);

  expect(await approved).toMatchObject({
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
});

test.concurrent('an agent’s own question is shown, and restarting the agent costs no repair', async ({
  withAgents,
  expect,
}) => {
  const input = {
    questions: [
      {
        question: 'Tabs or spaces?',
        header: 'Style',
        multiSelect: false,
        options: ['Tabs', 'Spaces'].map((label) => ({ label, description: label })),
      },
    ],
  };
  const { project, turns } = await withAgents({
    config: WORKER_ONLY,
    script: {
      implement: (turn) => [turns().length === 1 ? { tool: 'AskUserQuestion', input } : turn.write('one.txt')],
    },
  });

  const asking = await project.approve([task('one')]);
  expect(asking.data.dossiers).toMatchObject([{ title: 'claude (one) asks you: Tabs or spaces?' }]);

  expect(await project.decide(asking, 'restart')).toMatchObject({ code: 0 });
  expect((await project.report(asking.data.id)).tasks).toMatchObject([{ repairs: 0 }]);
});
