import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readTrust } from '../guard/trust.ts';
import { openStore } from '../store/open.ts';
import { describeGates } from './describe-gates.ts';
import { loadSettings } from './load.ts';
import { resolveProfile } from './profiles.ts';

const OWN = '.espalier/profiles';
const NODE = { 'package.json': '{"scripts":{"test":"t"}}', 'package-lock.json': '' };

/** Only the files under `bin/` are programs. */
async function load(files) {
  const root = mkdtempSync(join(tmpdir(), 'espalier-profiles-'));
  const store = openStore(':memory:');
  vi.stubEnv('PATH', join(root, 'bin'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    store.$client.close();
    rmSync(root, { recursive: true });
  });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: 0o755 });
  }
  const loaded = await loadSettings(store, root);
  const view = { ...loaded, ...readTrust(store, loaded.settings) };
  return { ...view, ...describeGates(root, view, null) };
}

test('a project’s files change profiles key by key, and every command in them has to be trusted', async () => {
  const { settings, commands, trusted } = await load({
    [`${OWN}/Design/default.YML`]: 'Contrast: 7\r\nviewports: 800 x 600',
    [`${OWN}/verify/money.yaml`]: 'checks: { ledger: ./balance }',
    [`${OWN}/language/python.yaml`]: 'command: ./mutate\nreport: out.json',
  });
  expect(resolveProfile('design', 'landing', settings.profiles)).toMatchObject({ contrast: 7, target_size: 44 });
  expect(resolveProfile('design', 'list-standard', settings.profiles).viewports).toEqual([{ width: 800, height: 600 }]);
  expect(settings.mutation).toMatchObject([{ language: 'python', isBlocking: false }]);
  expect([trusted, commands.map(({ command }) => command)]).toEqual([false, ['./mutate', './balance']]);
});

test.each([
  ['verify/a.yaml', 'floor: 80%', '`floor` must be a number from 0 to 100'],
  ['verify/a.yaml', 'flor: 80', 'unknown key "flor"'],
  ['design/a.yaml', 'viewports: [wide]', 'such as 375x667'],
  ['design/a.yaml', 'viewports: []', 'from 1 to 6 sizes'],
  ['language/a.yaml', 'report: ../out.json', 'inside the repository'],
  ['language/rust.yaml', 'command: mutate', 'needs all of'],
  ['a.yaml', 'floor: 80', 'belongs in one of the folders'],
])('refuses %s with %j', async (path, text, problem) => {
  await expect(load({ [`${OWN}/${path}`]: text })).rejects.toThrow(problem);
});

test('Stryker is used where it is a dependency, suggested where it is not, and can be switched off', async () => {
  const stryker = { 'package.json': '{"devDependencies":{"@stryker-mutator/core":"9"}}' };
  expect((await load(stryker)).settings.mutation).toMatchObject([{ language: 'javascript', isBlocking: true }]);
  expect(
    (await load({ ...stryker, [`${OWN}/language/javascript.yaml`]: 'mutation: skipped' })).settings.mutation,
  ).toEqual([]);

  const { found, suggestions } = await load(NODE);
  expect(found).toContainEqual({ label: 'Mutation gate', text: expect.stringContaining('no mutation tool') });
  expect(suggestions.join()).toMatch(/mise\.toml.*@stryker-mutator\/core/);
  expect((await load({ ...NODE, '.espalier/config.yaml': 'setup: make' })).suggestions).toEqual([]);
});

test.each([
  [
    { 'mise.toml': '', 'bin/mise': '' },
    'mise trust && mise install && mise exec -- npm ci',
    'mise exec -- npm run test',
  ],
  [{ 'devenv.nix': '', 'bin/devenv': '' }, 'devenv shell -- npm ci', 'devenv shell -- npm run test'],
  [{ 'mise.toml': '' }, 'npm ci', 'npm run test'],
])('with %j the proposal is %s', async (files, setup, run) => {
  expect((await load({ ...NODE, ...files })).settings).toMatchObject({ setup, checks: [{ run }] });
});

test.each([
  ['"${DB_PORT:-5432}:5432"', { up: 'docker compose up --detach --wait db', env: { DB_PORT: '${ESPALIER_PORT}' } }],
  ['{ published: "${ESPALIER_PORT}", target: 5432 }', { env: {} }],
  ['5432:5432', null],
])('a compose service on the port %s is proposed as %j', async (port, services) => {
  const compose = `services:\n  app: { build: ., ports: ["80:80"] }\n  db:\n    ports:\n      - ${port}`;
  const { settings, suggestions } = await load({ ...NODE, 'compose.yaml': compose, 'bin/docker': '' });
  expect(settings).toMatchObject({ services });
  expect(suggestions.join().includes('Lanes could not each start')).toBe(services === null);
});
