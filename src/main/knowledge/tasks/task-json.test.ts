import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeTaskJson, newTaskJson, parseTaskJson } from './task-json.ts';

const style = fc.record({
  indent: fc.constantFrom('', '  ', '    ', '\t'),
  end: fc.constantFrom('\n', '\r\n'),
  mark: fc.constantFrom('', '\uFEFF'),
  around: fc.constantFrom('', '\n', '\n\n'),
});
const tricky = fc.oneof(
  fc.string(),
  fc.constantFrom('status', 'meta', '"', '\\', '},', '"status": "x",', '$&', '任务', '7'),
);
// V8's JSON.parse, the judge here, can read an escaped key as a key with a backslash that it has met before.
const key = tricky.filter((text) => !text.includes('\\'));
const object = fc.dictionary(key, fc.oneof(tricky, fc.jsonValue({ maxDepth: 2 })), { maxKeys: 6 });

function write(value, { indent, end, mark, around }) {
  return mark + `${around}${JSON.stringify(value, null, indent)}${around}`.replaceAll('\n', end);
}

const read = (raw) => JSON.parse(raw.replace('\uFEFF', ''));

test('a change touches only its own keys, whatever else the file holds and however it is laid out', async () => {
  await fc.assert(
    fc.property(object, object, tricky, style, (others, meta, status, layout) => {
      const raw = write({ ...others, status: 'planning', meta }, layout);
      const before = read(raw);

      const changed = changeTaskJson(raw, { status, commit: undefined, pr_url: 'u', 'meta.espalier.run': 'r1' });

      expect(read(changed)).toEqual({
        ...before,
        status,
        pr_url: 'u',
        meta: { ...before.meta, espalier: { run: 'r1' } },
      });
      expect(Object.keys(read(changed))).toEqual([...Object.keys(before), 'pr_url']);
      expect(changeTaskJson(raw, { status })).toBe(write({ ...before, status }, layout));
      expect(changeTaskJson(changeTaskJson(raw, { status }), { status: 'planning' })).toBe(raw);
    }),
    { seed: 6, numRuns: 300 },
  );
});

test('numbers, escapes and spacing that a parser would rewrite stay as they were typed', () => {
  const raw =
    '{ "2": 1.0,\n  "ticket" :12345678901234567890, "title": "\\u4efb",\n  "status":   "planning"  ,"1": [ ]\n}';
  expect(changeTaskJson(raw, { status: 'completed' })).toBe(raw.replace('planning', 'completed'));
});

test('a new task has Trellis’s keys in its order', () => {
  const task = {
    id: 'a',
    title: 'A',
    description: '',
    developer: 'ann',
    date: '2027-01-02',
    parent: null,
    relatedFiles: [],
  };
  expect(Object.keys(JSON.parse(newTaskJson(task))).join(' ')).toBe(
    'id name title description status dev_type scope package priority creator assignee createdAt completedAt branch ' +
      'base_branch worktree_path commit pr_url subtasks children parent relatedFiles notes meta',
  );
});

test.each([
  ['a missing comma', '{\n"id": "a"\n"title": "A"\n}', 3],
  ['a trailing comma', '{\n"id": "a",\n"title": "A",\n}', 4],
  ['a bare word', '\uFEFF{\r\n\r\n"id": "a",\r\n"status": planning,\r\n"x": 1\r\n}', 4],
  ['an open quote', '{\n"id": "a,\n"title": "A"\n}', 2],
  ['conflict markers', '{\n"id": "a",\n<<<<<<< ours\n"b": 1\n}', 3],
  ['a file cut short', '{\n"id": "a",\n"children": [\n\n', 3],
  ['text after the end', '{\n}\n{\n}', 3],
  ['an empty file', '', 1],
  ['a list', '[]', 1],
])('%s is reported by its line', (_name, raw, line) => {
  expect(parseTaskJson(raw, 'task.json')).toMatchObject({ task: null, problems: [{ file: 'task.json', line }] });
});

test('a key of the wrong type is reported by its line, and the others still load', () => {
  const raw = '{\n"meta": { "children": 1 },\n"title": "A",\n"children": "01-02-b"\n}';
  expect(parseTaskJson(raw, 'task.json')).toEqual({
    task: { title: 'A' },
    problems: [{ file: 'task.json', line: 4, message: '"children" must be a list of texts.' }],
  });
});
