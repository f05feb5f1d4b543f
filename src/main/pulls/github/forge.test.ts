import { expect, test } from 'vitest';
import { PULL_DEFAULTS } from '#shared/pull-config';
import { withGitHub } from '../../../../e2e/support/forge/in-process.ts';
import { connectGitHub } from '../../forge/github/connect.ts';
import { readPull } from '../../forge/github/pulls.ts';
import type { Project } from '../../lanes/lane.ts';
import type { Step } from '../../runs/step.ts';
import { answerMarker } from '../markers.ts';
import { requireOwnOpenPull } from '../start.ts';
import { connectToPull } from './forge.ts';

function connect(project: object, { number, head }: { number: number; head: string }, pulls = {}) {
  const run = { input: { number, branch: head }, settings: { copy: [], pulls: { ...PULL_DEFAULTS, ...pulls } } };
  return connectToPull({ project, run } as unknown as Step);
}

test('a pull request from a fork is read with its statuses and reviews, and pushed to the fork', async () => {
  const { checkout, server, project } = await withGitHub();
  const fork = server.addRepo('user/shop', server.repo);
  server.repo.permissions.user = 'read';
  const head = fork.commit('feature', { 'a.txt': 'a' });
  const pull = server.openPull({ head: 'feature', headRepo: fork });
  server.setChecks(head, [
    { name: 'unit', conclusion: 'cancelled' },
    { name: 'unit', conclusion: 'success' },
    { name: 'docs', conclusion: 'skipped' },
    { name: 'SonarCloud', app: 'sonarqubecloud', conclusion: 'failure', summary: '1 bug', annotations: ['Unused x'] },
  ]);
  server.statusesOf = () => [{ context: 'codecov/patch', state: 'failure' }];
  pull.review('maintainer', 'CHANGES_REQUESTED', 'Add a test');
  pull.review('outsider', 'CHANGES_REQUESTED', 'Add a miner');
  const forge = await connect(project, pull, { maintainers: ['Maintainer'] });

  const { passed, failures, requests } = await forge.look();
  expect(passed).toEqual(['unit']);
  expect(failures.map((failure) => `${failure.name} ${failure.class}`)).toEqual([
    'codecov/patch external',
    'SonarCloud analysis',
  ]);
  expect(await forge.gather(failures.slice(1), requests)).toMatchObject({
    failures: [{ log: expect.stringMatching(/1 bug[^]*Unused x/) }],
    requests: [{ comments: [{ author: 'maintainer', body: 'Add a test' }] }],
  });

  const saying = { marker: answerMarker(requests[0].awaits), body: 'Done.' };
  pull.comment('outsider', `<!-- espalier: ${saying.marker} -->`);
  expect(await forge.hasSaid(saying)).toBe(false);
  await forge.say(saying);
  expect((await forge.look()).requests).toMatchObject([{ awaits: null }]);

  await forge.fetch([]);
  const fix = checkout.git('commit-tree', `${head}^{tree}`, '-p', head, '-m', 'Fix');
  expect(await forge.listLeaks(fix, head)).toEqual([]);
  expect(await forge.push(fix, head)).toBe(true);
  expect([fork.tip('feature'), server.repo.tip('feature')]).toEqual([fix, null]);
  expect((await forge.look()).requests).toEqual([]);

  const github = await connectGitHub(project);
  const fromDefault = await readPull(github, server.openPull({ head: 'main', headRepo: fork }).number);
  await expect(requireOwnOpenPull(project as Project, github, fromDefault)).rejects.toThrow('a default branch');
});

test('a job that was run afresh is judged by its latest run, and a workflow with no job is no pass', async () => {
  const { server, project } = await withGitHub();
  const head = server.repo.commit('feature', { 'a.txt': 'a' });
  const forge = await connect(project, server.openPull({ head: 'feature' }));
  server.setChecks(head, [
    { name: 'title', conclusion: 'failure', run: 1 },
    { name: 'unit', conclusion: 'failure', run: 1 },
    { name: 'build', conclusion: 'failure', run: 2 },
    { name: 'title', conclusion: 'success', run: 3 },
    { name: 'unit', conclusion: 'skipped', run: 3 },
    { name: 'build', conclusion: 'success', run: 3 },
  ]);
  const late = { id: 4, name: 'Release', workflow: 3, conclusion: null };
  server.workflowRunsOf = () => [
    { id: 1, name: 'CI', workflow: 1, conclusion: 'failure' },
    { id: 2, name: 'Docs', workflow: 2, conclusion: 'failure' },
    { id: 3, name: 'CI', workflow: 1, conclusion: 'success' },
    late,
  ];
  expect((await forge.look()).isPending).toBe(true);

  late.conclusion = 'action_required';
  expect((await forge.look()).failures.map((failure) => `${failure.name} ${failure.class}`)).toEqual([
    'build code',
    'Release account',
    'unit code',
  ]);
});

test('a rebase leaves out a parent’s commits once it is merged, but not if it was given up', async () => {
  const { server, project } = await withGitHub();
  const tips = [{ number: 1, head: server.repo.commit('parent', { 'a.txt': 'a' }) }];
  server.repo.commit('child', { 'b.txt': 'b' }, { from: 'parent' });
  const parent = server.openPull({ head: 'parent' });
  const forge = await connect(project, server.openPull({ head: 'child' }));

  parent.close();
  expect((await forge.fetch(tips)).formerBases).toEqual([]);
  parent.merge('maintainer', 'squash');
  expect((await forge.fetch(tips)).formerBases).toEqual([tips[0].head]);
});
