import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { libraryOf } from '../knowledge/library.ts';
import { findInjected, listInjections } from '../store/injections.ts';
import { openStore } from '../store/open.ts';
import { saveRunTask } from '../store/run-tasks.ts';
import { saveStep } from '../store/steps.ts';
import { globProblems } from './context/layers.ts';
import { inject, knowledgeMounts, previewInjection } from './injection.ts';

const WORKFLOW = `# Flow
WORKFLOW-BODY <!-- A-COMMENT -->
[workflow-state:in_progress]
OVERRIDDEN
[/workflow-state:in_progress]
[workflow-state:in_progress]
BLOCK-WORKING
[/workflow-state:in_progress]
[workflow-state:in-review]
BLOCK-CUSTOM
[/workflow-state:in-review]
`;
const TASK = '.trellis/tasks/01-02-export';
const index = (name, paths = '') =>
  `${paths && `---\npaths: ${paths}\n---\n`}# ${name}\n## Pre-Development Checklist\n${name}-BEFORE\n## Quality Check\n${name}-AFTER\n## More\n`;
const row = (file, rest = {}) => `${JSON.stringify({ file, reason: 'needed', ...rest })}\n`;

function setUp(files, { scope = [], role = 'worker', style = (text) => text } = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'espalier-injection-')));
  const root = join(folder, 'repo');
  const store = openStore(':memory:');
  store.$client.pragma('foreign_keys = OFF');
  const project = { paths: { root }, store };
  const lane = { run: 'r1', name: 'one', path: join(folder, 'lane') };
  onTestFinished(() => {
    libraryOf(project).close();
    rmSync(folder, { recursive: true });
  });
  const write = (path, text, under = root) => {
    mkdirSync(dirname(join(under, path)), { recursive: true });
    writeFileSync(join(under, path), style(text));
  };
  const all = { '.trellis/workflow.md': WORKFLOW, [`${TASK}/task.json`]: '{"id": "export"}', ...files };
  for (const under of [root, lane.path]) for (const [path, text] of Object.entries(all)) write(path, text, under);

  const empty = { prd: '', implementRows: '', checkRows: '', research: '' };
  saveRunTask(store, { run: 'r1', name: '01-02-export', adopted: true, status: 'in_progress', title: 'T', ...empty });
  saveStep(store, {
    run: 'r1',
    key: 'k',
    type: 'job',
    about: { lane: 'one', role, scope },
    attempt: 'a',
    startedAt: 0,
  });
  const at = (moment, limit = 9000) => inject(project, lane, { moment, via: 'hook', limit });
  const parts = () => findInjected(store, 'r1', listInjections(store, 'r1').at(-1).id).parts;
  return { folder, root, project, lane, write, at, parts };
}

async function givenFor(project, ...scope) {
  const [{ parts }] = await previewInjection(project, { scope, isReviewer: false }, 100_000);
  const specs = parts.filter(({ given, source }) => given === 'in full' && source.includes('/spec/'));
  return specs.map(({ source }) => source.replace(/^.*?spec\/|(\/index)?\.md$/g, '')).toSorted();
}

test('a scope selects by paths, package and layer', async () => {
  const specs = ['guides', 'cli/backend', 'cli/testing', 'site/docs', 'site/theme', 'backend', 'frontend'];
  const { project } = setUp({
    ...Object.fromEntries(specs.map((name) => [`.trellis/spec/${name}/index.md`, index(name)])),
    '.trellis/config.yaml': 'packages:\n  cli:\n    path: packages/tool\n  site: { path: www, type: submodule }\n',
    '.trellis/spec/sql/index.md': index('sql', '["**/*.sql", db/]'),
    '.trellis/spec/sql/joins.md': 'JOINS',
    '.trellis/spec/sql/seeds.md': '---\npaths: seeds/**\n---\nSEEDS',
    'src/frontend/app.tsx': '',
  });
  expect(await givenFor(project, 'README.md')).toEqual(['guides']);
  expect(await givenFor(project, 'src/backend/a.ts')).toEqual(['backend', 'guides']);
  expect(await givenFor(project, 'packages/tool/main.ts')).toEqual(['cli/backend', 'cli/testing', 'guides']);
  expect(await givenFor(project, 'www/docs/a.md')).toEqual(['guides', 'site/docs']);
  expect(await givenFor(project, 'lib/a.sql')).toEqual(['backend', 'guides', 'sql', 'sql/joins']);
  expect(await givenFor(project, 'seeds/a.csv')).toEqual(['guides', 'sql/seeds']);
  expect(await givenFor(project, 'src/**')).toEqual(['frontend', 'guides', 'sql', 'sql/joins']);
  await expect(givenFor(project, '../a.ts')).rejects.toThrow('outside the repository');

  const [{ text }] = await previewInjection(project, { scope: ['README.md'], isReviewer: false }, 9000);
  expect(text).toContain('- .trellis/spec/backend/index.md (not selected; it is for backend)');
  expect(text).not.toMatch(/spec\/(sql|cli)/);
});

test('Trellis’s stock layers are selected by the kind of file, where no folder names them', async () => {
  const specs = ['backend/index', 'backend/errors', 'frontend/index', 'frontend/state', 'security/index'];
  const { project } = setUp(Object.fromEntries(specs.map((name) => [`.trellis/spec/${name}.md`, 'A rule'])));
  for (const path of ['src/users.py', 'src/**/*.go', 'src/api/users.ts', 'src/backend/page.tsx']) {
    expect(await givenFor(project, path)).toEqual(['backend', 'backend/errors']);
  }
  for (const path of ['src/App.tsx', 'src/hooks/use-user.ts', 'src/components']) {
    expect(await givenFor(project, path)).toEqual(['frontend', 'frontend/state']);
  }
  for (const path of ['src/money.ts', 'src/**']) expect(await givenFor(project, path)).toEqual(['backend', 'frontend']);
  expect(await givenFor(project, 'README.md', 'docs/', '.github/**', 'package.json')).toEqual([]);
});

test('a design in 0.5’s info.md is given, and a spec that cannot be read is shown as left out', async () => {
  const { at, parts, root } = setUp({ [`${TASK}/info.md`]: 'THE-DESIGN', '.trellis/spec/guides/old.md': '' });
  writeFileSync(join(root, '.trellis/spec/guides/old.md'), Buffer.from('Café', 'latin1'));
  expect(await at('start')).toContain('THE-DESIGN');
  expect(parts().at(-1)).toMatchObject({ source: '.trellis/spec/guides/old.md', given: 'left out' });
});

const PROJECT = {
  '.trellis/config.yaml': '# Trellis\npackages:\n\n  web:\n    path: client\nchannel: stable\n',
  '.trellis/spec/api/index.md': index('API', '[src/api/]'),
  '.trellis/spec/api/errors.md': 'ERRORS-ONE',
  '.trellis/spec/web/ui/index.md': index('UI'),
  '.trellis/spec/money/index.md': index('MONEY'),
  '.trellis/spec/money/rounding.md': 'ROUNDING',
  '.trellis/spec/money/audit.md': 'AUDIT',
  [`${TASK}/prd.md`]: 'THE-PRD',
  [`${TASK}/implement.jsonl`]: `{"_example": "x"}\n\n${row('.trellis/spec/money/rounding.md')}`,
  [`${TASK}/check.jsonl`]: row('.trellis/spec/money/audit.md'),
};
const marks = (text) => text.match(/\b[A-Z]{2,}(-[A-Z]+)*\b/g);

test.for([
  ['clean', (text) => text],
  ['CRLF and BOM', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n\r\n`],
])('a worker and its reviewer get their own specs from %s files', async ([, style]) => {
  const worker = setUp(PROJECT, { scope: ['src/api/a.ts'], style });
  const start = await worker.at('start');
  expect(marks(start)).toEqual([
    'THE-PRD',
    'ROUNDING',
    'API',
    'API-BEFORE',
    'API-AFTER',
    'ERRORS-ONE',
    'WORKFLOW-BODY',
  ]);
  expect(start).toContain(`Active task: ${TASK}. Read these files first`);
  expect(start).not.toMatch(/[\r\uFEFF]/);
  expect(worker.parts().map(({ reason }) => reason)).toContain('its paths cover src/api/a.ts');
  expect(await worker.at('turn')).toMatch(/^<workflow-state>\nTask: export \(in_progress\)\nBLOCK-WORKING\n/);

  const reviewer = setUp(PROJECT, { scope: ['src/api/a.ts', 'client/a.ts'], role: 'adviser', style });
  const review = await reviewer.at('start');
  expect(marks(review)).toEqual(['THE-PRD', 'AUDIT', 'MONEY-AFTER', 'API-AFTER', 'UI-AFTER', 'WORKFLOW-BODY']);
  expect(review).toContain('- .trellis/spec/api/errors.md');
});

test('a turn names its specs, and brings what has changed', async () => {
  const { at, write, root, project } = setUp(PROJECT, { scope: ['src/api/a.ts'] });
  await at('start');
  const quiet = await at('turn');
  expect(marks(quiet)).toEqual(['BLOCK-WORKING']);
  expect(quiet).toContain('- .trellis/spec/api/errors.md (given earlier)');

  // No file event has arrived yet.
  write('.trellis/spec/api/errors.md', 'ERRORS-SECOND');
  expect(marks(await at('turn'))).toEqual(['BLOCK-WORKING', 'ERRORS-SECOND']);
  expect(marks(await at('subagent'))).toContain('ROUNDING');
  expect(marks(await at('turn'))).toEqual(['BLOCK-WORKING']);

  write('.trellis/spec/api/new/deep/rule.md', 'ADDED');
  rmSync(join(root, '.trellis/spec/api/errors.md'));
  await new Promise((resolve) => (libraryOf(project).onChange = resolve));
  await vi.waitUntil(async () => (await givenFor(project, 'src/api/a.ts')).includes('api/new/deep/rule'), 30_000);
  const changed = await at('turn');
  expect(marks(changed)).toEqual(['BLOCK-WORKING', 'ADDED']);
  expect(changed).toContain('No longer in force: .trellis/spec/api/errors.md');
  expect(marks(await at('compaction'))).toEqual(expect.arrayContaining(['BLOCK-WORKING', 'THE-PRD', 'ADDED']));

  await at('turn');
  await at('turn');
  const stored = (table) => project.store.$client.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
  expect(stored('injected_texts')).toBeLessThan(stored('injections'));
});

test('a missing file, block or status gives the general text', async () => {
  const { at, write, root, parts, project, lane } = setUp(PROJECT);
  const general = /\nGo by your prompt[^]*do not run Trellis's scripts/;
  write(`${TASK}/task.json`, '{"id": "export", "status": "in-review"}');
  expect(await at('turn')).toContain('Task: export (in-review)\nBLOCK-CUSTOM');
  write(`${TASK}/task.json`, '{"id": "export", "status": "parked"}');
  expect(await at('turn')).toMatch(general);
  write(`${TASK}/task.json`, '{\n"id": oops}');
  expect(await at('turn')).toContain('(task_error)');
  expect(parts().at(-1)).toMatchObject({ source: `${TASK}/task.json:2`, given: 'left out' });

  rmSync(join(root, '.trellis/workflow.md'));
  expect(await at('turn')).toMatch(general);
  expect(await inject(project, { ...lane, run: 'r2' }, { moment: 'turn', via: 'hook', limit: 9000 })).toBe('');
});

test('a manifest brings in nothing from outside, and its other lines still load', async () => {
  const rows = ['../secret.md', '/etc/hostname', 'link.md', 'linked/secret.md', '.trellis/spec/env.md', 'private.md'];
  const manifest = `${rows.map((file) => row(file)).join('')}{broken\n${row('docs', { type: 'directory' })}${row('a.ts')}${row('notes.md')}`;
  const { at, write, folder, root, lane, parts, project } = setUp({
    [`${TASK}/implement.jsonl`]: manifest,
    ...Object.fromEntries(Array.from({ length: 21 }, (_each, number) => [`docs/${number + 10}.md`, 'DOC'])),
    'a.ts': 'CODE',
    '.trellis/spec/guides/index.md': '',
  });
  for (const path of ['../secret.md', '.env', 'private.md', 'notes.md']) write(path, 'SECRET');
  write('notes.md', 'The agent made this one', lane.path);
  for (const under of [root, lane.path]) {
    symlinkSync(join(folder, 'secret.md'), join(under, 'link.md'));
    symlinkSync(folder, join(under, 'linked'));
    symlinkSync('../../.env', join(under, '.trellis/spec/env.md'));
  }
  const text = await at('start');
  expect(marks(text)).toEqual([...Array.from({ length: 20 }, () => 'DOC'), 'WORKFLOW-BODY']);
  expect(text).toMatch(/- docs\/ .*\n- a\.ts .*\n- notes\.md /);
  const leftOut = parts().filter(({ given }) => given === 'left out');
  expect(leftOut.map(({ source }) => source.replace(`${TASK}/implement.jsonl`, '')).toSorted()).toEqual(
    [':1', ':2', ':3', ':4', ':7', '.trellis/spec/env.md', 'private.md'].toSorted(),
  );

  expect(knowledgeMounts(project)).toEqual([{ path: join(root, '.trellis'), access: 'read' }]);
  rmSync(join(root, '.trellis'), { recursive: true });
  write('workflow.md', '');
  symlinkSync('.', join(root, '.trellis'));
  expect(knowledgeMounts(project)).toEqual([]);
});

test('a spec that is too long is named where the agent can read it as it is now', async () => {
  const path = '.trellis/spec/api/long.md';
  const files = { [path]: 'x'.repeat(20_000), '.trellis/spec/api/index.md': index('API') + 'y'.repeat(20_000) };
  const { at, write, root } = setUp(files, { scope: ['api/a.ts'] });
  const start = await at('start');
  expect(start).toContain(`- ${path} (api/a.ts is in api; too long to include)`);
  expect(start).toContain('API-BEFORE\n\n[Only its checklist fits here.]');
  write(path, 'z'.repeat(30_000));
  expect(await at('turn')).toContain(`- ${join(root, path)} (`);
});

test('no text passes its limit, and every selected spec is given, named or counted', async () => {
  const { project, write, at, parts } = setUp({ [`${TASK}/prd.md`]: 'p'.repeat(5000) }, { scope: ['a.ts'] });
  const sizes = fc.array(fc.integer({ min: 1, max: 6000 }), { minLength: 1, maxLength: 130, size: 'max' });
  const cases = await fc.sample(fc.tuple(sizes, fc.integer({ min: 2000, max: 30_000 })), { seed: 6, numRuns: 12 });
  for (const [lengths, limit] of cases.toSorted(([one], [other]) => one.length - other.length)) {
    for (const [number, length] of lengths.entries()) write(`.trellis/spec/all/rule-${number}.md`, 'r'.repeat(length));
    libraryOf(project).changed();
    for (const moment of ['start', 'turn', 'turn', 'compaction', 'subagent']) {
      const text = await at(moment, limit);
      const named = new Set(text.match(/rule-\d+\.md/g));
      const counted = Number(/- (\d+) more, in/.exec(text)?.[1] ?? 0);
      expect(text.length).toBeLessThanOrEqual(limit);
      expect(named.size + counted).toBeGreaterThanOrEqual(lengths.length);
      const whole = parts().filter(({ given, source }) => given === 'in full' && source.includes('rule-'));
      for (const { source } of whole) expect(text).toContain(`\n${'r'.repeat(lengths[/\d+/.exec(source)[0]])}\n<`);
    }
  }
});

test('what is wrong with a file is reported by its line, and the rest loads', async () => {
  const { project } = setUp({
    '.trellis/workflow.md': '# Flow\n\n[workflow-state:planning]\nNever closed\n',
    '.trellis/config.yaml': 'max_journal_lines: many\npackages: { web: { path: client } }\n',
    '.trellis/spec/a/index.md': '---\ntitle: A\npaths:\n  - **/*.ts\n---\n',
    '.trellis/spec/b/index.md': index('B', '["!b/**"]'),
    '.trellis/spec/web/index.md': index('WEB'),
  });
  const snapshot = await libraryOf(project).snapshot();
  expect([...snapshot.problems, ...globProblems(snapshot)]).toMatchObject([
    { file: '.trellis/config.yaml', message: expect.stringContaining('`max_journal_lines` must be a number') },
    { file: '.trellis/spec/a/index.md', line: 3 },
    { file: '.trellis/workflow.md', line: 3 },
    { file: '.trellis/config.yaml', message: expect.stringContaining('client is not in the repository') },
    { file: '.trellis/spec/b/index.md', message: expect.stringContaining('is an exclusion') },
  ]);
  expect(await givenFor(project, 'client/main.ts')).toEqual(['web']);
});
