import { expect, test } from 'vitest';
import { parsePullNumber } from './address.ts';
import { classify } from './classify.ts';
import { inert } from './replies.ts';

test.each([
  ['code', { name: 'test billing', text: 'The spending limit test failed' }],
  ['code', { name: 'lint (copilot-plugin)' }],
  ['analysis', { name: 'SonarCloud Code Analysis', source: 'sonarqubecloud', workflowRun: null }],
  ['external', { name: 'Codacy', conclusion: 'timed_out' }],
  ['external', { name: 'codecov/patch', source: '', workflowRun: null }],
  ['external', { name: 'Dependabot' }],
  ['external', { name: 'ci/circleci', conclusion: 'cancelled', workflowRun: null }],
  ['infrastructure', { conclusion: 'timed_out' }],
  ['infrastructure', { text: 'The runner has received a shutdown signal.' }],
  ['account', { text: 'The job was not started because recent account payments have failed' }],
  ['account', { conclusion: 'action_required' }],
])('a failure is of class %s: %j', (expected, check) => {
  const usual = { name: 'test', source: 'github-actions', conclusion: 'failure', text: '', workflowRun: 1 };
  expect(classify({ ...usual, ...check })).toBe(expected);
});

test('what an agent wrote cannot mention anyone, command a bot or forge a marker', () => {
  const posted = inert('Done.\n/merge\n@bors r+ ![x](https://a.test/x) <!-- espalier: cap -->');
  expect(posted).not.toMatch(/\n|\/merge|@bors|!\[|<!--/);
  expect(posted.replaceAll('\u200b', '')).toContain('/merge @bors r+');
});

test('a pull request is named by its number or its URL, in the project’s own repository', () => {
  const parse = (text: string) => parsePullNumber(text, 'github.com', { owner: 'acme', repo: 'shop' });
  const typed = [
    ' 12 ',
    '#12',
    'Acme/Shop#12',
    'github.com/acme/shop/pull/12',
    'https://www.github.com/acme/shop/pull/12/files?w=1#r3',
  ];
  expect(typed.map(parse)).toEqual(typed.map(() => 12));
  for (const text of ['', '0', '1.5', 'feature', 'https://github.com/acme/shop/issues/12']) {
    expect(() => parse(text)).toThrow('is not a pull request');
  }
  for (const text of ['acme/other#12', 'https://example.com/acme/shop/pull/12']) {
    expect(() => parse(text)).toThrow('this project is github.com/acme/shop');
  }
});
