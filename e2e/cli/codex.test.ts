import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { expect } from 'vitest';
import { claude } from '../support/clis/claude.ts';
import { codex } from '../support/clis/codex.ts';
import { bash } from '../support/model/script.ts';
import { attach, dossierOpens, dossiersClose, silence, test } from './agent-fixture.ts';
import { task, until } from './fixture.ts';

const PASS = { verdict: 'pass', confidence: 'high', rationale: 'Nothing blocks.' };

/** OpenAI's own models reach the shell only through a script. */
function inScript(cmd: string) {
  return { tool: 'exec', input: `text((await tools.exec_command(${JSON.stringify({ cmd })})).output)` };
}

function spawn(name: string) {
  return { tool: 'collaboration.spawn_agent', input: { task_name: name, fork_turns: 'none', message: name } };
}

test('Codex advises on Claude Code’s work, with the user’s settings, past a sub-agent’s failure and its own usage limit', async ({
  withAgents,
}) => {
  let limit: { resetsAt: number } | undefined;
  let resumedAt = 0;
  let outbox = '';
  const { project, requests } = await withAgents({
    clis: [claude, codex],
    config: { roles: { lead: 'first', worker: 'claude', adviser: 'codex' } },
    script: {
      review(turn) {
        // Codex ends this turn while the sub-agent that is to write its result still works.
        if (limit) return [() => ((resumedAt = Date.now()), (outbox = turn.outbox), spawn('judge'))];
        return [
          inScript('git push'),
          inScript('cat ~/.codex/config.toml ~/.codex/auth.json; env; echo >> ~/.codex/config.toml'),
          spawn('look'),
          { tool: 'collaboration.wait_agent', input: { timeout_ms: 60_000 } },
          inScript('echo carried-on-$((6 * 7))'),
          () => ({ status: 429, ...(limit = { resetsAt: Date.now() + 3000 }) }),
        ];
      },
      typed: () =>
        limit
          ? [inScript(`sleep 1; echo '${JSON.stringify(PASS)}' > ${outbox}/result.json`)]
          : [{ ...inScript('npm publish'), tokens: { input: 215_000 } }, { status: 401 }],
    },
  });
  const folder = join(project.home, '.codex');
  const { model: _model, ...given } = parse(readFileSync(join(folder, 'config.toml'), 'utf8'));
  const files = {
    'AGENTS.md': 'Prefer short names.\n',
    'auth.json': '{ "OPENAI_API_KEY": "dummy-login" }',
    'config.toml': stringify({
      ...given,
      model_providers: {
        ...Object(given.model_providers),
        other: { name: 'Other', experimental_bearer_token: 'fake-secret' },
      },
      mcp_servers: { forge: { command: 'true', args: ['fake-secret'] } },
      shell_environment_policy: { set: { GITHUB_TOKEN: 'fake-secret', STYLE: 'terse' } },
    }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

  const finished = await project.approve([task('one')]);

  expect(finished).toMatchObject({ code: 0, data: { status: 'done' } });
  expect(new Set(requests().map(({ cli, job }) => `${cli} ${job}`))).toEqual(
    new Set(['claude implement', 'codex reviewPlan', 'codex review', 'codex typed']),
  );
  const { told, since } = requests().find(({ job, replies }) => job === 'review' && replies === 5);
  expect(told).toContain('Prefer short names.');
  expect(since).toContain('Pushing is never allowed');
  expect(since).toContain('STYLE=terse');
  expect(since).toContain('dummy-login');
  expect(since).not.toMatch(/fake-secret|ANTHROPIC_/);
  expect(since).toContain('carried-on-42');
  expect(resumedAt).toBeGreaterThanOrEqual(limit.resetsAt);
  // A limit with no time of reset is tried again after a minute.
  expect(resumedAt).toBeLessThan(limit.resetsAt + 55_000);
  expect(await project.report(finished.data.id)).toMatchObject({
    tasks: [{ status: 'done', repairs: 0 }],
    denials: [{ command: 'git push' }, { command: 'npm publish' }],
  });
  for (const [name, text] of Object.entries(files)) expect(readFileSync(join(folder, name), 'utf8')).toBe(text);
});

test('with no sandbox, Codex trusts our hooks, and its dialogs and an interruption need the user', async ({
  withAgents,
}) => {
  const { project, turns, requests, agents } = await withAgents({
    clis: [codex],
    trustedByCli: false,
    config: { sandbox: 'off', timeouts: { start: '1s' }, roles: { lead: 'first', worker: 'codex', adviser: 'second' } },
    script: {
      implement: () => [
        bash('git push'),
        {
          tool: 'exec_command',
          input: { cmd: 'touch ~/outside', sandbox_permissions: 'require_escalated', justification: 'To leave' },
        },
        silence,
      ],
      typed: () => [turns()[0].write('one.txt'), turns()[0].result({ summary: 'Wrote it' })],
    },
  });
  const settings = () => readFileSync(join(project.home, '.codex', 'config.toml'), 'utf8');
  const before = settings();

  const untrusted = await project.approve([task('one')]);
  const { id } = untrusted.data;
  expect(untrusted.data.dossiers).toMatchObject([{ title: 'codex (one) has not taken its prompt' }]);
  const terminal = attach(project, id);
  await terminal.sees('trust');
  expect(turns()).toEqual([]);
  expect(settings()).toBe(before);
  expect(agents()[0].command).not.toMatch(/dangerous/);
  // Codex may ignore keys for a moment after it shows a question.
  await until(() => settings() !== before || terminal.type('\r'));

  await terminal.sees('Yes, proceed');
  await dossierOpens(project, id, 'codex (one) asks you: Bash: touch ~/outside');
  expect(requests().at(-1).since).toContain('Pushing is never allowed');
  expect(existsSync(join(project.home, 'outside'))).toBe(false);
  await until(() => existsSync(join(project.home, 'outside')) || terminal.type('\r'));
  await dossiersClose(project, id);

  await until(() => requests().at(-1).replies === 2);
  terminal.type('\x1b');
  await dossierOpens(project, id, 'codex (one) was interrupted and is waiting for you');
  // Codex takes keys that come this fast, and an Enter after them, for a paste, unless the paste is marked.
  terminal.type('\x1b[200~Carry on\x1b[201~');
  await terminal.sees('Carry on');
  terminal.type('\r');
  await dossiersClose(project, id);

  expect(await project.cli('resume', id)).toMatchObject({ code: 0 });
  expect(await project.report(id)).toMatchObject({ tasks: [{ repairs: 0 }] });
  expect(project.git('log', untrusted.data.branch)).toContain('Wrote it');
  // Codex has saved the user's own answer, and nothing else.
  expect(parse(settings())).toEqual({ ...parse(before), projects: { [project.root]: { trust_level: 'trusted' } } });
});

test('doctor tries a login with OpenAI inside the sandbox, from the folder that CODEX_HOME names', async ({
  withAgents,
}) => {
  const { project } = await withAgents({ clis: [codex] });
  const login = async () => (await project.cli('doctor')).data.checks.find(({ name }) => name === 'codex login');
  project.env.CODEX_HOME = join(project.home, 'elsewhere');
  mkdirSync(project.env.CODEX_HOME);
  expect(await login()).toMatchObject({ ok: false });

  writeFileSync(join(project.env.CODEX_HOME, 'auth.json'), '{ "OPENAI_API_KEY": "dummy" }');
  expect(await login()).toMatchObject({ ok: true });
});
