import { expect, test } from 'vitest';
import { failureIn, isTolerated } from './failing-tests.ts';

test.each([
  ['  ✖ rounds up (2.86ms)', 'rounds up'],
  ['    not ok 4 - rounds up', 'rounds up'],
  ['     × rounds up 9ms', 'rounds up'],
  [' FAIL  sum.test.js > sum > rounds up', 'sum.test.js > sum > rounds up'],
  ['sum.ts(1,7): error TS2322: Wrong type.', 'sum.ts TS2322: Wrong type.'],
  ['sum.ts:9:2 - error TS2322: Wrong type.', 'sum.ts TS2322: Wrong type.'],
  ['ERROR: test_up (sums.Sum.test_up)', 'test_up (sums.Sum.test_up)'],
  ['FAILED sums.py::test_up - assert 1 == 2', 'sums.py::test_up'],
  ['test sums::up ... FAILED', 'sums::up'],
  ['test src/lib.rs - sum (line 12) ... FAILED', 'src/lib.rs - sum'],
  ['  1) sum.spec.ts:3:5 › rounds up ──────', 'sum.spec.ts › rounds up'],
  ['✖ later (0.37ms) # TODO', null],
  ['not ok 2 - later # TODO', null],
  ['✖ failing tests:', null],
  ['FAILED (failures=1, errors=1)', null],
  ['test result: FAILED. 0 passed; 1 failed', null],
])('%s names %s', (line, name) => {
  expect(failureIn(line)).toBe(name);
});

test.each([
  [['a'], ['a', 'b'], true],
  [[], [], true],
  [['a', 'c'], ['a'], false],
  [['a', 'a'], ['a'], false],
  [[], ['a'], false],
  [['a'], [], false],
])('%j against %j on the base is tolerated: %s', (failures, known, tolerated) => {
  expect(isTolerated(failures, known)).toBe(tolerated);
});
