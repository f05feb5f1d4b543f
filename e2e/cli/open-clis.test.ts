// With no sandbox, each of these CLIs keeps its own dialogs. They mostly wait, so they wait side by side.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { copilot } from '../support/clis/copilot.ts';
import { gemini } from '../support/clis/gemini.ts';
import { opencode } from '../support/clis/opencode.ts';
import { bash } from '../support/model/script.ts';
import { attach, dossierOpens, dossiersClose, silence, test } from './agent-fixture.ts';
import { task, until } from './fixture.ts';

const ESCAPE = '\x1b';
const CONTROL_C = '\x03';

// What a CLI would show of its own failures.
const ASKED = `touch "$HOME/approved"
echo 'Usage limit reached for all Pro models.'
echo '│ We are currently experiencing high demand. │'
echo '[API Error: 401 UNAUTHENTICATED]'`;

const CASES = [
  {
    cli: copilot,
    // The first is refused: its turn would end before the sub-agent's.
    delegate: ['background', 'sync'].map((mode) => ({
      tool: 'task',
      input: { agent_type: 'general-purpose', name: mode, description: 'Look', prompt: 'Look around', mode },
    })),
    question: 'shell: sh asked.sh',
    interrupt: CONTROL_C,
    settings: '.copilot/settings.json',
  },
  {
    cli: gemini,
    delegate: [{ tool: 'invoke_agent', input: { agent_name: 'generalist', prompt: 'Look around' } }],
    conclude: { tool: 'complete_task', input: { result: { response: 'Looked' } } },
    question: 'sh asked.sh',
    settings: '.gemini/settings.json',
    // The repository's list is added to ours, and does not replace it.
    files: { '.gemini/settings.json': '{ "hooks": { "BeforeTool": [] } }' },
  },
  {
    cli: opencode,
    delegate: [{ tool: 'task', input: { subagent_type: 'general', description: 'Look', prompt: 'Look around' } }],
    question: 'bash: sh asked.sh',
    asksAgain: true,
    settings: '.config/opencode/opencode.json',
    // It would rewrite the first, and install packages beside the second.
    files: { 'opencode.json': '{ "plugin": [] }', '.opencode/skills/.keep': '', 'AGENTS.md': 'Prefer short names.' },
    // What its first start with a network leaves.
    home: {
      '.config/opencode/node_modules/.keep': '',
      '.config/opencode/package-lock.json': '{"packages":{"":{"dependencies":{"@opencode-ai/plugin":"*"}}}}',
    },
  },
];

test.concurrent.for(CASES)(
  'with no sandbox, $cli.name works past a sub-agent, and its dialog and an interruption need the user',
  async (
    { cli, delegate, conclude, question, interrupt = ESCAPE, asksAgain, settings, files, home = {} },
    { withAgents, expect },
  ) => {
    let isInterrupted = false;
    const { project, turns, requests } = await withAgents({
      clis: [cli],
      config: { sandbox: 'off', roles: { lead: 'first', worker: cli.name, adviser: 'second' } },
      files: { 'asked.sh': ASKED, 'GEMINI.md': 'Prefer short names.', 'AGENTS.md': 'Prefer short names.', ...files },
      script: {
        implement: () => [...delegate, bash('sh asked.sh'), silence],
        typed: () =>
          isInterrupted ? [turns()[0].write('one.txt')] : [bash('git push'), conclude ?? { text: 'Looked' }],
      },
    });
    for (const [name, text] of Object.entries<string>(home)) {
      mkdirSync(dirname(join(project.home, name)), { recursive: true });
      writeFileSync(join(project.home, name), text);
    }
    const usersSettings = readFileSync(join(project.home, settings), 'utf8');
    const isApproved = () => existsSync(join(project.home, 'approved'));

    const asking = await project.approve([task('one')]);
    const { id } = asking.data;
    expect(asking.data.dossiers).toMatchObject([{ title: `${cli.name} (one) asks you: ${question}` }]);
    expect(turns()[0].told).toContain('Prefer short names.');
    expect(turns().filter(({ job }) => job === 'typed')).toHaveLength(1);
    expect(requests().findLast(({ job }) => job === 'typed').since).toContain('Pushing is never allowed');
    expect(project.git('-C', turns()[0].lane, 'status', '--porcelain', '--ignored')).toBe('');
    expect(isApproved()).toBe(false);

    const terminal = attach(project, id);
    await terminal.sees('asked.sh');
    await until(() => isApproved() || terminal.type('\r'));
    await until(() => requests().at(-1).since.includes('UNAUTHENTICATED'));

    isInterrupted = true;
    terminal.type(interrupt);
    if (asksAgain) {
      await terminal.sees('again to interrupt');
      terminal.type(ESCAPE);
    }
    await dossierOpens(project, id, `${cli.name} (one) was interrupted and is waiting for you`);

    terminal.type('Carry on');
    await terminal.sees('Carry on');
    await until(() => turns().at(-1).prompt.includes('Carry on') || terminal.type('\r'));
    await dossiersClose(project, id);
    expect(await project.cli('resume', id)).toMatchObject({ code: 0 });
    expect((await project.report(id)).tasks).toMatchObject([{ repairs: 0 }]);
    expect(readFileSync(join(project.home, settings), 'utf8')).toBe(usersSettings);
  },
);
