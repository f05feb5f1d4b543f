import { expect, onTestFinished, test } from 'vitest';
import { TestProject } from '../../../../e2e/support/project.ts';
import { withoutClosing } from './closing.ts';
import { listLeaks } from './leaks.ts';

test('a secret is found in any commit of a push, unless it is only a setting or was there before', async () => {
  const files = { '.gitignore': '.env\n', '.env.example': 'DEV_TOKEN=not-for-production\n' };
  const project = await TestProject.create({ config: null, trusted: false, files });
  onTestFinished(() => project.dispose());
  project.write(
    '.env',
    [
      'STRIPE_KEY=rk.9[f]3-a8c1d7',
      'DEV_TOKEN=not-for-production',
      'SHOP_NAME=The-Corner-Shop',
      'AUTH_URL=http://localhost:3000',
      'SIGNING_KEY="-----BEGIN KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n-----END KEY-----"',
    ].join('\n'),
  );
  const base = project.git('rev-parse', 'HEAD');
  const commit = (written: Record<string, string>) => {
    for (const [path, text] of Object.entries(written)) project.write(path, text);
    project.git('add', '--all');
    project.git('commit', '--message', 'Change');
    const token = { origin: '', value: 'the-forge-token' };
    return listLeaks(project.root, {
      commit: project.git('rev-parse', 'HEAD'),
      known: [base],
      copied: ['.env'],
      token,
    });
  };

  const harmless = 'not-for-production The-Corner-Shop http://localhost:3000 -----BEGIN KEY-----';
  expect(await commit({ 'harmless.ts': harmless })).toEqual([]);
  await commit({ 'a b/pay.ts': 'key = "rk.9[f]3-a8c1d7"', 'key.bin': '\0MIIEvQIBADANBgkqhkiG9w0BAQEFAASC' });
  expect(await commit({ 'a b/pay.ts': 'key = env', 'log.txt': 'the-forge-token' })).toEqual([
    'a b/pay.ts',
    'key.bin',
    'log.txt',
  ]);
  project.git('update-ref', 'refs/remotes/origin/pushed-by-hand', 'HEAD');
  expect(await commit({ 'more.txt': 'more' })).toEqual([]);
});

test('a commit’s message closes no issue, and is otherwise left alone', () => {
  const closing = 'Fixes #7, closed: acme/shop#8, resolves GH-9 and fix https://github.com/acme/shop/issues/10';
  expect(withoutClosing(closing)).toBe(
    'Fixes ticket #7, closed: ticket acme/shop#8, resolves ticket GH-9 and fix ticket https://github.com/acme/shop/issues/10',
  );
  const ordinary = 'fix: utf-8 in @types/node, prefix #1, see #2';
  expect(withoutClosing(ordinary)).toBe(ordinary);
});
