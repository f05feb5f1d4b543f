import { expect, test } from 'vitest';
import { findTestChanges } from './test-changes.ts';

const SUM = "test('adds', () => {\n  expect(sum(1, 2)).toEqual({\n    total: 3,\n  });\n});\n";

function kindsOf(path, before, after) {
  return findTestChanges([{ path, before, after }]).map(({ kind }) => kind);
}

test.each([
  ['a.test.ts', SUM, null, ['deleted', 'weakened']],
  ['a.test.ts', SUM, `/*\n${SUM}*/`, ['deleted', 'weakened']],
  ['a.test.ts', SUM, SUM.replace('total: 3', 'total: 4'), ['weakened']],
  ['a.test.ts', SUM, SUM.replace('toEqual', 'toMatchObject'), ['weakened']],
  ['a.test.ts', SUM, SUM.replace('test(', 'test.skip('), ['skipped']],
  ['a.test.ts', SUM, `${SUM}test.only('mine', () => {});`, ['skipped']],
  ['a.test.ts', "expect(a).toBe('x y');", "expect(a).toBe('xy');", ['weakened']],
  [
    'test_a.py',
    'def test_a():\n  assert a == 1',
    '@pytest.mark.skip\ndef test_a():\n  # assert a == 1',
    ['skipped', 'weakened'],
  ],
  ['a_test.go', 'if got != 3 {\nt.Fatal(got)\n}', 'if got < 0 {\nt.Fatal(got)\n}', ['weakened']],
  ['lib.rs', '#[test]\nfn adds() {\n}\n#[test]\nfn b() {}', '#[test]\n#[ignore]\nfn b() {}', ['deleted', 'skipped']],
  ['a.snap', 'total: 3', 'total: 4', ['weakened']],
  ['a.snap', 'total: 3', 'total: 3\nmore: 1', []],
  ['a.test.ts', null, SUM, []],
  ['a.test.ts', SUM, `${SUM}test('says test.skip(', () => expect(1).toBe(1));`, []],
  ['a.test.ts', SUM, 'test(\n"adds", () => expect(sum(1,2))\r\n.toEqual({ total: 3 }))', []],
])('%s from %j to %j shows %j', (path, before, after, kinds) => {
  expect(kindsOf(path, before, after)).toEqual(kinds);
});

test('a test that moves is no change, and a loss is reported in the file that had it', () => {
  const moved = [
    { path: 'a.test.ts', before: SUM, after: null },
    { path: 'b.test.ts', before: null, after: SUM },
  ];
  expect(findTestChanges(moved)).toEqual([]);

  const twins = [
    { path: 'a.test.ts', before: SUM, after: '' },
    { path: 'b.test.ts', before: SUM, after: `${SUM}\n` },
  ];
  expect(findTestChanges(twins).map(({ path }) => path)).toEqual(['a.test.ts', 'a.test.ts']);
});
