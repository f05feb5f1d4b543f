import { expect, test } from 'vitest';
import { openStore } from '../../store/open.ts';
import { keysOf } from './cache.ts';
import { deservesRerun } from './flaky.ts';

test('a check’s key changes with the project’s checks before it, and not with the verify commands', () => {
  const run = { base: 'base', settings: { timeouts: { check: 60 } } };
  const keyAfter = (...before) => keysOf([...before, { run: 'test' }], 'tree', run).at(-1).key;
  expect(keyAfter({ run: 'verify', task: 'one' }, { run: 'build' })).toBe(keyAfter({ run: 'build' }));
  expect(new Set([keyAfter(), keyAfter({ run: 'build' }), keyAfter({ run: 'build --fast' })]).size).toBe(3);
});

test('what is tolerated from the base does not cost a new failure its second run', () => {
  const step = { project: { store: openStore(':memory:') }, run: { id: 'r1' } };
  const old = 'a.ts TS2322: Wrong type';
  const deserves = (tolerated) =>
    deservesRerun(step, { command: 'check', tolerated }, { code: 1, seconds: 1 }, { failures: [old, 'adds up'] });
  expect([deserves([old]), deserves([])]).toEqual([true, false]);
});
