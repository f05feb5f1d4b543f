import { expect, test } from 'vitest';
import { handoffLines } from '#shared/handoff';
import { planOf, Simulator, task } from './testing/simulator.ts';

const promptOf = (run: Simulator, id: string) =>
  run
    .requests('job')
    .find((job) => job.task === id)
    .prompt();

test('a worker gets the last Wave’s handoff and its dependencies’ notes, and nothing else of other tasks', () => {
  const plan = planOf(
    task('a'),
    task('b'),
    task('c', { after: 'a' }),
    task('d', { after: ['a', 'c'], data_access: 'One cached query for each page' }),
  );
  const results = {
    a: { summary: 'Summary of a', decisions: 'Cents\neverywhere', risks: 7 },
    b: {
      summary: 'Summary of b',
      discoveries: ['Tests need TZ=UTC', {}],
      outside_scope: [{ path: 'x', reason: 'Exports' }],
    },
    c: { risks: ['No yen yet'] },
  };
  const files = (id: string) => (id === 'b' ? ['b.txt', 'x'] : [`${id}.txt`]);
  const run = new Simulator({ plan, files, result: (job) => results[job.task] }).answer('approve');

  expect(handoffLines(run.now.progress.waves[0].handoff)).toEqual([
    'Deviation (b): Also changed x. Exports',
    'Decision (a): Cents everywhere',
    'Discovery (b): Tests need TZ=UTC',
  ]);
  expect(promptOf(run, 'a')).not.toContain('handoff from');
  expect(promptOf(run, 'c')).toMatch(/Summary of a[^]*Discovery \(b\)/);
  expect(promptOf(run, 'c')).not.toContain('Summary of b');
  expect(promptOf(run, 'd')).toMatch(/Decision \(a\).*\nOpen risk \(c\)[^]*One cached query for each page/);
  expect(promptOf(run, 'd')).not.toContain('(b)');

  const reviews = run.requests('job').filter(({ role }) => role === 'adviser');
  const holdsToIt = reviews.map(({ prompt }) => /data_access: One cached[^]*in another way is a fault/.test(prompt()));
  expect(holdsToIt).toEqual([false, false, false, true, true]);
});

test('it has at most 30 lines, in which a talkative task crowds out no other, and a skipped one is a risk', () => {
  const ids = Array.from({ length: 8 }, (_, index) => `t${index}`);
  const many = (kind: string) => Array.from({ length: 50 }, (_, index) => `${kind} ${index} ${'x'.repeat(999)}`);
  const talk = { decisions: many('decided'), discoveries: many('found'), risks: many('feared') };
  const run = new Simulator({
    plan: planOf(...ids.map((id) => task(id))),
    autonomy: 'manual',
    fails: (check) => check.task === 't0',
    result: (job) => job.task && (job.task === 't7' ? { discoveries: 'One thing' } : talk),
  });
  const lines = handoffLines(run.answer('approve').answer('skip', 'Later').now.progress.waves[0].handoff);
  expect(lines).toHaveLength(30);
  expect(lines).toContain('Discovery (t7): One thing');
  expect(lines).toContain('Open risk (t0): Not done. Skipped by you: Later');
  expect(lines.join('\n')).not.toContain('(t0): feared');
  expect(lines.at(-1)).toBe('There was no room for 68 more.');
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThan(300);
});
