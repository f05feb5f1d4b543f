import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findCommonDir } from '../git/repository.ts';
import { getLane, type Project } from '../lanes/lane.ts';
import { loadSettings } from '../settings/load.ts';
import { openStore } from '../store/open.ts';
import { getRun } from '../store/runs.ts';
import type { StepOutcome } from '../store/schema.ts';
import { projectPaths } from '../support/paths.ts';
import { createRun } from './create.ts';
import { commitLane } from '../lanes/commit.ts';
import { performEffect } from './effects/index.ts';
import { replay } from './flow.ts';
import { rebase } from './rebase.ts';
import type { Step } from './step.ts';

function repository() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'espalier-rebase-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const root = join(folder, 'repo');
  mkdirSync(root);
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Author', '-c', 'user.email=author@example.com', ...args], {
      cwd: root,
      env: { PATH: process.env.PATH, HOME: folder },
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  const commit = (message: string, files: Record<string, string>) => {
    for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text);
    git('add', '--all');
    git('commit', '--quiet', '--cleanup=verbatim', '--message', message);
    return git('rev-parse', 'HEAD');
  };
  git('init', '--quiet', '--initial-branch=main');
  const first = commit('First', { 'a b.txt': 'first\n' });

  /** Real git and a scripted worker. Each rebase step is carried out twice, as after a crash. */
  async function run(
    range: { tip: string; onto: string; formerBases?: string[] },
    work: (lane: string) => object | void = () => {},
  ) {
    const paths = projectPaths(root, join(folder, 'data'));
    const store = openStore(':memory:');
    const identity = async () => ({ 'user.name': 'Engine', 'user.email': 'engine@example.com' });
    const project = { paths, store, identity, commonDir: () => findCommonDir(root) } as unknown as Project;
    const { settings } = await loadSettings(store, root);
    const id = await createRun(project, { kind: 'direct', title: 'Rebase', input: {}, settings });
    const step = { project, run: getRun(store, id) } as Step;
    const lane = { name: 'rebase', title: 'Rebase' };
    const request = { ...range, run: id, lane, worker: { agent: 'mine' }, onActivity: () => {} };
    const journal = new Map<string, { outcome: StepOutcome }>();
    const prompts: string[] = [];
    for (;;) {
      const { actions, value } = replay(journal, (flow) =>
        rebase(flow, { ...request, gate: { name: '', checks: [] } }),
      );
      if (value) return { ...value, prompts };
      const [action] = actions;
      let result;
      if (action.type === 'job') {
        prompts.push(action.request.prompt());
        const said = work(getLane(project, id, lane.name).path);
        result = { terminal: 't', output: said ? JSON.stringify(said) : null, asked: [] };
      } else if (action.type === 'commit') {
        result = await commitLane(project, getLane(project, id, lane.name), action.request);
      } else {
        if (action.type === 'rebase') await performEffect(step, action);
        result = await performEffect(step, action);
      }
      journal.set(action.key, { outcome: { ok: true, result } });
    }
  }
  return { git, commit, first, run };
}

test('a rebase keeps authors and messages, drops what the base has, and gives each conflict to the worker', async () => {
  const { git, commit, first, run } = repository();
  const onto = commit('Theirs', { 'a b.txt': 'theirs\n', 'same.txt': 'same\n' });
  git('checkout', '--quiet', '--detach', first);
  const parent = commit('A parent that was rewritten', { 'parent.txt': 'old\n' });
  commit('Already on the base', { 'same.txt': 'same\n' });
  commit('Ours\n\n# Not a comment\n', { 'a b.txt': 'ours\n' });
  const tip = commit('Later', { 'later.txt': 'later\n' });

  const seen: string[] = [];
  const result = await run({ tip, onto, formerBases: [parent, 'f'.repeat(40)] }, (lane) => {
    seen.push(readFileSync(join(lane, 'a b.txt'), 'utf8'));
    writeFileSync(join(lane, 'a b.txt'), seen.length === 1 ? `${seen[0]}half done\n` : 'theirs and ours\n');
  });

  if (!result.ok) throw new Error(result.why);
  expect(seen[0]).toMatch(/^<{7} .*\ntheirs\n={7}\nours\n>{7} /);
  expect(result.prompts).toHaveLength(2);
  expect(result.resolved).toEqual(['a b.txt']);
  expect(git('log', '--format=%s|%an|%cn', `${onto}..${result.commit}`)).toBe(
    'Later|Author|Engine\nOurs|Author|Engine',
  );
  const message = git('log', '-1', '--format=%B', `${result.commit}^`);
  expect(message).toContain('# Not a comment');
  expect(message).toContain('Espalier-Resolved-By: mine');
  expect(git('show', `${result.commit}:a b.txt`)).toBe('theirs and ours');
  expect(git('ls-tree', '--name-only', result.commit).split('\n')).toEqual(['a b.txt', 'later.txt', 'same.txt']);
});

test('a conflict with no markers is resolved only by a change to its file, or by the worker’s word', async () => {
  const { git, commit, run } = repository();
  const start = commit('Start', { 'logo.png': '\0first', 'gone.txt': 'first\n', 'dropped.txt': 'first\n' });
  git('rm', 'gone.txt');
  const onto = commit('Theirs', { 'logo.png': '\0theirs', 'dropped.txt': 'theirs\n', 'a b.txt': 'theirs\n' });
  git('checkout', '--quiet', '--detach', start);
  git('rm', 'dropped.txt');
  const tip = commit('Ours', { 'logo.png': '\0ours', 'gone.txt': 'ours\n', 'a b.txt': 'ours\n' });

  const turns = [
    (lane: string) => (writeFileSync(join(lane, 'a b.txt'), 'both\n'), { summary: 'All done.' }),
    (lane: string) => (rmSync(join(lane, 'dropped.txt')), { kept: ['gone.txt'] }),
    (lane: string) => writeFileSync(join(lane, 'logo.png'), '\0ours'),
  ];
  const result = await run({ tip, onto }, (lane) => turns.shift()(lane));

  if (!result.ok) throw new Error(result.why);
  expect(result.prompts[1]).toContain('text\ndropped.txt\ngone.txt\nlogo.png\n');
  expect(git('diff', '--name-status', tip, result.commit)).toBe('M\ta b.txt');
});

test('a rebase gives up on a conflict that stays, and on a merge with changes of its own', async () => {
  const { git, commit, first, run } = repository();
  const earlier = commit('Earlier', { 'earlier.txt': '' });
  const onto = commit('Theirs', { 'a b.txt': 'theirs\n' });
  git('checkout', '--quiet', '--detach', first);
  const tip = commit('Ours', { 'a b.txt': 'ours\n' });
  git('merge', '--quiet', '--no-commit', '-s', 'ours', earlier);
  const merge = commit('Merge', { 'extra.txt': 'only in the merge\n' });

  expect(await run({ tip, onto })).toMatchObject({ why: 'mine did not resolve the conflict in a b.txt in 3 turns' });
  expect(await run({ tip: merge, onto })).toMatchObject({ why: expect.stringContaining('has changes of its own') });
});
