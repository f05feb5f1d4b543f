import { expect, test } from 'vitest';
import { planOf, Simulator, task } from './testing/simulator.ts';

test.each([
  [16, 0],
  [17, 18],
])('a Wave of %i releases a lane %i times before it ends, and a repair gets its lane back', (width, times) => {
  const plan = planOf(...Array.from({ length: width }, (_none, index) => task(`t${index}`, { verify: 'test' })));
  const verdicts = [{ verdict: 'fix', confidence: 'high', rationale: 'No.', tasks: ['t3'] }];
  const result = ({ job, diff }) => (job === 'review' && diff ? verdicts.shift() : undefined);
  const run = new Simulator({ plan, result }).answer('approve');
  expect(run.now.ending).toBe('done');
  expect(run.completed.filter(({ key, type }) => type === 'release' && key.includes('/task-'))).toHaveLength(times);
  expect(run.tasks[3]).toMatchObject({ repairs: 1, commits: { length: 2 }, added: 2 });
  expect(run.requests('lane').filter((lane) => lane.task === 't3')).toHaveLength(2);
});
