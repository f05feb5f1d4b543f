import { globSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from './github/client.ts';
import { MUTATIONS } from './github/transport.ts';

function filesWith(pattern: RegExp) {
  const files = globSync('src/main/**/*.ts').filter((file) => !/\.test\.ts$|\/testing\/|\/guard\/policy\//.test(file));
  return files.filter((file) => pattern.test(readFileSync(file, 'utf8'))).toSorted();
}

test("of all that GitHub's schemas can write, only five operations leave the client", async () => {
  vi.stubGlobal('fetch', async () => Response.json({ data: {} }));
  onTestFinished(() => void vi.unstubAllGlobals());
  const server = {
    host: 'github.test',
    origin: 'https://github.test',
    api: 'https://github.test/api/v3',
    variables: [],
  };
  const client = createClient(server, { value: 'token', source: 'saved' }, () => {});
  const isSent = (call: Promise<unknown>) =>
    call.then(
      () => true,
      (error) => {
        expect(error.message).toContain('is never sent');
        return false;
      },
    );

  const { paths } = JSON.parse(readFileSync('node_modules/@octokit/openapi/generated/api.github.com.json', 'utf8'));
  const writes = Object.keys(paths).flatMap((path) =>
    ['post', 'put', 'patch', 'delete']
      .filter((method) => paths[path][method])
      .map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(writes).toContain('PUT /repos/{owner}/{repo}/pulls/{pull_number}/merge');
  const sent = [];
  for (const route of writes) if (await isSent(client.request(route.replaceAll(/\{[^}]+\}/g, '1')))) sent.push(route);
  expect(sent).toEqual([
    'POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun-failed-jobs',
    'POST /repos/{owner}/{repo}/issues/{issue_number}/comments',
    'POST /repos/{owner}/{repo}/pulls',
  ]);

  const schema = readFileSync('node_modules/@octokit/graphql-schema/schema.graphql', 'utf8');
  const mutations = /^type Mutation .*?^\}/ms.exec(schema)[0].match(/(?<=^ {2})\w+(?=\()/gm);
  expect(mutations).toEqual(expect.arrayContaining(['mergePullRequest', 'enablePullRequestAutoMerge']));
  for (const name of mutations)
    expect(await isSent(client.graphql(`mutation { ${name}(input: {}) { id } }`))).toBe(false);
  const allowed = mutations.filter((name) => Object.values(MUTATIONS).some((text) => text.includes(`${name}(`)));
  expect(allowed).toEqual(['addPullRequestReviewThreadReply', 'resolveReviewThread']);
});

test('nothing goes round that client, or round the one push, which forces only with a lease', () => {
  expect(filesWith(/from '@octokit\/(core|request|graphql)'|import\('@octokit/)).toEqual([
    'src/main/forge/github/client.ts',
  ]);
  expect(filesWith(/\bgitRemote\(/).map((file) => file.slice('src/main/git/'.length))).toEqual([
    'fetch.ts',
    'lfs.ts',
    'ls-remote.ts',
    'push.ts',
    'remote.ts',
  ]);
  expect(filesWith(/\[\s*'(push|send-pack|pull)',\s*['`.]/)).toEqual(['src/main/git/push.ts']);
  const flags = readFileSync('src/main/git/push.ts', 'utf8').match(/(?<=['`])(-|\+)[\w-]*[\w=]/g);
  expect(flags.toSorted()).toEqual([
    '--force-with-lease=',
    '--no-follow-tags',
    '--no-signed',
    '--progress',
    '--recurse-submodules=',
  ]);
});
