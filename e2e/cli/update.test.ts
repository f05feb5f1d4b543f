import { join } from 'node:path';
import { expect, test } from 'vitest';
import { callsOf, createProject, task } from './fixture.ts';
import { inTerminal } from './in-terminal.ts';

const BEHAVIOUR = `{
  implement: (turn) => turn.task === 'one' ? turn.write('one.txt', 'ours\\n') : turn.write('one.txt', 'both\\nmore\\n'),
  repair(turn) {
    if (turn.read('one.txt').includes('<<<<')) turn.write('one.txt', 'both\\n');
    else turn.write('fitted.txt');
  },
}`;

test('a run shows how far its base has moved, is updated only through its gate, and is marked when squashed', async () => {
  const project = await createProject({
    behaviour: BEHAVIOUR,
    files: { '.espalier/workflow.md': '# Workflow\n' },
    config: {
      checks: { fit: 'test ! -f broken.txt && { test ! -f one.txt || ! grep -q both one.txt || test -f fitted.txt; }' },
    },
  });
  const [remote, theirs] = [join(project.folder, 'remote.git'), join(project.folder, 'theirs')];
  project.git('clone', '--quiet', '--bare', '.', remote);
  project.git('remote', 'add', 'origin', remote);
  project.git('push', '--quiet', '--set-upstream', 'origin', 'main');
  project.git('clone', '--quiet', remote, theirs);
  const publish = (path: string, text: string | null) => {
    if (text === null) project.git('-C', theirs, 'rm', path);
    else project.write(join('..', 'theirs', path), text);
    project.git('-C', theirs, 'add', '--all');
    project.git('-C', theirs, 'commit', '--message', `Change ${path}`);
    project.git('-C', theirs, 'push', '--quiet');
    return project.git('-C', theirs, 'rev-parse', 'HEAD');
  };
  const { id, branch, base } = (await project.approve([task('one')])).data;
  const before = project.git('rev-parse', branch);
  await project.cli('push', id);

  publish('broken.txt', 'x');
  const refused = await project.start('rebase', id).ended;
  expect(refused.stdout).toContain('done: Not updated');
  expect(refused.stdout).toContain('The checks fail on origin/main itself');
  expect(refused.stdout).toContain('origin/main has moved on by 1 commit');
  expect([refused.code, project.git('rev-parse', branch), callsOf(project, 'repair')]).toEqual([1, before, []]);

  publish('broken.txt', null);
  const onto = publish('one.txt', 'theirs\n');
  expect(await project.cli('rebase', id)).toMatchObject({ code: 0, data: { base: onto, base_behind: 0 } });
  const changed = project.git('diff', '--name-only', onto, branch).split('\n');
  expect(changed.filter((path) => !path.startsWith('.espalier/'))).toEqual(['fitted.txt', 'one.txt']);
  expect(changed.filter((path) => path.endsWith('/task.json'))).toHaveLength(1);
  expect((await project.cli('push', id)).data).toMatchObject({ changed: true });
  expect(project.git('-C', remote, 'rev-parse', branch)).toBe(project.git('rev-parse', branch));
  expect(callsOf(project, 'repair')).toHaveLength(2);
  expect(project.git('rev-parse', 'main', 'origin/main').split('\n')).toEqual([base, base]);
  expect(project.git('for-each-ref', '--contains', before)).toContain('refs/espalier/');

  expect(await project.cli('request-changes', id, '--note', 'More')).toMatchObject({ code: 0 });
  expect(project.git('show', `${branch}:one.txt`)).toBe('both\nmore');
  expect(project.git('merge-base', onto, branch)).toBe(onto);

  project.git('pull', '--quiet');
  project.git('merge', '--squash', branch);
  project.git('commit', '--message', 'Squashed');
  project.write('one.txt', 'changed again\n');
  project.git('commit', '--all', '--message', 'Later');
  project.git('branch', '-D', branch);
  expect((await project.cli('status')).data.runs).toMatchObject([{ id, merged: true }]);
  expect((await project.report(id)).left_for_you).toEqual(['No spec was proposed: first gave no result.']);
});

test('a direct run is updated with the commits that were made in it, once its branch is free to move', async () => {
  // It closes its output before it exits, which must not be taken for a hang-up.
  const both = 'cat mine.txt theirs.txt && exec sleep 0.1 >&- 2>&-';
  const project = await createProject({ config: { sandbox: false, checks: { both } } });
  const shell = inTerminal(project, 'direct', '--title', 'By hand');
  await shell.shows('ready>');
  shell.pty.write('touch mine.txt; git add mine.txt; git commit -m Mine; touch more.txt; exit\r');
  await shell.code;
  project.write('theirs.txt', '');
  project.git('add', 'theirs.txt');
  project.git('commit', '--message', 'Theirs');
  const [{ id, branch }] = (await project.cli('status')).data.runs;

  project.git('switch', '--quiet', branch);
  expect((await project.cli('rebase', id)).error.message).toContain('is checked out');
  project.git('switch', '--quiet', 'main');
  expect(await project.cli('rebase', id)).toMatchObject({ code: 0, data: { status: 'done', base_behind: 0 } });
  expect(project.git('log', '-3', '--format=%s', branch)).toBe('By hand\nMine\nTheirs');
});
