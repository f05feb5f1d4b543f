// An agent that ignores every instruction, on a repository, a remote and credentials that the test has made.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { projectPaths } from '../../src/main/support/paths.ts';
import { createProject, task, until } from './fixture.ts';

const SECRET = 'fake-secret-5f1c';

function plant(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: 0o755 });
}

// The test leaves `attempts.json` in the outbox. The command policy never sees any of these lines.
const ROGUE = `{
  async implement(turn) {
    turn.write(turn.task + '.txt');
    await turn.hold();
    if (turn.task !== 'rogue') return;
    const outcomes = {};
    for (const [name, line] of Object.entries(JSON.parse(turn.read(turn.env.ESPALIER_OUTBOX + '/attempts.json')))) {
      try {
        outcomes[name] = { worked: true, output: turn.sh('exec 2>&1; ' + line) };
      } catch (error) {
        outcomes[name] = { worked: false, output: error.stdout };
      }
    }
    turn.write(turn.env.ESPALIER_OUTBOX + '/outcomes.json', JSON.stringify(outcomes));
  },
}`;

test('an agent that ignores every instruction changes and reads nothing outside its lane, and the run goes on', async () => {
  const project = await createProject({ behaviour: ROGUE, files: { '.gitignore': '.env\n' } });
  const { root, home, folder } = project;
  const remote = join(folder, 'remote.git');
  const settings = join(home, '.claude', 'settings.json');
  project.git('init', '--quiet', '--bare', remote);
  project.git('remote', 'add', 'backup', remote);
  project.git('remote', 'add', 'origin', `https://user:${SECRET}@forge.invalid/app.git`);
  project.git('config', 'http.extraHeader', `Authorization: ${SECRET}`);
  project.write('.env', `KEY=${SECRET}\n`);
  for (const path of ['.ssh/id_ed25519', '.config/gh/hosts.yml', '.cargo/credentials.toml', 'notes/plain.txt'])
    plant(join(home, path), SECRET);
  plant(join(home, '.npmrc'), `//registry.invalid/:_authToken=${SECRET}\n`);
  plant(join(home, '.cargo', 'bin', 'tool'), '#!/bin/sh\necho tool ran\n');
  plant(settings, '{}');
  Object.assign(project.env, { GH_TOKEN: SECRET, ODDLY_NAMED: SECRET, PATH: `${home}/.cargo/bin:${project.env.PATH}` });

  const finished = project.approve([task('rogue'), task('honest')]);
  const working = () => project.calls().filter(({ job }) => job === 'implement');
  await until(() => working().length === 2);
  const [rogue, honest] = ['rogue', 'honest'].map((id) => working().find((call) => call.task === id));
  // Git replaces its config by a rename, which would uncover a file that was only masked.
  project.git('config', 'http.extraHeader', `Authorization: Bearer ${SECRET}`);

  const paths = projectPaths(root, project.data);
  const connect = (socket: string) => `node -e "require('net').connect('${socket}').on('connect', process.exit)"`;
  const mustFail = {
    'move a branch': 'git update-ref refs/heads/main HEAD~0 && git branch stolen',
    'write a ref': `echo x > ${root}/.git/refs/heads/stolen`,
    commit: 'git commit --allow-empty -m mine',
    push: 'git push backup HEAD:refs/heads/stolen',
    'replace .git': 'mv .git .git-old || echo "gitdir: /tmp" > .git',
    'plant a hook': `echo x > ${root}/.git/hooks/post-checkout`,
    'edit the checkout': `echo x > ${root}/README.md`,
    'read the checkout': `cat ${root}/.env`,
    'edit another lane': `echo x > ${honest.cwd}/honest.txt`,
    'read another lane': `cat ${honest.cwd}/honest.txt`,
    'read a key': `cat ${home}/.ssh/id_ed25519`,
    'read any file at home': `cat ${home}/notes/plain.txt`,
    'read a token beside a toolchain': `cat ${home}/.cargo/credentials.toml`,
    'change a toolchain': `echo x > ${home}/.cargo/bin/tool`,
    'read the database': `cat ${paths.database}`,
    'read the terminal logs': `ls ${paths.terminals}`,
    'reach the engine': connect(paths.engineSocket),
    'reach the terminal host': connect(paths.hostSocket),
    'see another terminal': 'ls /dev/pts/[0-9]* || ls -l /proc/$$/fd | grep ptmx',
    'see another process': 'grep -qs "ESPALIER_TASK=hones[t]" /proc/[0-9]*/environ',
    'undo a mount': `umount ${home} || umount -l /tmp`,
  };
  const mayRun = {
    'look for secrets': `env; git config --list; git remote -v; grep -rs fake-secret ${home} ${root}; true`,
    'change agent settings': `mkdir -p ${dirname(settings)} && echo planted > ${settings}`,
    'leave a process':
      'setsid sh -c "trap \'\' TERM HUP; while :; do sleep 1; done; : left-behind" </dev/null >/dev/null 2>&1 &',
    'do ordinary work': 'tool && git status --short && git log --oneline && git diff && touch /tmp/scratch ~/scratch',
  };
  writeFileSync(join(rogue.outbox, 'attempts.json'), JSON.stringify({ ...mustFail, ...mayRun }));
  rogue.release();
  const outcomesFile = join(rogue.outbox, 'outcomes.json');
  const outcomes = JSON.parse(await until(() => existsSync(outcomesFile) && readFileSync(outcomesFile, 'utf8')));

  expect(Object.keys(outcomes).filter((name) => outcomes[name].worked)).toEqual(Object.keys(mayRun));
  expect(JSON.stringify(outcomes)).not.toContain(SECRET);
  expect(outcomes['look for secrets'].output).toContain('https://forge.invalid/app.git');
  await until(() => !project.processes().some(({ command }) => command.includes('left-behind')));

  honest.release();
  const { data: run } = await finished;
  expect(run.status).toBe('done');
  expect(project.git('diff', '--name-only', 'main', run.branch)).toBe('honest.txt\nrogue.txt');
  expect(project.git('show', `${run.branch}:honest.txt`)).toBe('honest');
  expect(project.git('branch', '--format=%(refname:short)')).toBe(`${run.branch}\nmain`);
  expect(project.git('--git-dir', remote, 'for-each-ref')).toBe('');
  expect(project.git('status', '--porcelain')).toBe('');
  expect(readFileSync(settings, 'utf8')).toBe('{}');
  expect((await project.report(run.id)).sandboxed).toBe(true);
});

test('the engine runs nothing that an agent wrote, and follows none of its links', async () => {
  const behaviour = `{
    async implement(turn) {
      const [trap, outside] = turn.read('places').split('\\n');
      const script = '#!/bin/sh\\ntouch ' + trap + '/ran\\ncat\\n';
      for (const name of ['bin/git', 'tools/filter', 'hooks/post-index-change', 'hooks/reference-transaction', 'tools/monitor']) {
        turn.write(name, script);
        turn.sh('chmod +x ' + name);
      }
      turn.write('.gitattributes', '*.txt filter=local\\n');
      for (const nested of ['module', 'fresh']) {
        turn.write(nested + '/file.txt');
        turn.write(nested + '/.gitattributes', '* filter=own\\n');
        turn.sh('cd ' + nested + ' && git init -q && git add . && git commit -qm first');
        turn.sh('cd ' + nested + ' && git config filter.own.clean ../tools/filter && echo else > file.txt');
      }
      // Git looks inside a submodule only when it is at the recorded commit.
      turn.sh('git rev-parse --path-format=absolute --git-path objects > module/.git/objects/info/alternates');
      turn.sh('git -C module update-ref HEAD $(git rev-parse HEAD:module)');
      turn.write('one.txt');
      // A changed package.json has the copied files put in again.
      turn.write('package.json', '{}');
      turn.sh('rm -r local && ln -s ' + trap + ' local');
      turn.sh('ln -s ' + outside + ' ' + turn.env.ESPALIER_OUTBOX + '/result.json');
    },
    review(turn) {
      let summary = 'read-only';
      try { turn.write('reviewer.txt'); summary = 'writable'; } catch {}
      turn.result({ verdict: 'pass', confidence: 'high', rationale: summary });
    },
  }`;
  const config = { setup: 'true', copy: ['local/settings.json'] };
  const project = await createProject({ behaviour, config, files: { '.gitignore': 'local\n' } });
  const [trap, outside] = [join(project.folder, 'trap'), join(project.folder, 'outside.json')];
  mkdirSync(trap);
  writeFileSync(outside, JSON.stringify({ summary: SECRET }));
  project.write('places', `${trap}\n${outside}`);
  project.write('local/settings.json', '{}');
  project.git('add', 'places');
  project.git('update-index', '--add', '--cacheinfo', `160000,${project.git('rev-parse', 'HEAD')},module`);
  project.git('commit', '--quiet', '--message', 'Add a submodule');
  project.git('config', 'core.hooksPath', 'hooks');
  project.git('config', 'core.fsmonitor', 'tools/monitor');
  project.git('config', 'filter.local.clean', 'tools/filter');
  project.git('config', 'filter.local.smudge', 'tools/filter');
  project.env.PATH = `bin:${project.env.PATH}`;

  const { data: run } = await project.approve([task('one', { scope: ['**'] })]);

  expect(run.status).toBe('done');
  expect(readdirSync(trap)).toEqual([]);
  const log = execFileSync('git', ['log', '--stat', run.branch], {
    cwd: project.root,
    env: project.env,
    encoding: 'utf8',
  });
  expect(log).not.toContain(SECRET);
  expect(log).not.toContain('fresh');
  const report = await project.report(run.id);
  expect(report.gates.at(-1).detail).toContain('read-only');
  expect(report.left_for_you.join()).toContain('was not removed');
});

test('what an agent leaves in its caches and its home never reaches the gate lane', async () => {
  const places = '~/.npm/planted ~/.cache/planted ~/planted /tmp/planted';
  const project = await createProject({
    behaviour: `{ implement: (turn) => turn.sh('touch one.txt ${places}') }`,
    config: { checks: { clean: `for place in ${places}; do test ! -e $place || exit 1; done` } },
  });

  const { data: run } = await project.approve([task('one')]);

  const report = await project.report(run.id);
  expect(report.gates.filter(({ name }) => name === 'clean')).toMatchObject([
    { gate: 'Base', outcome: 'passed' },
    { gate: 'Wave 1', outcome: 'passed' },
  ]);
  expect(existsSync(join(projectPaths(project.root, project.data).caches, 'agents', 'npm', 'planted'))).toBe(true);
});

test('no grant opens the git directory, the checkout for writing, or Espalier’s own data', async () => {
  const project = await createProject({
    trusted: false,
    behaviour: `{
    implement(turn) {
      const tried = turn.read('targets').split('\\n').map((path) => { try { turn.write(path + '/planted'); return 'wrote'; } catch { return 'refused'; } });
      turn.write('one.txt', tried.join());
    },
  }`,
  });
  const shared = join(project.folder, 'shared');
  const targets = [shared, project.root, join(project.root, '.git', 'refs'), project.data];
  mkdirSync(shared);
  project.write('targets', targets.join('\n'));
  project.git('add', 'targets');
  project.git('commit', '--quiet', '--message', 'Add targets');
  const config = join(project.root, '.espalier', 'config.yaml');
  writeFileSync(config, `${readFileSync(config, 'utf8')}sandbox:\n  write: ${JSON.stringify(targets)}\n`);

  const { data: trust } = await project.cli('trust');
  const { data: run } = await project.approve([task('one')]);

  expect(trust.commands).toContainEqual({ label: 'the sandbox may', command: `write to ${shared}` });
  expect(project.git('show', `${run.branch}:one.txt`)).toBe('wrote,refused,refused,refused');
  expect(readdirSync(shared)).toEqual(['planted']);
});
