// Guesses a repository's setup and checks from its own files, for the user to confirm.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Config } from '#shared/config';
import { readOrEmpty } from '../support/read.ts';
import { findEnvironment, type Files } from './environment.ts';

interface Proposal {
  setup?: string;
  try?: string;
  checks: Record<string, string>;
}

type Named = [name: string, command: string];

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

export function filesOf(root: string): Files {
  return {
    has: (name) => existsSync(join(root, name)),
    read: (name) => readOrEmpty(join(root, name)).replace(/^\uFEFF/, ''),
  };
}

export function proposeConfig(root: string): Config {
  const files = filesOf(root);
  const found = Object.entries({ node, python, rust, go, java }).flatMap(([language, detect]) => {
    const proposal = detect(files);
    return proposal ? [{ language, ...proposal }] : [];
  });
  const ofLanguages = found.flatMap(({ language, checks }) =>
    Object.entries(checks).map(([name, run]): Named => [found.length > 1 ? `${language}-${name}` : name, run]),
  );
  const checks = ofLanguages.length > 0 ? ofLanguages : makeTargets(files);
  const { wrap, install, services } = findEnvironment(files);
  const app = found.find((proposal) => proposal.try)?.try;
  return {
    setup: [install ?? [], found.flatMap(({ setup }) => (setup ? wrap(setup) : []))].flat().join(' && '),
    try: app && wrap(app),
    checks: Object.fromEntries(checks.map(([name, run]) => [name, { run: wrap(run) }])),
    services,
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

function java({ has }: Files): Proposal | null {
  if (has('pom.xml')) return { checks: { test: `${has('mvnw') ? './mvnw' : 'mvn'} --batch-mode verify` } };
  const hasGradle = has('build.gradle') || has('build.gradle.kts');
  return hasGradle
    ? { checks: { test: `${has('gradlew') ? './gradlew' : 'gradle'} --no-daemon --continue check` } }
    : null;
}

function makeTargets({ read }: Files): Named[] {
  const makefile = read('Makefile');
  const targets = [...CHECK_NAMES, 'check'].filter((name) => new RegExp(`^${name}\\s*:(?!=)`, 'm').test(makefile));
  return targets.map((name) => [name, `make ${name}`]);
}
