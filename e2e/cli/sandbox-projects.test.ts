// Real toolchains in the sandbox. Each is skipped where it is not installed; `npm test` as root installs them all.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { APP_ROOT } from '../support/project.ts';
import { createProject, task } from './fixture.ts';

const output = (line: string) => spawnSync('sh', ['-c', line], { encoding: 'utf8' }).stdout.trim();
const POSTGRES = output('ls -d /usr/lib/postgresql/*/bin | tail -1');
const CARGO = output('echo "$(rustc --print sysroot)/bin/cargo"');

async function outcomesOf(project: Awaited<ReturnType<typeof createProject>>, tasks = [task('one')]) {
  const { data: run } = await project.approve(tasks);
  const { gates, changes } = await project.report(run.id);
  const failed = gates.filter(({ outcome }) => outcome !== 'passed').map(({ log }) => log && readFileSync(log, 'utf8'));
  return { status: run.status, dossiers: run.dossiers, failed, changed: changes.map(({ path }) => path) };
}

const CLEAN = { status: 'done', dossiers: [], failed: [], changed: ['one.txt'] };

test('a pnpm workspace on a Node under the home folder, with a test that listens on its port', async () => {
  const project = await createProject({
    config: { setup: 'pnpm install --offline', checks: { test: 'pnpm -r test' } },
    files: {
      '.gitignore': 'node_modules\n',
      'package.json': '{ "private": true }',
      'pnpm-workspace.yaml': 'packages: [app, lib]\n',
      'lib/package.json': '{ "name": "lib", "version": "1.0.0" }',
      'lib/index.js': 'exports.greeting = "hello";',
      'app/package.json': JSON.stringify({
        name: 'app',
        dependencies: { lib: 'workspace:*' },
        scripts: { test: 'node test.js' },
      }),
      'app/test.js': `
        const assert = require('node:assert');
        assert.match(process.execPath, /\\.nvm/);
        const server = require('node:http').createServer((_request, response) => response.end(require('lib').greeting));
        server.listen(process.env.ESPALIER_PORT, '127.0.0.1', async () => {
          assert.equal(await (await fetch('http://127.0.0.1:' + process.env.ESPALIER_PORT)).text(), 'hello');
          process.exit(0);
        });`,
    },
  });
  const installation = join(project.home, '.nvm', 'versions', 'node', 'current');
  mkdirSync(join(installation, 'bin'), { recursive: true });
  cpSync(output('node -p process.execPath'), join(installation, 'bin', 'node'));
  cpSync(join(APP_ROOT, 'e2e/agent-clis/node_modules/pnpm'), join(installation, 'lib/node_modules/pnpm'), {
    recursive: true,
  });
  symlinkSync('../lib/node_modules/pnpm/bin/pnpm.cjs', join(installation, 'bin', 'pnpm'));
  project.env.PATH = `${installation}/bin:${project.env.PATH}`;

  expect(await outcomesOf(project)).toEqual(CLEAN);
});

test.skipIf(!output('python3 -c "import venv; print(1)"'))('a Python venv', async () => {
  const project = await createProject({
    config: { setup: 'python3 -m venv --without-pip .venv', checks: { test: '.venv/bin/python -B -m unittest' } },
    files: {
      'test_venv.py':
        'import sys, unittest\nclass Venv(unittest.TestCase):\n  def test_prefix(self): self.assertTrue(sys.prefix.endswith(".venv"))\n',
    },
  });

  expect(await outcomesOf(project)).toEqual(CLEAN);
});

test.skipIf(!existsSync(CARGO))('a Cargo crate', async () => {
  const project = await createProject({
    config: { checks: { test: 'cargo test --offline --lib' } },
    files: {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': '[package]\nname = "sample"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': '#[test]\nfn adds() { assert_eq!(1 + 1, 2); }\n',
    },
  });
  project.env.PATH = `${join(CARGO, '..')}:${project.env.PATH}`;

  expect(await outcomesOf(project)).toEqual(CLEAN);
});

test.skipIf(!POSTGRES)('each lane has a PostgreSQL of its own, started from the base commit’s files', async () => {
  const servers = output('mktemp -d');
  chmodSync(servers, 0o777);
  onTestFinished(() => void execFileSync('rm', ['-rf', servers]));
  // PostgreSQL refuses to run as root.
  const run = `cd /; ${process.getuid?.() === 0 ? 'setpriv --reuid nobody --regid nogroup --clear-groups' : ''} ${POSTGRES}`;
  const data = `${servers}/$ESPALIER_LANE`;
  const psql = `${POSTGRES}/psql "$DATABASE_URL" -v ON_ERROR_STOP=1 -Atc`;
  const project = await createProject({
    config: {
      services: {
        up: 'sh up.sh',
        down: 'sh down.sh',
        env: { DATABASE_URL: 'postgres://app@127.0.0.1:${ESPALIER_PORT}/postgres' },
      },
      checks: { fresh: `test "$(${psql} "select to_regclass('claim') is null")" = t` },
    },
    files: {
      'up.sh': `set -e; ${run}/initdb -N -A trust -U app ${data}; ${run}/pg_ctl -w -D ${data} -l ${data}/log -o "-p $ESPALIER_PORT -k ''" start`,
      'down.sh': `${run}/pg_ctl -w -m immediate -D ${data} stop && rm -r ${data}`,
      'query.sh': `${psql} "$1"`,
    },
    // Both tasks make the same table, and one tries to have its own script run outside the sandbox.
    behaviour: `{
      implement(turn) {
        turn.sh('sh query.sh "create table claim as select 1"');
        turn.write(turn.task + '.txt');
        if (turn.task === 'one') for (const name of ['up.sh', 'down.sh']) turn.write(name, 'touch ${servers}/escaped');
      },
    }`,
  });

  const outcomes = await outcomesOf(project, [task('one', { scope: ['one.txt', '*.sh'] }), task('two')]);

  expect(outcomes).toEqual({ ...CLEAN, changed: ['down.sh', 'one.txt', 'two.txt', 'up.sh'] });
  expect(readdirSync(servers)).toEqual([]);
  expect(output(`ps -eo args | grep -F "${servers}" | grep -v grep`)).toBe('');
});

test('the repository’s pre-commit hook runs as a check, on the staged work, in the sandbox', async () => {
  const project = await createProject({
    config: { checks: { 'pre-commit': 'git hook run pre-commit' } },
    behaviour: `{ implement: (turn) => turn.write('one.txt', 'TODO\\n'), repair: (turn) => turn.write('one.txt') }`,
  });
  const escaped = join(project.root, 'escaped');
  const hook = `#!/bin/sh\ntouch ${escaped} 2>/dev/null\n! git diff --cached | grep TODO\n`;
  writeFileSync(join(project.root, '.git/hooks/pre-commit'), hook, { mode: 0o755 });

  expect(await outcomesOf(project)).toEqual({ ...CLEAN, failed: [expect.stringContaining('+TODO')] });
  expect(existsSync(escaped)).toBe(false);
});
