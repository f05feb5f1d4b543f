import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import which from 'which';
import { withoutAgents } from '../support/sealed.ts';
import { reportUsage } from '../support/usage.ts';
import { createProject, task, until } from './fixture.ts';

const NVM = '.nvm/versions/node/v24/bin';

// A Droid that works only with its login, its model and the prompt's file.
const DROID = `[ "$1" = --version ] && exec echo 0.9.1
[ "$1 $6 $8 $9 $FACTORY_API_KEY" = "exec --file --model gpt-5 dummy" ] &&
[ $ESPALIER_TASK = one ] && grep -q "Write one.txt" "$7" &&
cat ~/.factory/auth.v2.file >one.txt`;

test('an agent that only a noisy startup file knows of is found, chosen, run and accounted for', async () => {
  const project = await createProject({ config: { roles: { worker: 'first' } } });
  const put = (path: string, text: string) => {
    mkdirSync(dirname(join(project.home, path)), { recursive: true });
    writeFileSync(join(project.home, path), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  };
  put(`${NVM}/droid`, DROID);
  put(`${NVM}/claude`, '[ "$1" = --version ] && echo "1.0.3 (Claude Code)"');
  put(`${NVM}/kiro-cli`, 'echo "libc is too old"; exit 1');
  symlinkSync(which.sync('node'), join(project.home, NVM, 'node'));
  put('.factory/auth.v2.file', 'the login');
  put('.zshrc', `echo Welcome; read answer; export PATH="$HOME/${NVM}:$PATH" FACTORY_API_KEY=dummy`);
  put('zsh', 'exec bash --noprofile --norc "$1" "$2" "$3" "case \\$- in *i*) . ~/.zshrc;; esac; $4"');
  for (const name of ['systemd-inhibit', 'caffeinate'])
    put(`bin/${name}`, 'echo held >>~/awake; cat; echo let go >>~/awake');
  Object.assign(project.env, {
    PATH: `${project.home}/bin:${withoutAgents('/usr/bin:/bin', project.folder)}`,
    ESPALIER_LOGIN_SHELL: join(project.home, 'zsh'),
    ESPALIER_KEEP_AWAKE: '',
  });

  // Claude Code, the first choice for the open roles, turns out to be signed out, so others take them.
  const plan = project.plan([task('one'), task('two', { after: ['one'] })]);
  const flags = ['--worker', 'droid:gpt-5', '--budget', '5usd,20 jobs'];
  const atG1 = await project.cli('run', '--plan', plan, ...flags);
  const { id, branch, dossiers } = atG1.data;
  expect(dossiers[0].verified.join()).toMatch(/5 more jobs.*budget is \$5.00, 20 jobs.*The adviser, second, found/);
  expect(dossiers[0].risks.join()).toMatch(/Droid is untested.*cannot count the cost of droid, second/);
  await until(() => readFileSync(join(project.home, 'awake'), 'utf8') === 'held\nlet go\n');

  const { code, data } = await project.cli('doctor');
  expect(Object.fromEntries(data.checks.map(({ name, detail }) => [name, detail]))).toMatchObject({
    agents: 'lead first, worker first, adviser second, scout first',
    claude: expect.stringMatching(/^Claude Code 1.0.3, older than the tested/),
    'claude login': 'Not signed in, inside the sandbox. It has no role',
    droid: 'Droid 0.9.1, untested. Its login cannot be told',
    kiro: 'Kiro does not start inside the sandbox: libc is too old. It has no role',
  });
  expect(code).toBe(0);

  // Droid does the first task, and blocks on the second, which the user then gives to another agent.
  const blocked = await project.decide(atG1, 'approve');
  expect((await project.cli('assign', id, '--worker', 'codex')).error.message).toContain(
    'npm install -g @openai/codex',
  );
  await project.cli('assign', id, '--worker', 'first');
  expect((await project.decide(blocked, 'retry')).data.status).toBe('done');
  expect(project.git('show', `${branch}:one.txt`)).toContain('the login');
  const authors = project.git('log', '--format=%(trailers:key=Espalier-Agent,valueonly)', `main..${branch}`);
  expect(authors.split(/\n+/)).toEqual(['first', 'droid · gpt-5']);

  reportUsage(project, 'second');
  const { stdout } = await project.start('usage').ended;
  expect(stdout).toContain('7 jobs: at least 4.8K tokens, at least $1.00');
  expect(stdout).toMatch(/second +4 +4.8K tokens +\$1.00\n/);
  expect(stdout).toMatch(/droid +2 +unknown +unknown\n/);
  const report = await project.report(id);
  expect(report.usage).toMatchObject({ cost_usd: 1, cost_partial: true, budget: { usd: 5, jobs: 20 } });
  expect(report.markdown).toContain(String.raw`| review | 4 | 4.8K tokens | \$1.00 | unknown |`);
  const routing = report.decisions.filter(({ gate }) => gate === 'routing').map(({ subject }) => subject);
  expect(routing).toEqual(['worker: droid · gpt-5', 'worker: first', 'two: droid · gpt-5 to first']);
});
