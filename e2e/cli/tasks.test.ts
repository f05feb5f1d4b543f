import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { awaitCalls, callsOf, createProject, task } from './fixture.ts';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const crlf = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
const subjects = (project, { base, branch }) =>
  project.git('log', '--reverse', '--format=%s', `${base}..${branch}`).split('\n');
const filesOn = (project, branch, folder) => project.git('ls-tree', '-r', '--name-only', branch, folder).split('\n');
/** With its BOM and last line end, which `project.git` would trim. */
const blob = ({ root, env }, branch, path) =>
  execFileSync('git', ['cat-file', 'blob', `${branch}:${path}`], { cwd: root, env, encoding: 'utf8' });
const read = (project, path) => readFileSync(join(project.root, path), 'utf8');

const OWN = '.trellis/tasks/05-01-export';
const OLD_TASK = {
  id: 'old',
  title: 'Made by 0.5',
  status: 'review',
  current_phase: 2,
  next_action: [],
  parent: '05-01-export',
};
const OWN_TASK = {
  id: 'export',
  title: 'Export invoices',
  status: 'planning',
  completedAt: null,
  branch: null,
  base_branch: 'release',
  commit: null,
  children: ['04-01-old', '03-01-first'],
  mine: { kept: [1, 2] },
  meta: { linear: 'ENG-1' },
};

test('a task that Trellis made is started, outlives a kill in Finish, and is archived once on the branch', async () => {
  const project = await createProject({
    files: {
      '.trellis/workflow.md':
        '# Workflow\n\n[workflow-state:in_progress]\nKeep going.\n[/workflow-state:in_progress]\n',
      '.trellis/config.yaml': crlf('max_journal_lines: 20\nhooks:\n  after_archive:\n    - touch hooked\n'),
      '.trellis/.gitignore': '.developer\n',
      '.trellis/spec/backend/index.md': crlf('# Backend\n\n## Quality Check\n\n- Tested.\n'),
      '.trellis/workspace/ann/journal-1.md': '# Journal\n\n## Session 7: Money is in cents\n',
      '.trellis/tasks/04-01-old/task.json': json(OLD_TASK),
      '.trellis/tasks/04-01-old/check.jsonl': '{"_example": "fill me in"}\n\n{"file": README.md}\n',
      '.trellis/tasks/04-02-broken/task.json': '{\n  "id": "broken",\n  "status": planning\n}\n',
      '.trellis/tasks/archive/2026-03/03-01-first/task.json': json({ title: 'First', status: 'completed' }),
    },
    behaviour: `{
      plan: (turn) => turn.result({
        title: 'Invoice export',
        tasks: [${JSON.stringify(task('csv'))}],
        notes: { implement: [{ file: 'README.md', reason: 'Again' }, { file: '.trellis/spec/backend/index.md', reason: 'Rules' }], research: 'Totals are cents.' },
      }),
      implement: (turn) => turn.task === 'csv' || turn.write('csv.txt', 'shorter'),
      repair(turn) {
        if (!turn.prompt.includes('find the root cause')) return;
        turn.write('csv.txt');
        turn.result({ root_cause: { cause: 'Nobody wrote the file', category: 'test gap' } });
      },
      async 'update-specs'(turn) {
        if (turn.read('csv.txt') === 'shorter') return;
        await turn.hold();
        const paths = ['.trellis/spec/backend/index.md', '.trellis/spec/../workflow.md', 'README.md', '.trellis/spec/run.sh'];
        turn.result({ summary: 'Write files ghp_0123456789abcdefghij0123', files: paths.map((path) => ({ path, append: '- Write the file.' })) });
      },
    }`,
  });
  project.write('.trellis/.developer', crlf('name=ann\n'));
  project.write(`${OWN}/task.json`, crlf(json(OWN_TASK)));
  project.write(`${OWN}/prd.md`, '# Export\n\nEvery line is rounded.\n');
  project.write(`${OWN}/design.md`, '# Design\n');
  project.write(`${OWN}/implement.md`, '- [ ] My own step\n');
  project.write(`${OWN}/implement.jsonl`, crlf('{"file": "README.md", "reason": "Mine"}\n\n'));
  symlinkSync(join(project.home, '.gitconfig'), join(project.root, OWN, 'outside.md'));
  symlinkSync('../../.developer', join(project.root, '.trellis/tasks/04-02-broken/check.jsonl'));
  const checkout = project.git('status', '--porcelain', '--untracked-files=all');

  expect((await project.cli('tasks')).data).toMatchObject({
    tasks: [
      { name: '05-01-export', status: 'planning', children: OWN_TASK.children },
      { name: '04-01-old', status: 'review', parent: '05-01-export' },
      { name: '04-02-broken', status: 'task_error' },
    ],
    problems: [
      { file: '.trellis/tasks/04-01-old/check.jsonl', line: 3 },
      { file: '.trellis/tasks/04-02-broken/task.json', line: 3 },
      { file: '.trellis/tasks/04-02-broken/check.jsonl', message: expect.stringContaining('another kind of file') },
    ],
  });
  const killed = project.start('tasks', 'start', 'export', '--autonomy', 'autonomous');
  const [proposing] = await awaitCalls(project, 'update-specs', 1);
  killed.child.kill('SIGKILL');
  await killed.ended;
  proposing.release();
  const { data: run, code } = await project.cli('tasks', 'continue', '05-01-export');

  expect({ code, status: run.status }).toEqual({ code: 0, status: 'done' });
  expect(callsOf(project, 'update-specs')).toHaveLength(1);
  expect(callsOf(project, 'plan')[0].prompt).toMatch(/Every line is rounded[^]*Session 7: Money is in cents/);
  expect(callsOf(project, 'implement')[0].prompt).toContain('Task: export (in_progress)');
  expect(proposing.prompt).toContain('Cause: Nobody wrote the file');
  const memoryCommits = ['chore(task): archive 05-01-export', 'chore: record journal'];
  expect(subjects(project, run)).toEqual(['Write csv.txt', ...memoryCommits]);
  const own = filesOn(project, run.branch, '.trellis/tasks').filter((path) => path.includes('05-01-export'));
  const archived = own[0].replace(/\/[^/]+$/, '');
  expect(archived).toMatch(/^\.trellis\/tasks\/archive\/\d{4}-\d\d\/05-01-export$/);
  expect(own.map((path) => path.slice(archived.length + 1)).join(' ')).toBe(
    'check.jsonl design.md implement.jsonl implement.md prd.md research/notes.md research/root-causes.md task.json',
  );
  const onBranch = (path) => blob(project, run.branch, path);
  const completedAt = /"completedAt": "(\d{4}-\d\d-\d\d)"/.exec(onBranch(`${archived}/task.json`))?.[1];
  const commit = project.git('rev-parse', `${run.branch}~2`);
  const meta = { ...OWN_TASK.meta, espalier: { run: run.id } };
  expect(onBranch(`${archived}/task.json`)).toBe(
    crlf(json({ ...OWN_TASK, status: 'completed', completedAt, branch: run.branch, commit, meta })),
  );
  expect(onBranch('.trellis/tasks/04-01-old/task.json')).toBe(json({ ...OLD_TASK, parent: null }));
  expect(onBranch(`${archived}/prd.md`)).toBe(read(project, `${OWN}/prd.md`));
  expect(onBranch(`${archived}/implement.md`)).toMatch(/^- \[ \] My own step\n[^]*- \[x\] `csv`/);
  expect(onBranch(`${archived}/implement.jsonl`)).toBe(
    `${read(project, `${OWN}/implement.jsonl`)}{"file":".trellis/spec/backend/index.md","reason":"Rules"}\r\n`,
  );

  const accepted = await project.start('proposal', run.id, '--accept').ended;
  expect(accepted.stdout).toMatch(/is uncommitted in your checkout/);
  expect(accepted.stdout).toMatch(
    /does not run the hooks[^]*Left out of the spec proposal: .*workflow\.md.*README\.md.*run\.sh/,
  );
  expect(project.git('show', '--format=', '--name-only', run.branch)).toBe('.trellis/spec/backend/index.md');
  expect(project.git('status', '--porcelain', '--untracked-files=all')).toBe(checkout);
  // Set aside, as the outcome says.
  rmSync(join(project.root, OWN), { recursive: true });
  expect((await project.cli('request-changes', run.id, '--note', 'Shorter')).data.status).toBe('done');

  expect(onBranch(`${archived}/design.md`)).toBe('# Design\n');
  expect(onBranch(`${archived}/task.json`)).toContain('"kept"');
  expect(subjects(project, run)).toEqual([
    'Write csv.txt',
    expect.stringContaining('Shorter'),
    ...memoryCommits,
    'docs(spec): Write files [secret]',
  ]);
  expect(onBranch('.trellis/spec/backend/index.md')).toBe(
    `${read(project, '.trellis/spec/backend/index.md')}\r\n- Write the file.\r\n`,
  );
  expect(
    project.git('grep', '^## Session [0-9]', run.branch, '--', '.trellis/workspace').replaceAll(/^.*\//gm, ''),
  ).toBe('journal-1.md:## Session 7: Money is in cents\njournal-2.md:## Session 8: Export invoices');
});

test('the scout drafts the first specs, two runs’ journals merge, and a task that was done by hand is finished', async () => {
  const spec = '.espalier/spec/code/index.md';
  const project = await createProject({
    config: { autonomy: 'autonomous' },
    behaviour: `{
      'draft-specs': (turn) => turn.result({ files: [{ path: '${spec}', content: '# Code' }] }),
      implement: (turn) => turn.write(turn.task === 'one' ? 'one.txt' : 'two.txt', turn.task),
      'update-specs': (turn) => turn.result({ files: [{ path: '${spec}', append: 'Unwanted' }] }),
    }`,
  });
  expect((await project.start('init').ended).stdout).toContain('espalier scout');
  const { data: scout } = await project.cli('scout');
  expect((await project.start('proposal', scout.id).ended).stdout).toContain(
    `+++ b/${spec}\n@@ -0,0 +1,1 @@\n+# Code\n`,
  );
  expect(existsSync(join(project.root, spec))).toBe(false);
  project.write(spec, '# Mine\n');
  expect((await project.cli('proposal', scout.id, '--accept')).error.message).toContain('has changed since');
  rmSync(join(project.root, spec));
  expect((await project.cli('proposal', scout.id, '--accept')).code).toBe(0);
  expect(read(project, spec)).toBe('# Code\n');

  const parent = '.espalier/tasks/01-01-billing';
  project.write(`${parent}/task.json`, json({ title: 'Billing', status: 'in_progress', relatedFiles: ['src/**'] }));
  project.git('add', '--all');
  project.git('commit', '--quiet', '--message', 'Add the memory');
  const { data: first } = await project.cli(
    'run',
    '--plan',
    project.plan([task('one')], { title: 'One' }),
    '--parent',
    'billing',
  );
  const { data: second } = await project.cli('run', '--plan', project.plan([task('two')], { title: 'Two' }));
  expect(callsOf(project, 'implement')[1].prompt).toMatch(/may not be merged\.\)\n## Session 1: One/);
  const proposedOn = project.git('rev-parse', first.branch);
  expect((await project.cli('proposal', first.id, '--drop')).code).toBe(0);
  expect((await project.cli('proposal', first.id, '--accept')).error.message).toContain('already dropped');
  expect(project.git('rev-parse', first.branch)).toBe(proposedOn);
  expect(project.git('status', '--porcelain')).toBe('');

  const journal = '.espalier/workspace/test-user/journal-1.md';
  const entries = [first, second].map(({ branch }) => /## Session[^]*/.exec(blob(project, branch, journal))[0]);
  for (const { branch } of [first, second]) project.git('merge', '--quiet', '--no-edit', branch);
  expect(entries[1]).toMatch(/^## Session 2: Two/);
  for (const entry of entries) expect(read(project, journal)).toContain(entry);
  expect(JSON.parse(read(project, `${parent}/task.json`)).children).toEqual([expect.stringMatching(/^\d\d-\d\d-one$/)]);

  await project.cli('request-changes', second.id, '--note', 'More');
  expect((await project.cli('rebase', second.id)).data.status).toBe('done');
  const archives = filesOn(project, second.branch, '.espalier/tasks/archive').filter((path) => path.endsWith('.json'));
  expect(archives).toEqual([expect.stringMatching(/-one\/task/), expect.stringMatching(/-two\/task/)]);

  project.write('src/bill.js', '');
  project.write('other.txt', '');
  expect((await project.cli('tasks', 'finish', 'billing')).error.message).toContain('uncommitted: src/bill.js. Commit');
  project.write('.gitignore', '.espalier/workspace/\n');
  project.git('rm', '-r', '--quiet', '--cached', '.espalier/workspace');
  project.git('add', 'src', '.gitignore');
  project.git('commit', '--quiet', '--message', 'Bill');
  const finished = await project.start('tasks', 'finish', 'billing').ended;
  expect(finished.stdout).toMatch(/other\.txt[^]*journal entry was not committed, because git does not track/);
  expect(subjects(project, { base: 'main', branch: 'espalier/finish-billing' })).toEqual([
    'chore(task): archive 01-01-billing',
  ]);
  expect(filesOn(project, 'espalier/finish-billing', parent)).toEqual(['']);
});

test('a task that is continued from its branch keeps the edits of that branch, and those of the checkout', async () => {
  const files = {
    '.trellis/workflow.md': '# Workflow\n',
    [`${OWN}/task.json`]: json({ title: 'Export', status: 'in_progress', branch: 'export' }),
    [`${OWN}/prd.md`]: 'First draft\n',
    [`${OWN}/design.md`]: 'First draft\n',
  };
  const behaviour = `{ plan: (turn) => turn.result({ title: 'Rest', tasks: [${JSON.stringify(task('csv'))}] }) }`;
  const project = await createProject({ files, behaviour, config: { autonomy: 'autonomous' } });
  project.git('switch', '--quiet', '--create', 'export');
  project.write(`${OWN}/prd.md`, 'Edited on the branch\n');
  project.git('commit', '--quiet', '--all', '--message', 'Refine');
  project.git('switch', '--quiet', 'main');
  project.write(`${OWN}/design.md`, 'Edited in the checkout\n');

  const { data: run } = await project.cli('tasks', 'continue', 'export');
  expect(project.git('grep', '-h', '-e', 'Edited', '-e', 'First draft', run.branch, '--', '.trellis/tasks')).toBe(
    'Edited in the checkout\nEdited on the branch',
  );
});
