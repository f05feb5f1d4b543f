import { expect, onTestFinished, test, vi } from 'vitest';
import { withGitHub } from '../../../../e2e/support/forge/in-process.ts';
import { listAnnotations, listCheckRuns, listStatuses, readJob, readLogTail, rerunFailedJobs } from './checks.ts';
import { connectGitHub, readViewer } from './connect.ts';
import { listOwnPulls, readPull } from './pulls.ts';
import {
  hasWriteAccess,
  listComments,
  listReviews,
  postComment,
  readThreads,
  replyToThread,
  resolveThread,
} from './reviews.ts';

async function withPull() {
  const { server, project } = await withGitHub();
  const sha = server.repo.commit('feature', { 'a.txt': 'mine\n' });
  return { server, sha, pull: server.openPull({ head: 'feature' }), github: await connectGitHub(project) };
}

test('reads a pull request through to its merge, and asks with ETags', async () => {
  const { server, github, pull, sha } = await withPull();
  const fork = server.addRepo('user/shop', server.repo);
  fork.commit('idea', { 'b.txt': 'b\n' });
  server.openPull({ head: 'idea', headRepo: fork });
  server.openPull({ head: 'feature', author: 'maintainer' });
  server.maxPageSize = 1;

  const own = await listOwnPulls(github);
  expect(own.map(({ head }) => `${head.repo.owner}:${head.branch}`)).toEqual(['user:idea', 'acme:feature']);
  expect(await listOwnPulls(github)).toEqual(own);
  expect(server.requests.map(({ status }) => status)).toEqual([200, 200, 200, 200, 304, 304, 304, 304]);

  expect(await readPull(github, 1)).toMatchObject({
    state: 'open',
    mergeState: 'clean',
    head: { sha },
    base: { defaultBranch: 'main' },
  });
  server.repo.commit('main', { 'c.txt': 'c\n' });
  expect(await readPull(github, 1)).toMatchObject({ mergeable: true, mergeState: 'behind' });
  server.repo.commit('main', { 'b.txt': 'theirs\n' });
  expect(await readPull(github, 2)).toMatchObject({ mergeable: false, mergeState: 'dirty' });
  pull.merge('maintainer', 'squash');
  expect(await readPull(github, 1)).toMatchObject({ state: 'merged', mergedBy: { login: 'maintainer' } });
});

test("reads checks, a job and its log's end, and reruns it", async () => {
  const { server, github, sha } = await withPull();
  const stamp = '2026-01-01T00:00:00.0000000Z ';
  const lines = [
    ...Array(50_000).fill('noise'),
    '\u001B[31mexpected 2\u001B[0m',
    '##[error]Exit code 1',
    ...Array(500).fill('clean-up'),
  ];
  const log = lines.map((line) => stamp + line).join('\r\n');
  server.ci = ({ attempt }) => [
    { name: 'test', conclusion: attempt < 2 ? 'failure' : null, step: 'Run tests', log },
    { name: 'billing', conclusion: 'failure', annotations: ['The job was not started'] },
    { name: 'sonar', conclusion: 'success', app: 'sonarcloud' },
  ];
  server.statusesOf = () => ['one', 'two', 'three'].map((context) => ({ context, state: 'pending' }));
  server.maxPageSize = 2;

  const [failed, unstarted, other] = await listCheckRuns(github, sha);
  expect(other).toMatchObject({ name: 'sonar', actions: null });
  expect(await listStatuses(github, sha)).toHaveLength(3);
  expect((await readJob(github, failed.actions.job)).steps.at(-1)).toEqual({
    name: 'Run tests',
    conclusion: 'failure',
  });
  expect(await readLogTail(github, failed.id, 37)).toBe('noise\nexpected 2\n##[error]Exit code 1');
  expect(await readLogTail(github, unstarted.id)).toBeNull();
  expect(await listAnnotations(github, unstarted.id)).toMatchObject([{ message: 'The job was not started' }]);

  await rerunFailedJobs(github, failed.actions.run);
  const [again] = await listCheckRuns(github, sha);
  expect(again.conclusion).toBeNull();
  expect((await readJob(github, again.id)).attempt).toBe(2);
});

test('reads reviews and who may write, replies, resolves and comments', async () => {
  const { server, github, pull } = await withPull();
  for (let index = 0; index < 50; index++) pull.thread('stranger', `Remark ${index}`);
  const { id } = pull.thread('linter[bot]', 'Rename this');
  pull.review('maintainer', 'CHANGES_REQUESTED', 'Not yet');

  await replyToThread(github, id, 'Done');
  await resolveThread(github, id);
  const { decision, threads } = await readThreads(github, pull.number);
  expect([decision, threads.length]).toEqual(['CHANGES_REQUESTED', 51]);
  expect(threads.at(-1)).toMatchObject({
    isResolved: true,
    comments: [{ author: { login: 'linter[bot]', isBot: true } }, { author: { login: 'user' }, body: 'Done' }],
  });
  expect(await listReviews(github, pull.number)).toContainEqual(expect.objectContaining({ body: 'Not yet' }));
  await expect(resolveThread(github, 'gone')).rejects.toMatchObject({ fault: 'not_found' });

  const url = await postComment(github, pull.number, 'Hello');
  expect(await listComments(github, pull.number)).toMatchObject([{ url, body: 'Hello' }]);

  expect([await hasWriteAccess(github, 'maintainer'), await hasWriteAccess(github, 'stranger')]).toEqual([true, false]);
  server.repo.permissions.user = 'read';
  expect(await hasWriteAccess(github, 'maintainer')).toBeNull();
});

test('each fault says whether to try again, and the next call works', async () => {
  const { server, github, pull } = await withPull();
  const faults = [
    [401, 'unauthorized', false, /does not accept the token in GITHUB_TOKEN/],
    [403, 'forbidden', false, /token's permissions/],
    [404, 'not_found', false, /or the token cannot see it/],
    [502, 'server', true, /HTTP 502/],
    ['lost', 'network', true, /could not be reached/],
    ['cut', 'network', true, /could not be reached/],
  ] as const;
  for (const [scripted, fault, retryable, message] of faults) {
    for (const call of [() => readPull(github, 1), () => readThreads(github, 1)]) {
      pull.title += '!';
      server.fail(scripted);
      await expect(call()).rejects.toMatchObject({ fault, retryable, message: expect.stringMatching(message) });
      await call();
    }
  }

  server.fail('lost-reply');
  await expect(postComment(github, 1, 'Once')).rejects.toMatchObject({ fault: 'network' });
  expect(pull.comments).toHaveLength(1);

  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  server.fail('rate-limit', { seconds: 600 });
  const limited = { fault: 'rate_limited', retryable: true, retryAt: Date.now() + 600_000 };
  await expect(readViewer(github)).rejects.toMatchObject(limited);
  const sent = server.requests.length;
  await expect(readPull(github, 1)).rejects.toMatchObject(limited);
  expect(server.requests).toHaveLength(sent);
  vi.setSystemTime(limited.retryAt);
  expect(await readViewer(github)).toBe('user');
});

test('the server reports a request or a reply that breaks the published schemas', async () => {
  const { server, github, sha } = await withPull();
  server.ci = () => [{ name: 'test', conclusion: 'sideways' }];
  await Promise.allSettled([
    github.client.request('GET /repos/acme/shop/pulls', { state: 'merged', colour: 'red' }),
    github.client.graphql('{ repository(owner: "acme", name: "shop") { pullRequest(number: 1) { colour } } }'),
    listCheckRuns(github, sha),
  ]);
  const violations = server.violations.splice(0).join('\n');
  expect(violations).toContain('state must be equal to one of the allowed values; colour is not a parameter');
  expect(violations).toContain('Cannot query field "colour"');
  expect(violations).toContain('reply/check_runs/0/conclusion');
});
