import { expect, test } from 'vitest';
import { MAX_TASKS } from '#shared/plan';
import { comparePlans } from './compare.ts';
import { deriveWaves } from './derive-waves.ts';
import { planOf, task } from './testing/simulator.ts';
import { validatePlan } from './validate.ts';

test.each([
  [[task('a', { after: ['b'] }), task('b', { after: ['a'] })], 'Task "a" is in a dependency cycle: a → b → a'],
  [[task('a', { after: ['x'] })], 'Task "a" comes after "x"'],
  [[task('a', { scope: [] })], 'Task "a": `scope` is empty'],
  [[task('a', { scope: ['../x'] })], 'Task "a": the scope "../x" is outside the repository'],
  [[task('a', { verify: null })], 'Task "a": `verify` is missing'],
  [[task('a', { depends: ['b'] })], 'Task "a" has the unknown key "depends"'],
  [[task('a', { criteria: ['AC-1'] })], 'Task "a" names the criterion "AC-1"'],
  [[task('a'), task('A')], 'Task "A" is there twice'],
  [[task('a..b')], 'Task "a..b": `id` may hold only'],
  [[task('a'), 'b'], 'Task number 2 must be'],
  [[], 'needs at least one task'],
  [Array.from({ length: MAX_TASKS + 1 }, (_, index) => task(`t${index}`)), 'more than 1000 tasks'],
])('refuses bad plan %#', (tasks, problem) => {
  expect(() => planOf(...(tasks as object[]))).toThrow(problem);
});

test('forgives letter case and a lone item for a list', () => {
  const { tasks } = planOf({ ID: 'a', Goal: 'Go', scope: 'a.txt', verify: 'true', risk: 'Critical', after: null });
  expect(tasks).toMatchObject([{ id: 'a', scope: ['a.txt'], risk: 'critical', after: [] }]);
});

test('a task that has passed may be left out, but not changed', () => {
  const kept = planOf(task('a'));
  expect(validatePlan({ title: 'T', tasks: [task('b', { after: ['a'] })] }, kept)).toMatchObject({
    value: { tasks: [{ id: 'a' }, { id: 'b' }] },
  });
  expect(validatePlan({ title: 'T', tasks: [task('a', { goal: 'Else' })] }, kept)).toMatchObject({
    problems: [expect.stringContaining('already passed')],
  });
});

test('takes the longest chain, written last task first', () => {
  const chain = Array.from({ length: MAX_TASKS }, (_, index) =>
    task(`t${index}`, { after: index > 0 ? [`t${index - 1}`] : [] }),
  );
  expect(deriveWaves(planOf(...chain.toReversed()).tasks)).toHaveLength(MAX_TASKS);
});

test('a comparison names what was added, changed and removed', () => {
  const before = planOf(task('a'), task('b'));
  expect(comparePlans(before, planOf(task('b'), task('a')))).toEqual([]);
  expect(comparePlans(before, planOf(task('a', { verify: 'make' }), task('c')))).toEqual([
    'Changed verify of task a from "test a" to "make"',
    'Added task c',
    'Removed task b',
  ]);
});
