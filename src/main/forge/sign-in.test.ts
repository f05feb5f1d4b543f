import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { installProgram } from '../../../e2e/support/forge/github.ts';
import { withGitHub } from '../../../e2e/support/forge/in-process.ts';
import { connectGitHub, findServers, remoteFor } from './github/connect.ts';
import { serverAt } from './github/server.ts';
import { parseRemoteUrl } from './remotes.ts';
import { readSignIn, signIn, signOut } from './sign-in.ts';
import { provideCipher } from './vault.ts';

const CLOUD = ['GH_TOKEN', 'GITHUB_TOKEN'];
const ENTERPRISE = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];

test.for([
  ['github.com', {}, 'https://api.github.com', CLOUD],
  ['ssh.github.com', {}, 'https://api.github.com', CLOUD],
  ['github.com:8443', {}, 'https://api.github.com', CLOUD],
  ['github.com', { GITHUB_API_URL: 'https://api.github.com' }, 'https://api.github.com', CLOUD],
  ['github.com', { GH_HOST: 'git.corp.test' }, 'https://api.github.com', CLOUD],
  ['github.com', { GITHUB_API_URL: 'https://git.corp.test/api/v3' }, 'https://api.github.com', ['GH_TOKEN']],
  ['github.com.other.test', {}, 'https://github.com.other.test/api/v3', []],
  ['other.test', { GH_HOST: 'git.corp.test' }, 'https://other.test/api/v3', []],
  ['git.corp.test:8443', { GH_HOST: 'Git.Corp.test' }, 'https://git.corp.test/api/v3', ENTERPRISE],
  [
    'git.corp.test',
    { GITHUB_API_URL: 'https://git.corp.test/api/v3/' },
    'https://git.corp.test/api/v3',
    [...ENTERPRISE, 'GITHUB_TOKEN'],
  ],
  ['other.ghe.com', {}, 'https://api.other.ghe.com', []],
  ['acme.ghe.com', { GH_HOST: 'acme.ghe.com' }, 'https://api.acme.ghe.com', CLOUD],
  ['github.com', { GH_HOST: 'acme.ghe.com' }, 'https://api.github.com', []],
])('%s with %j has the API %s, and the tokens %j', ([host, env, api, variables]) => {
  expect(serverAt(host, env)).toMatchObject({ api, variables });
});

test('a token is not sent in the clear to another machine', () => {
  expect(() => serverAt('git.corp.test', { GITHUB_API_URL: 'http://git.corp.test/api/v3' })).toThrow(
    'must be an https address',
  );
});

test.for([
  ['https://github.com/acme/shop', 'github.com'],
  ['https://user:secret@GitHub.com/acme/shop.git/', 'github.com'],
  ['https://github.com@other.test:8443/acme/shop.git', 'other.test:8443'],
  ['git@github.com:acme/shop.git', 'github.com'],
  ['ssh://git@ssh.github.com:443/acme/shop.git', 'ssh.github.com'],
  ['/srv/acme/shop.git', null],
  ['../acme/shop', null],
  ['file:///acme/shop', null],
  ['-oProxyCommand=x:acme/shop', null],
  ['https://gitlab.test/group/acme/shop.git', null],
])('the remote %s is on %s', ([url, host]) => {
  expect(parseRemoteUrl(url)).toEqual(host && expect.objectContaining({ host, owner: 'acme', repo: 'shop' }));
});

test('finds the repository behind insteadOf, an ssh alias and a fork, and gives a strange host no token', async () => {
  const { checkout, project, server } = await withGitHub();
  installProgram(checkout, 'ssh', 'echo hostname 127.0.0.1');
  // As the real one does, it answers for any host with the enterprise token.
  installProgram(checkout, 'gh', 'echo "$GH_ENTERPRISE_TOKEN"');
  vi.stubEnv('GH_ENTERPRISE_TOKEN', 'enterprise');

  checkout.git('config', `url.${server.origin}/.insteadOf`, 'short:');
  checkout.git('remote', 'set-url', 'origin', 'short:acme/shop');
  expect(await connectGitHub(project)).toMatchObject({ repo: { owner: 'acme' }, token: { value: 'enterprise' } });

  checkout.git('remote', 'set-url', 'origin', 'git@work:user/shop.git');
  checkout.git('remote', 'add', 'upstream', server.urlOf(server.repo));
  const github = await connectGitHub(project);
  const names = ['acme', 'user', 'other'].map((owner) => remoteFor(github, { owner, repo: 'shop' }).name);
  expect([github.repo.owner, ...names]).toEqual(['acme', 'upstream', 'origin', 'git@work:other/shop.git']);

  checkout.git('remote', 'set-url', 'upstream', server.urlOf(server.repo).replace('127.0.0.1', 'localhost'));
  await expect(connectGitHub(project)).rejects.toMatchObject({
    fault: 'off',
    message: expect.stringContaining('no GitHub token for localhost'),
  });
  checkout.git('remote', 'set-url', 'upstream', server.repo.path);
  await expect(findServers(project)).rejects.toThrow('not on GitHub');
  for (const name of ['origin', 'upstream']) checkout.git('remote', 'remove', name);
  expect(await readSignIn(project, 'github')).toMatchObject({
    host: null,
    problem: expect.stringContaining('has no remote'),
  });
  expect(server.requests).toEqual([]);
});

test("a token is tried before it is saved, only a window reads it, and gh's is asked for again once it is refused", async () => {
  const { checkout, project, server } = await withGitHub();
  vi.stubEnv('GITHUB_TOKEN', undefined);
  onTestFinished(() => provideCipher(null));
  const cipher = {
    problem: () => null,
    encrypt: (text) => Buffer.from(text).reverse(),
    decrypt: (bytes) => bytes.reverse().toString(),
  };
  const status = () => readSignIn(project, 'github');

  await expect(signIn(project, 'github', server.token)).rejects.toThrow('only a window can use the keychain');
  provideCipher(cipher);
  await expect(signIn(project, 'github', server.token, 'github.com')).rejects.toThrow('so it was not sent');
  expect(server.requests).toEqual([]);
  await expect(signIn(project, 'github', 'wrong')).rejects.toThrow('does not accept that token');
  await signIn(project, 'github', server.token);
  expect(await status()).toMatchObject({ account: 'user', source: 'saved', problem: null });
  const file = join(checkout.data, 'tokens.json');
  expect(Buffer.from(JSON.parse(readFileSync(file, 'utf8'))[server.origin.slice(7)], 'base64')).toEqual(
    cipher.encrypt(server.token),
  );
  expect(statSync(file).mode & 0o777).toBe(0o600);

  provideCipher(null);
  expect((await status()).problem).toMatch(/saved for .* cannot be read: only a window/);
  await signOut(project, 'github');
  expect((await status()).problem).toContain('There is no GitHub token');

  installProgram(checkout, 'gh', 'echo expired');
  expect((await status()).problem).toContain('gh auth login');
  installProgram(
    checkout,
    'gh',
    `test "$*" = "auth token --hostname ${server.origin.slice(7)}" && echo ${server.token}`,
  );
  expect(await status()).toMatchObject({ account: 'user', source: 'gh' });
});

test('https goes through HTTPS_PROXY, and plain HTTP to this machine does not', async () => {
  const { project, server } = await withGitHub();
  const tunnels = [];
  const proxy = createServer().on('connect', ({ url }, socket) => {
    tunnels.push(url);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  vi.stubEnv('HTTPS_PROXY', `127.0.0.1:${proxy.address().port}`);
  expect(await readSignIn(project, 'github')).toMatchObject({ account: 'user' });
  vi.stubEnv('GITHUB_API_URL', server.env.GITHUB_API_URL.replace('http', 'https'));
  expect((await readSignIn(project, 'github')).problem).toContain('could not be reached');
  expect(tunnels).toEqual([server.origin.slice(7)]);
});
