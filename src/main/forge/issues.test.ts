import { expect, onTestFinished, test, vi } from 'vitest';
import { withGitHub } from '../../../e2e/support/forge/in-process.ts';
import { LinearServer } from '../../../e2e/support/forge/linear.ts';
import { comment } from '../../../e2e/support/forge/records.ts';
import { listIssues, parseIssueName, readIssue } from './issues.ts';
import { askLinear, connectLinear } from './linear/connect.ts';
import { readSignIn } from './sign-in.ts';

const OWN = { owners: [] };
const titles = ({ issues }) => issues.map(({ title }) => title);

test.for([
  [' #12 ', { host: null, repo: null, number: 12 }],
  ['acme/shop.js#12', { host: null, repo: { owner: 'acme', repo: 'shop.js' }, number: 12 }],
  [
    'www.github.com/acme/shop/issues/12#issuecomment-3',
    { host: 'github.com', repo: { owner: 'acme', repo: 'shop' }, number: 12 },
  ],
  ['eng-12', { linear: 'ENG-12' }],
  ['https://linear.app/acme/issue/ENG-12/a-slug', { linear: 'ENG-12' }],
])('reads "%s"', ([typed, name]) => {
  expect(parseIssueName(typed)).toEqual(name);
});

test.for(['', '0', '-1', '1.5', 'the login bug', 'https://github.com/acme/shop', '9'.repeat(20)])(
  'refuses "%s"',
  (typed) => {
    expect(() => parseIssueName(typed)).toThrow('is not an issue');
  },
);

test("GitHub's issues are filtered and paged, and come only from where the project allows", async () => {
  const { server, project } = await withGitHub();
  const labels = ['bug', 'needs "care"'];
  server.addIssue({
    title: 'Wanted',
    body: 'Totals are off',
    labels,
    assignees: ['user'],
    milestone: 'Version 2',
    comments: [comment('maintainer', 'Agreed')],
  });
  server.addIssue({ title: 'One label', labels: ['bug'], assignees: ['maintainer'] });
  server.addIssue({ title: 'Closed', labels, state: 'closed' });
  server.addRepo('other/tools');
  server.addIssue({ title: 'Elsewhere', repo: 'other/tools' });
  server.repo.commit('feature', { 'a.txt': 'a' });
  server.openPull({ head: 'feature' });
  const list = (filter, settings = OWN) => listIssues(project, 'github', filter, settings);

  expect(titles(await list({}))).toEqual(['One label', 'Wanted']);
  for (const filter of [{ labels }, { assignee: 'me' }, { milestone: 'version 2' }, { search: 'off totals' }]) {
    expect(titles(await list(filter))).toEqual(['Wanted']);
  }
  expect(titles(await list({ assignee: '@maintainer', milestone: 'none' }))).toEqual(['One label']);
  expect(titles(await list({ search: 'repo:other/tools' }))).toEqual([]);
  await expect(list({ repo: 'other' })).rejects.toThrow('add other to `issues.owners`');
  expect(titles(await list({ repo: 'other' }, { owners: ['Other'] }))).toEqual(['Elsewhere']);

  expect(await readIssue(project, `${server.origin}/ACME/shop/issues/1`, OWN)).toMatchObject({
    id: 'acme/shop#1',
    comments: [{ body: 'Agreed' }],
  });
  await expect(readIssue(project, 'other/tools#4', OWN)).rejects.toThrow('only from acme/shop');
  await expect(readIssue(project, 'https://github.com/acme/shop/issues/1', OWN)).rejects.toThrow('is on github.com');
  await expect(readIssue(project, '5', OWN)).rejects.toThrow('is a pull request');
  await expect(readIssue(project, '99', OWN)).rejects.toThrow('has no acme/shop/issues/99');

  for (let index = 0; index < 1000; index++) server.addIssue({ title: `Issue ${index}` });
  const first = await list({});
  expect([first.issues.length, first.next, first.truncated]).toEqual([50, '2', true]);
  server.fail('empty-page', { on: /search/ });
  await expect(list({ after: '2' })).rejects.toThrow('sent an empty page. Try again');
  expect(titles(await list({ after: '2' }))[0]).toBe('Issue 949');
  expect((await list({ after: '20' })).next).toBeNull();
});

test("Linear's issues are filtered and paged, and each fault is explained", async () => {
  const { project } = await withGitHub();
  const linear = await new LinearServer().listen();
  onTestFinished(() => linear.close());
  const list = (filter, settings = OWN) => listIssues(project, 'linear', filter, settings);
  vi.stubEnv('LINEAR_API_URL', linear.env.LINEAR_API_URL);
  await expect(list({})).rejects.toMatchObject({ fault: 'off', message: expect.stringContaining('LINEAR_API_KEY') });
  vi.stubEnv('LINEAR_API_KEY', linear.token);
  expect(await readSignIn(project, 'linear')).toMatchObject({ account: 'user', source: 'LINEAR_API_KEY' });

  const labels = ['Bug', 'Billing'];
  linear.addIssue({
    title: 'Wanted',
    description: 'Totals',
    team: 'PAY',
    labels,
    assignee: 'user',
    milestone: 'Beta',
    comments: ['First', 'Second'],
  });
  linear.addIssue({ title: 'Done', team: 'PAY', labels, state: 'completed' });
  for (let index = 0; index < 60; index++) linear.addIssue({ title: `Issue ${index}`, labels: ['Bug'] });
  const filters = [
    { labels: ['bug', 'billing'] },
    { assignee: 'me' },
    { assignee: 'user@example.com' },
    { milestone: 'beta' },
    { team: 'pay' },
    { search: 'totals' },
  ];
  for (const filter of filters) expect(titles(await list(filter))).toEqual(['Wanted']);
  expect(titles(await list({}, { owners: [], team: 'PAY' }))).toEqual(['Wanted']);
  linear.fail('empty-page');
  const empty = await list({ assignee: 'none', milestone: 'none' });
  expect(empty.issues).toEqual([]);
  const last = await list({ assignee: 'none', milestone: 'none', after: empty.next });
  expect([last.issues.length, last.next]).toEqual([10, null]);

  expect(await readIssue(project, 'pay-1', OWN)).toMatchObject({
    id: 'PAY-1',
    isOpen: true,
    comments: [{ body: 'First' }, { body: 'Second' }],
  });
  await expect(readIssue(project, 'PAY-99', OWN)).rejects.toMatchObject({ fault: 'not_found' });
  const faults = [
    [401, 'unauthorized'],
    [403, 'forbidden'],
    ['rate-limit', 'rate_limited'],
    [503, 'server'],
    ['lost', 'network'],
    ['cut', 'network'],
  ] as const;
  for (const [scripted, fault] of faults) {
    linear.fail(scripted);
    await expect(list({})).rejects.toMatchObject({ fault });
  }

  const connection = await connectLinear(project.paths.home);
  await askLinear(
    connection,
    'query { issues(first: 1, filter: { title: { resembles: "a" } }) { nodes { title } } }',
  ).catch(() => {});
  expect(linear.violations.splice(0)).toEqual([
    expect.stringContaining('"resembles" is not defined by type "StringComparator"'),
  ]);
});
