import { expect, test } from 'vitest';
import { floorKind, floorKindOfScope, onlyAddsComments } from './floor-paths.ts';

test.each([
  ['.github/workflows/ci.yml', 'CI'],
  ['.github/workflows/e2e.test.yml', 'CI'],
  ['.gitlab-ci.yml', 'CI'],
  ['k8s/app.yaml', 'deployment'],
  ['cloud/main.tf', 'deployment'],
  ['config/environments/production.rb', 'deployment'],
  ['migrations/001_roles.sql', 'migration'],
  ['db/migrations/**', 'migration'],
  ['packages/api/prisma/migrations/20260101_roles/migration.sql', 'migration'],
  ['apps/billing/migrations/0002_total.py', 'migration'],
  ['db/migrate/20260101_add_role.rb', 'migration'],
  ['src/main/resources/db/migration/V1__roles.sql', 'migration'],
  ['drizzle/0001.sql', 'migration'],
  ['apps/api/migrations/add.sql', 'migration'],
  ['.github/actions/ship/action.yml', 'CI'],
  ['docker-compose.prod.yml', 'deployment'],
  ['deploy/stack.template.yaml', 'deployment'],
  ['.env', 'environment'],
  ['web/.env.production', 'environment'],
  ['config/credentials.yml.enc', 'credentials'],
  ['certs/server.key', 'credentials'],
  ['ops/prometheus.yml', 'monitoring'],
])('%s is a floor path', (path, kind) => expect(floorKind(path)).toBe(kind));

test.each([
  '**',
  'src/**',
  'src/auth/token.ts',
  'src/keyboard/key.ts',
  'src/secrets.ts',
  'src/infra/logging.ts',
  'src/components/Alert.tsx',
  'src/editor/migrations/upgrade-document.ts',
  'config/products.json',
  'design/tokens.json',
  '.env.example',
  '.env.test',
  '.envrc',
  'deploy/README.md',
  'test/fixtures/server.key',
  'tests/migrations/test_roles.py',
  '.github/ISSUE_TEMPLATE/bug.yml',
])('%s is ordinary work', (path) => expect(floorKind(path)).toBeNull());

test('a patch that only adds comments is told from one that does more', () => {
  const patch = (lines: string) => `diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1 +1,2 @@\n on: push\n${lines}\n`;
  expect(onlyAddsComments('ci.yml', patch('+# Runs on every push\n+'))).toBe(true);
  expect(onlyAddsComments('ci.yml', patch('+# Deploys\n+deploy: true'))).toBe(false);
  expect(onlyAddsComments('ci.yml', patch('-test: true\n+# test: true'))).toBe(false);
  expect(onlyAddsComments('go.sh', patch('+//bin/echo ran'))).toBe(false);
  expect(onlyAddsComments('001.sql', patch('+-- Adds roles'))).toBe(true);
  expect(onlyAddsComments('key.p12', 'Binary files a/f and b/f differ\n')).toBe(false);
});

test('a scope is listed at G1 only when it is aimed at the floor', () => {
  const kinds = ['prisma/**', 'apps/api/db/', '.github/**', 'src/**', 'src/db/**', '**'].map(floorKindOfScope);
  expect(kinds).toEqual(['migration', 'migration', 'CI', null, null, null]);
});
