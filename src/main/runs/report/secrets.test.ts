import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findSecrets, masker, maskJson } from './secrets.ts';

const body = 'a1B2'.repeat(9);

test.each([
  `ghp_${body}`,
  `sk-ant-api03-${body}`,
  `xoxb-${body}`,
  `AKIA${'A1'.repeat(8)}`,
  `eyJ${body}.${body}.${body}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${body}\n-----END RSA PRIVATE KEY-----`,
])('the shape of %s is masked', (token) => {
  expect(masker([])(`Got "${token}" back`)).toBe('Got "[secret]" back');
});

test('a password in an address is masked, and ordinary text is not', () => {
  const ordinary = 'npm_config_strict_peer_dependencies task-list-with-a-long-name-2 http://localhost:3000/@scope';
  expect(masker([])(`postgres://app:hunter2@db/app ${ordinary}`)).toBe(`postgres://app:[secret]@db/app ${ordinary}`);
});

test('secrets come from the variables and from copied .env files', async () => {
  const root = mkdtempSync(join(tmpdir(), 'espalier-test-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, '.env'), 'NODE_ENV=development\nDB_PASSWORD=letmein\nSIGNING="9f8e7d 6c5b"\nPORT=3000\n');
  const variables = { API_TOKEN: 'from-the-shell', GIT_AUTHOR_NAME: 'Test User', HOME: '/home/test', AUTH: 'on' };
  const secrets = await findSecrets(root, ['.env', 'missing'], variables);
  expect(secrets.toSorted()).toEqual(['9f8e7d 6c5b', 'from-the-shell', 'letmein']);
});

test('a secret that was cut short is masked, and the engine’s own words stay', () => {
  const mask = masker(['running', 'correct-horse-battery']);
  const masked = maskJson({ status: 'running', goal: 'Keep running', why: ['It printed correct-horse-ba…'] }, mask);
  expect(masked).toEqual({ status: 'running', goal: 'Keep [secret]', why: ['It printed [secret]'] });
});
