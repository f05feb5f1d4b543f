import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { GitHubServer, installProgram } from '../../../e2e/support/forge/github.ts';
import { withGitHub } from '../../../e2e/support/forge/in-process.ts';
import { fetchBranch } from './fetch.ts';
import { pushBranch } from './push.ts';

async function withCommits() {
  const { checkout, server } = await withGitHub();
  const commitOn = (parent, message) => checkout.git('commit-tree', 'HEAD^{tree}', '-p', parent, '-m', message);
  const remote = { name: 'origin', token: { origin: server.origin, value: server.token } };
  return { checkout, server, remote, root: checkout.root, commitOn, commit: commitOn('HEAD', 'First') };
}

test("moves one branch, forward or with a lease, and never over someone else's commit", async () => {
  const { checkout, server, root, commit, commitOn } = await withCommits();
  checkout.git('remote', 'set-url', 'origin', server.repo.path);
  checkout.git('config', 'push.followTags', 'true');
  checkout.git('config', 'remote.origin.push', '+refs/heads/*:refs/heads/*');
  checkout.git('tag', '--annotate', '--message', 'Private', 'private', commit);
  const remote = { name: 'origin' };
  const push = (fields) => pushBranch(root, remote, { branch: 'work', ...fields });
  const rewritten = commitOn('HEAD', 'Rewritten');

  expect(await push({ commit })).toEqual({ outcome: 'pushed' });
  expect(await push({ commit })).toEqual({ outcome: 'unchanged' });
  expect(await push({ commit: rewritten })).toEqual({ outcome: 'moved', tip: commit });
  expect(await push({ commit: rewritten, lease: commit })).toEqual({ outcome: 'pushed' });
  const theirs = server.repo.commit('work', { 'theirs.txt': 'theirs' });
  expect(await push({ commit, lease: rewritten })).toEqual({ outcome: 'moved', tip: theirs });
  expect(await push({ commit: commitOn(rewritten, 'Next') })).toEqual({ outcome: 'moved', tip: theirs });

  await expect(push({ commit, branch: 'main' })).rejects.toThrow('is the default branch');
  server.repo.git('symbolic-ref', 'HEAD', 'refs/heads/work');
  await expect(push({ commit, lease: theirs })).rejects.toThrow('is the default branch');
  for (const bad of ['', `+${commit}`, '0'.repeat(40)])
    await expect(push({ commit: bad })).rejects.toThrow('whole SHAs');
  for (const branch of ['*', 'a:b', 'HEAD']) await expect(push({ commit, branch })).rejects.toThrow("branch's name");
  expect(server.repo.git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/main\nrefs/heads/work');

  expect(await fetchBranch(root, remote, 'work', 'refs/espalier/fetched')).toBe(theirs);
  expect(checkout.git('rev-parse', 'origin/work')).toBe(rewritten);
  await expect(fetchBranch(root, remote, 'gone', 'refs/espalier/fetched')).rejects.toMatchObject({
    fault: 'not_found',
  });

  mkdirSync(join(server.repo.path, 'hooks'));
  writeFileSync(join(server.repo.path, 'hooks/pre-receive'), '#!/bin/sh\necho Connect your card\nexit 1\n', {
    mode: 0o755,
  });
  await expect(push({ commit, branch: 'other' })).rejects.toMatchObject({
    fault: 'refused',
    message: expect.stringContaining('your card'),
  });
});

test('the lease holds against a push that arrives after the branch was looked at, and a lost reply is no failure', async () => {
  const { server, root, remote, commit, commitOn } = await withCommits();
  server.fail('lost-reply', { on: /^POST .*receive-pack/ });
  expect(await pushBranch(root, remote, { branch: 'work', commit })).toEqual({ outcome: 'pushed' });

  let theirs;
  server.beforeReply = (line) =>
    line.includes('receive-pack') && (theirs ??= server.repo.commit('work', { 'a.txt': 'a' }));
  const result = await pushBranch(root, remote, { branch: 'work', commit: commitOn('HEAD', 'Rebased'), lease: commit });
  expect([result, server.repo.tip('work')]).toEqual([{ outcome: 'moved', tip: theirs }, theirs]);
});

test('the token goes to its own origin only, and into no command line and no credential store', async () => {
  const { checkout, server, root, remote, commit } = await withCommits();
  const argumentLog = join(checkout.folder, 'arguments');
  installProgram(checkout, 'git', `echo "$@" >> ${argumentLog}; PATH=\${PATH#*:} exec git "$@"`);
  checkout.git('config', 'credential.helper', 'store');
  const push = { branch: 'work', commit };

  await expect(pushBranch(root, { name: 'origin' }, push)).rejects.toMatchObject({ fault: 'unauthorized' });
  expect(await pushBranch(root, remote, push)).toEqual({ outcome: 'pushed' });
  expect(readFileSync(argumentLog, 'utf8')).toContain('credential.helper=');
  expect(readFileSync(argumentLog, 'utf8')).not.toContain(server.token);
  expect(existsSync(join(checkout.home, '.git-credentials'))).toBe(false);

  const other = await new GitHubServer(join(checkout.folder, 'other')).listen();
  checkout.git('config', `url.${other.origin}.insteadOf`, server.origin);
  await expect(pushBranch(root, remote, push)).rejects.toMatchObject({ fault: 'unauthorized' });
  expect(other.requestsTo(/receive-pack/)).not.toEqual([]);
  expect(other.requests.filter(({ authorization }) => authorization)).toEqual([]);

  writeFileSync(join(checkout.home, '.git-credentials'), other.origin.replace('//', `//user:${other.token}@`));
  expect(await pushBranch(root, { name: 'origin' }, push)).toEqual({ outcome: 'pushed' });
  other.fail(503, { on: /./ });
  await expect(pushBranch(root, remote, push)).rejects.toMatchObject({ fault: 'server', retryable: true });
  other.fail('lost', { on: /./ });
  await expect(pushBranch(root, remote, push)).rejects.toMatchObject({ fault: 'network', retryable: true });
  other.close();
});

test('large files are uploaded first, and a branch is not pushed without them', async () => {
  const { checkout, server, root } = await withCommits();
  checkout.write('assets/.gitattributes', '*.bin filter=lfs');
  checkout.git('add', '--all');
  checkout.git('commit', '--message', 'Track large files');
  checkout.git('config', 'filter.lfs.clean', 'git-lfs clean -- %f');
  installProgram(checkout, 'git-lfs', 'echo "No room for $*" >&2; exit 2');
  const commit = checkout.git('rev-parse', 'HEAD');
  await expect(pushBranch(root, { name: 'origin' }, { branch: 'work', commit })).rejects.toThrow(
    `No room for push -- origin ${commit}`,
  );
  expect(server.repo.tip('work')).toBeNull();
});

test("ssh is the user's own command, and cannot ask a question", async () => {
  const { checkout, server, root, commit } = await withCommits();
  installProgram(checkout, 'own-ssh', 'test "$SSH_ASKPASS_REQUIRE $SSH_ASKPASS" = "force false" && exec sh -c "$2"');
  vi.stubEnv('GIT_SSH_COMMAND', 'own-ssh');
  vi.stubEnv('GIT_SSH_VARIANT', 'simple');
  const remote = { name: `git@127.0.0.1:${server.repo.path}` };
  expect(await pushBranch(root, remote, { branch: 'work', commit })).toEqual({ outcome: 'pushed' });
});
