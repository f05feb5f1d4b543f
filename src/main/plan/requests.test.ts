import { expect, test } from 'vitest';
import { planOf, Simulator, task } from './testing/simulator.ts';

const plan = planOf(task('a'), task('b', { after: ['a'] }));
const files = (id) => (id.includes('+') ? ['a.txt'] : [`${id}.txt`]);
const outline = (run) => run.now.progress.waves.map(({ name, tasks }) => `${name} ${tasks[0].task.id}`);
const comment = (path) => ({ path, side: 'new', line: 1, quote: '```', text: `About ${path}` });

function startWaveOne(run) {
  run.complete(run.settle().now.actions[0], 'approve');
  while (!run.now.actions.some(({ type }) => type === 'job')) run.complete(run.now.actions[0]);
  return run;
}

test('a finished run takes a request as one more Wave, with its gate and the final gate, and no G1', () => {
  const run = new Simulator({ plan, files }).answer('approve');
  const before = run.completed.length;

  expect(run.request('Shorter').now.progress.outcome).toBeNull();

  expect(run.settle().now.ending).toBe('done');
  expect(outline(run)).toEqual(['Wave 1 a', 'Wave 2 b', 'Wave 3 changes+3']);
  const gated = run.completed
    .slice(before)
    .flatMap(({ request }) => (request.gate ? `${request.gate}: ${request.name}` : []));
  expect(gated).toEqual([
    'Task changes+3: scope',
    'Wave 3: test',
    'Wave 3: review',
    'Final: verify a',
    'Final: verify b',
    'Final: review',
  ]);
});

test('requests sent during a Wave wait for its end, and share the next', () => {
  const run = startWaveOne(new Simulator({ plan, files }));
  const wanted = run.now.actions.map(({ key }) => key);

  run.request('First').request('Second');

  expect(run.now.actions.map(({ key }) => key)).toEqual(wanted);
  expect(outline(run.settle())).toEqual(['Wave 1 a', 'Wave 2 changes+2', 'Wave 3 b']);
  expect(run.tasks[1].task.goal).toMatch(/^First[^]*Second$/);
});

test('a revision keeps a request that waits, and does not repeat one that was answered', () => {
  const waiting = startWaveOne(new Simulator({ plan, files })).request('Later').revise({}).answer('approve');
  expect(waiting.tasks.filter((state) => state.task.goal.includes('Later'))).toHaveLength(1);
  expect(outline(waiting)[0]).toBe('Wave 1 a');

  waiting.revise({}).answer('approve');
  expect(waiting.tasks.filter((state) => state.task.goal.includes('Later'))).toHaveLength(1);
});

test('a comment adds its file to the scope, unless that would open the human floor or match other files', () => {
  const paths = ['docs/guide.md', 'infra/main.tf', '**'];
  const run = new Simulator({ plan, files }).answer('approve').request('', paths.map(comment)).settle();

  expect(run.tasks[2].task.scope).toEqual(['a.txt', 'b.txt', 'docs/guide.md']);
});
