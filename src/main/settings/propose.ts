// Guesses a repository's setup and checks from its own files, for the user to confirm.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Config } from '#shared/config';

interface Proposal {
  setup?: string;
  try?: string;
  checks: Record<string, string>;
}

interface Files {
  has: (name: string) => boolean;
  read: (name: string) => string;
}

const CHECK_NAMES = ['build', 'typecheck', 'lint', 'test'];
const APP_SCRIPTS = ['dev', 'start', 'serve'];
const IGNORES_PORT_VARIABLE = /^(vite|astro|ng serve|webpack serve)(\s[^&|;]*)?$/;
const PACKAGE_MANAGERS = [
  { lockfile: 'pnpm-lock.yaml', program: 'pnpm', install: 'pnpm install --frozen-lockfile' },
  { lockfile: 'yarn.lock', program: 'yarn', install: 'yarn install --frozen-lockfile' },
  { lockfile: 'bun.lock', program: 'bun', install: 'bun install --frozen-lockfile' },
  { lockfile: 'bun.lockb', program: 'bun', install: 'bun install --frozen-lockfile' },
  { lockfile: 'package-lock.json', program: 'npm', install: 'npm ci' },
];

const names = z.record(z.string(), z.string()).catch({});
const packageSchema = z.object({ scripts: names, dependencies: names, devDependencies: names });

export function proposeConfig(root: string): Config {
  const files: Files = {
    has: (name) => existsSync(join(root, name)),
    read: (name) => (files.has(name) ? new TextDecoder().decode(readFileSync(join(root, name))) : ''),
  };
  const found = Object.entries({ node, python, rust, go }).flatMap(([language, detect]) => {
    const proposal = detect(files);
    return proposal ? [{ language, ...proposal }] : [];
  });
  const checks = found.flatMap(({ language, checks: commands }) =>
    Object.entries(commands).map(([name, run]) => [found.length > 1 ? `${language}-${name}` : name, { run }] as const),
  );
  return {
    setup: found.flatMap(({ setup }) => setup ?? []).join(' && '),
    try: found.find((proposal) => proposal.try)?.try,
    checks: Object.fromEntries(checks.length > 0 ? checks : makeTargets(files)),
  };
}

function node({ has, read }: Files): Proposal | null {
  const manifest = parsePackage(read('package.json'));
  if (!manifest) return null;
  const manager = PACKAGE_MANAGERS.find(({ lockfile }) => has(lockfile));
  const hasDependencies = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }).length > 0;
  // `npm init` writes a test script that only fails.
  const scripts = CHECK_NAMES.filter((name) => manifest.scripts[name]?.includes('no test specified') === false);
  return {
    setup: manager?.install ?? (hasDependencies ? 'npm install --no-package-lock' : undefined),
    try: nodeApp(manifest.scripts, manager?.program ?? 'npm'),
    checks: Object.fromEntries(scripts.map((name) => [name, `${manager?.program ?? 'npm'} run ${name}`])),
  };
}

function nodeApp(scripts: Record<string, string>, program: string): string | undefined {
  const name = APP_SCRIPTS.find((each) => scripts[each]);
  if (!name) return undefined;
  if (!IGNORES_PORT_VARIABLE.test(scripts[name] ?? '')) return `${program} run ${name}`;
  return `${program} run ${name}${program === 'npm' ? ' --' : ''} --port $PORT`;
}

function parsePackage(source: string): z.output<typeof packageSchema> | null {
  try {
    return packageSchema.parse(JSON.parse(source));
  } catch {
    return null;
  }
}

function python({ has, read }: Files): Proposal | null {
  const declared = read('pyproject.toml') + read('requirements.txt');
  if (!declared) return null;
  const test = declared.includes('pytest') || has('pytest.ini') ? 'python -m pytest' : 'python -m unittest';
  const app = (prefix: string): string | undefined =>
    has('manage.py') ? `${prefix}python manage.py runserver $PORT` : undefined;
  if (has('uv.lock')) return { setup: 'uv sync --frozen', try: app('uv run '), checks: { test: `uv run ${test}` } };
  if (has('poetry.lock'))
    return { setup: 'poetry install', try: app('poetry run '), checks: { test: `poetry run ${test}` } };
  const install = `${has('requirements.txt') ? '-r requirements.txt' : '-e .'}${test.endsWith('pytest') ? ' pytest' : ''}`;
  return {
    setup: `python3 -m venv .venv && .venv/bin/pip install ${install}`,
    try: app('.venv/bin/'),
    checks: { test: `.venv/bin/${test}` },
  };
}

/** Cargo stops at the first target that fails, so a tolerated failure would hide all later ones. */
function rust({ has }: Files): Proposal | null {
  const app = has('src/main.rs') ? 'cargo run' : undefined;
  return has('Cargo.toml') ? { try: app, checks: { build: 'cargo build', test: 'cargo test --no-fail-fast' } } : null;
}

function go({ has }: Files): Proposal | null {
  const app = has('main.go') ? 'go run .' : undefined;
  return has('go.mod') ? { try: app, checks: { build: 'go build ./...', test: 'go test ./...' } } : null;
}

function makeTargets({ read }: Files): (readonly [string, { run: string }])[] {
  const makefile = read('Makefile');
  const targets = [...CHECK_NAMES, 'check'].filter((name) => new RegExp(`^${name}\\s*:(?!=)`, 'm').test(makefile));
  return targets.map((name) => [name, { run: `make ${name}` }] as const);
}
