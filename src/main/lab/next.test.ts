import { expect, test } from 'vitest';
import type { Job } from '../runs/actions.ts';
import { type Setup, Simulator } from './testing/simulator.ts';

const verdict = (said: string, confidence = 'high') => ({ verdict: said, confidence, rationale: `It says ${said}.` });

function proposing(setup: Partial<Setup>, command = 'node bench.js', review: object = verdict('pass')) {
  const proposal = { hypotheses: [{ text: 'One idea' }, { text: 'Another' }], metric: { command, goal: 'min' } };
  return new Simulator({ lab: {}, result: (job) => (job.job === 'propose' ? proposal : review), ...setup }).settle();
}

function jobsOf(simulator: Simulator, kind: Job['job']) {
  return simulator.completed.flatMap(({ type, request }) => (type === 'job' && request.job === kind ? request : []));
}

test('under autonomous, the adviser passes the lead’s hypotheses', () => {
  const simulator = proposing({ autonomy: 'autonomous' });
  expect(simulator.now.ending).toBe('done');
  expect(jobsOf(simulator, 'hypothesis').map(({ task }) => task)).toEqual(['one-idea', 'another']);
  expect(simulator.completed.find(({ type }) => type === 'decision')?.request).toMatchObject({
    gate: 'G1',
    by: 'adviser',
  });
});

test.each<[string, Parameters<typeof proposing>]>([
  ['until you approve', [{}]],
  ['no second model', [{ autonomy: 'autonomous', degraded: true }]],
  ['human floor', [{ autonomy: 'autonomous' }, 'npm publish']],
  ['low confidence', [{ autonomy: 'autonomous' }, 'bench', verdict('pass', 'low')]],
  ['something blocking', [{ autonomy: 'autonomous' }, 'bench', verdict('fix')]],
])('G1 waits for the user: %s', (why, setup) => {
  const simulator = proposing(...setup);
  expect(simulator.dossier).toMatchObject({ gate: 'G1', why: expect.stringContaining(why) });
  expect(jobsOf(simulator, 'hypothesis')).toEqual([]);
});

test('the lead cannot replace the user’s metric, or propose one that pushes', () => {
  const simulator = proposing({ lab: { metric: 'mine' } }).answer('changes', 'Look at the cache');
  expect(jobsOf(simulator, 'propose')[1].prompt()).toContain('Look at the cache');
  expect(simulator.answer('approve').now.progress.metric?.command).toBe('mine');
  expect(proposing({}, 'git push').dossier).toMatchObject({
    gate: 'blocked',
    output: expect.stringContaining('refused'),
  });
});

test('the human floor holds in a lab at every autonomy level, and holds up no other lane', () => {
  const lab = { hypotheses: ['floor', 'asking', 'sound'], metric: 'bench' };
  const setup = { lab, autonomy: 'autonomous', concurrency: 2, behaviourOf: (id: string) => id } as Setup;
  const simulator = new Simulator(setup).settle();
  expect(simulator.now.progress.units.map(({ state }) => state)).toEqual(['waiting', 'waiting', 'finished']);
  expect(simulator.dossier).toMatchObject({ gate: 'floor', title: 'Hypothesis floor changed .env' });
  expect(simulator.answer('revert').dossier).toMatchObject({ gate: 'floor', output: 'npm publish' });
  expect(simulator.answer('refuse').now).toMatchObject({
    ending: 'done',
    progress: { units: { 0: { change: { files: 1 } } } },
  });
});

test('the same task goes to each agent and model', () => {
  const agents = ['one', { agent: 'two', model: 'large' }, 'one'];
  const { units } = new Simulator({ lab: { agents } }).now.progress;
  expect(units.map(({ id, agent, text }) => [id, agent, text])).toEqual([
    ['one', 'one', 'Why?'],
    ['two-large', 'two · large', 'Why?'],
    ['one-2', 'one', 'Why?'],
  ]);
});

test('by judgement, a passed lane ranks first, and a tie has no leader', () => {
  const result = ({ task }: Job) => verdict(task === 'weak' ? 'fix' : 'pass');
  const judged = (hypotheses: string[]) => new Simulator({ lab: { hypotheses }, result }).settle().now.progress;
  expect(judged(['weak', 'good'])).toMatchObject({ leader: 'good', units: [{ rank: 2 }, { rank: 1 }] });
  expect(judged(['good', 'equal'])).toMatchObject({ leader: null, units: [{ rank: 1, tied: true }, { rank: 1 }] });
  expect(judged(['weak']).leader).toBeNull();
});

test('a lab in which no lane reported is partial', () => {
  const { now } = new Simulator({
    lab: { hypotheses: ['one'], metric: 'bench' },
    behaviourOf: () => 'timeout',
  }).settle();
  expect(now).toMatchObject({
    ending: 'partial',
    progress: { conclusion: 'No clear winner. No lane could be ranked.' },
  });
});
