import { createHash } from 'node:crypto';
import { existsSync, globSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readKnowledgeFile, saveKnowledgeFile, writeInside } from './edit.ts';
import { initKnowledge, updateTemplates } from './templates.ts';

const WORKFLOW = '.espalier/workflow.md';
const HASHES = '.espalier/.template-hashes.json';

function setUp(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'espalier-templates-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const read = (path) => readFileSync(join(root, path), 'utf8');
  const write = (path, text) => writeInside(root, path, text);
  for (const [path, text] of Object.entries(files)) write(path, text);
  return {
    root,
    read,
    write,
    /** As if an earlier release had installed this text. */
    installed: (path, text) => {
      const { hashes } = JSON.parse(read(HASHES));
      write(HASHES, JSON.stringify({ hashes: { ...hashes, [path]: createHash('sha256').update(text).digest('hex') } }));
      write(path, text);
    },
    update: (options = {}) =>
      Object.fromEntries(updateTemplates(root, options).changes.map((each) => [each.path, each])),
    everything: () =>
      globSync(['.*/**', '.*/.*'], { cwd: root, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => [entry.name, readFileSync(join(entry.parentPath, entry.name), 'utf8')]),
  };
}

test('update replaces untouched templates, and keeps edited and deleted ones', () => {
  const { root, read, write, installed, update, everything } = setUp();
  expect(() => update()).toThrow('espalier init');
  expect(initKnowledge(root).created).toContain('.espalier/spec/guides/index.md');
  expect(initKnowledge(root).created).toEqual([]);
  const [workflow, readme] = [read(WORKFLOW), read('.espalier/README.md')];

  installed(WORKFLOW, 'Old\n');
  write(WORKFLOW, 'Old\r\n');
  installed('.espalier/README.md', 'Old\n');
  write('.espalier/README.md', 'Mine\n');
  installed('.espalier/spec/guides/index.md', 'A spec\n');
  rmSync(join(root, '.espalier/.gitignore'));
  const before = everything();
  const previewed = update({ dryRun: true });
  expect(everything()).toEqual(before);

  expect(update()).toEqual(previewed);
  expect(Object.values(previewed).map(({ action }) => action)).toEqual(['kept', 'kept', 'replaced']);
  expect(read(WORKFLOW)).toBe(workflow.replaceAll('\n', '\r\n'));
  expect(read('.espalier/README.md')).toBe('Mine\n');
  expect(existsSync(join(root, '.espalier/.gitignore'))).toBe(false);

  const forced = update({ force: true });
  expect(forced[WORKFLOW].action).toBe('current');
  expect(read(forced['.espalier/README.md'].backup)).toBe('Mine\n');
  expect(read('.espalier/README.md')).toBe(readme);
  expect(read('.espalier/spec/guides/index.md')).toBe('A spec\n');
});

test('a breaking change needs --migrate, and loses no edit', () => {
  const { root, read, write, installed, update, everything } = setUp();
  initKnowledge(root);
  write('.espalier/.version', '0.9.0\r\n');
  write(WORKFLOW, 'Mine\n');
  installed('.espalier/retired.md', 'Old\n');
  const before = everything();
  expect(() => update()).toThrow('--migrate');
  expect(updateTemplates(root, { dryRun: true }).isBreaking).toBe(true);
  expect(everything()).toEqual(before);

  expect(read(update({ migrate: true })[WORKFLOW].backup)).toBe('Mine\n');
  expect(existsSync(join(root, '.espalier/retired.md'))).toBe(false);
  expect(updateTemplates(root, {}).isBreaking).toBe(false);
  write('.espalier/.version', '10.0.0\n');
  expect(() => update({ migrate: true })).toThrow('Update Espalier');
});

test('nothing that Trellis installed is touched', () => {
  const { root, write, read, update, everything } = setUp({
    '.trellis/workflow.md': 'Theirs',
    '.trellis/.version': '0.6.9',
  });
  const before = everything();
  expect(initKnowledge(root)).toEqual({ folder: '.trellis', created: [] });
  update({ force: true, migrate: true });
  expect(everything()).toEqual(before);

  rmSync(join(root, '.trellis/workflow.md'));
  expect(initKnowledge(root).created).toContain('.trellis/workflow.md');
  write('.trellis/workflow.md', 'Theirs again');
  write('.trellis/.template-hashes.json', '{"__version": 2, "hashes": {".trellis/workflow.md": "abc"}}');
  update({ force: true });
  expect(read('.trellis/workflow.md')).toBe('Theirs again');
});

test('a save keeps the file’s style, overwrites no other edit, and stays in the folder', () => {
  const path = '.espalier/spec/a.md';
  const { root, read, write } = setUp({ [path]: '\uFEFFOne\r\n' });
  const first = readKnowledgeFile(root, 'spec/a.md');
  expect(first.text).toBe('One\n');
  const second = saveKnowledgeFile(root, path, 'Two\n', first.version);
  expect(read(path)).toBe('\uFEFFTwo\r\n');

  write(path, 'Outside\n');
  expect(() => saveKnowledgeFile(root, path, 'Three\n', second.version)).toThrow('has changed on disk');
  expect(() => saveKnowledgeFile(root, path, 'Three\n', null)).toThrow('already exists');
  expect(read(path)).toBe('Outside\n');

  symlinkSync(setUp().root, join(root, '.espalier/spec/out'));
  symlinkSync(join(setUp().root, 'new.md'), join(root, '.espalier/spec/dangling.md'));
  for (const outside of ['spec/../../README.md', 'agent.js', 'spec/out/a.md', 'spec/dangling.md']) {
    expect(() => saveKnowledgeFile(root, outside, '', null)).toThrow(/is outside|is not a file of/);
  }
});
