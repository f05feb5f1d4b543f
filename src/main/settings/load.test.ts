import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readTrust } from '../guard/trust.ts';
import { openStore } from '../store/open.ts';
import { loadSettings, saveConfig } from './load.ts';

const CONFIG = '.espalier/config.yaml';

function load(files: Record<string, string | Buffer>, saved?: object) {
  const root = mkdtempSync(join(tmpdir(), 'espalier-settings-'));
  const store = openStore(':memory:');
  onTestFinished(() => {
    store.$client.close();
    rmSync(root, { recursive: true });
  });
  mkdirSync(join(root, '.espalier'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  if (saved) saveConfig(store, saved);
  return loadSettings(store, root);
}

test('reads a file as people type it, over the saved answer', async () => {
  const text =
    '\uFEFFAutonomy: Manual\r\ncopy: .env\r\nchecks:\r\n  ok: true\r\n  web: { run: "! grep x", timeout: 2m }\r\n';
  expect(await load({ [CONFIG]: text }, { autonomy: 'autonomous', setup: 'make' })).toMatchObject({
    source: 'file',
    settings: {
      autonomy: 'manual',
      concurrency: 4,
      setup: 'make',
      copy: ['.env'],
      checks: [
        { name: 'ok', run: 'true' },
        { name: 'web', run: '! grep x', timeout: 120 },
      ],
    },
  });
});

test.each([
  ['check: {}', 'unknown key "check"'],
  ['autonomy: full', '`autonomy` must be one of'],
  ['concurrency: 0', '`concurrency`'],
  ['copy: [../.env]', 'inside the repository'],
  ['timeouts: { job: 30 }', 'with its unit'],
  ['checks: { a: { run: x, paths: ["!docs"] } }', 'exclusion'],
  ['checks:\n  clean: ! grep TODO src', 'line 2 starts with !'],
  ['setup: npm\u00A0ci', '`setup` holds a no-break space'],
  ['setup:\u00A0make\ncopy: a', 'no-break spaces'],
  ['copy: [*.env]', 'line 1 starts with *'],
  ['setup: a\nsetup: b', 'line 2'],
  ['setup: a\n---\nsetup: b', 'multiple documents'],
  [Buffer.from('\uFEFFsetup: a', 'utf16le'), 'UTF-8'],
])('refuses %j', async (text, problem) => {
  await expect(load({ [CONFIG]: text })).rejects.toThrow(problem);
});

test.each<[Record<string, string>, string | null, string[]]>([
  [{}, null, []],
  [{ 'package.json': '{' }, null, []],
  [{ 'package.json': '{"scripts":{"test":"echo no test specified"}}' }, null, []],
  [
    { 'package.json': '{"scripts":{"test":"t","build":"b"}}', 'package-lock.json': '' },
    'npm ci',
    ['npm run build', 'npm run test'],
  ],
  [{ 'pyproject.toml': 'pytest', 'uv.lock': '' }, 'uv sync --frozen', ['uv run python -m pytest']],
  [{ 'Cargo.toml': '' }, null, ['cargo build', 'cargo test --no-fail-fast']],
  [{ Makefile: 'lint := x\ntest: all\n' }, null, ['make test']],
])('proposes settings for %j', async (files, setup, commands) => {
  expect(await load(files)).toMatchObject({
    source: 'proposed',
    settings: { setup, checks: commands.map((run) => ({ run })) },
  });
});

test.each([
  [{ 'package.json': '{"scripts":{"start":"node .","dev":"vite --host"}}' }, 'npm run dev -- --port $PORT'],
  [{ 'package.json': '{"scripts":{"dev":"next dev"}}', 'pnpm-lock.yaml': '' }, 'pnpm run dev'],
  [{ 'requirements.txt': 'django', 'manage.py': '' }, '.venv/bin/python manage.py runserver $PORT'],
  [{ [CONFIG]: 'try: ./serve' }, './serve'],
  [{ 'go.mod': '' }, null],
])('for %j the app is started by %s, which has to be trusted', async (files, command) => {
  const { settings } = await load(files);
  const store = openStore(':memory:');
  expect(readTrust(store, settings).commands.find(({ label }) => label === 'try')?.command ?? null).toBe(command);
  store.$client.close();
});
