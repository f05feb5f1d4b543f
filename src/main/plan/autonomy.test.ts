import { describe, expect, test } from 'vitest';
import { planOf, type Setup, Simulator, task } from './testing/simulator.ts';
import { verdict } from './testing/world.ts';

const plan = planOf(task('a'), task('b', { after: ['a'] }));
const start = (setup: Partial<Setup>) => new Simulator({ plan, ...setup }).settle();
const gatesAsked = (run: Simulator) => run.requests('dossier').map(({ dossier }) => dossier.gate);
const verifyFails: Setup['fails'] = ({ name }) => name === 'verify';
const adjudicates =
  (said: string, rest = {}): Setup['result'] =>
  ({ job }) =>
    job === 'adjudicate' ? verdict(said, rest) : undefined;

test('manual asks at G1, before each repair, at G3 and at the end', () => {
  let broken = true;
  const run = start({ autonomy: 'manual', fails: ({ name }) => broken && name === 'verify' });
  run.answer('approve').answer('retry').answer('retry').answer('retry');
  broken = false;
  run.answer('retry').answer('accept');
  expect(gatesAsked(run)).toEqual(['G1', 'G2', 'G2', 'G2', 'G3', 'G4']);
  expect(run.now.ending).toBe('done');
});

test('gated asks once when all goes well', () => {
  const run = start({}).answer('approve');
  expect(gatesAsked(run)).toEqual(['G1']);
  expect(run.now.ending).toBe('done');
});

test('gated makes exactly three repairs, starts no later Wave, and does not defer unasked', () => {
  const run = start({ fails: verifyFails, result: adjudicates('defer') }).answer('approve');
  const jobs = run.requests('job').filter(({ role }) => role === 'worker');
  expect(jobs.map((job) => `${job.job} ${job.task}`)).toEqual(['implement a', 'repair a', 'repair a', 'repair a']);
  expect(run.dossier).toMatchObject({ gate: 'G3', recommended: 'skip' });
});

describe('autonomous', () => {
  test('passes G1 and records who did', () => {
    const run = start({ autonomy: 'autonomous' });
    expect(run.now.ending).toBe('done');
    expect(run.decisions).toMatchObject([{ gate: 'G1', option: 'approve', by: 'adviser', who: 'two' }]);
  });

  test.each<[string, Partial<Setup>]>([
    ['no second model', { degraded: true }],
    ['critical', { plan: planOf(task('a', { risk: 'critical' })) }],
    ['blocking', { result: () => verdict('escalate') }],
    ['blocking', { result: () => verdict('fix') }],
    ['low confidence', { result: () => verdict('pass', { confidence: 'low' }) }],
    ['no verdict', { result: () => 'nonsense' }],
    ['already fail', { fails: () => true }],
  ])('asks at G1: %s', (why, setup) => {
    expect(start({ autonomy: 'autonomous', ...setup }).dossier).toMatchObject({
      gate: 'G1',
      why: expect.stringContaining(why),
    });
  });

  test('lets the adviser send the lead’s plan back twice, and then asks', () => {
    const run = start({
      autonomy: 'autonomous',
      led: true,
      result: ({ job }) => (job === 'review' ? verdict('fix') : undefined),
    });
    expect(run.now.progress.revision).toBe(3);
    expect(run.dossier).toMatchObject({ gate: 'G1', recommended: 'changes' });
  });

  test('takes a defer unasked, which blocks dependants', () => {
    const run = start({ autonomy: 'autonomous', fails: verifyFails, result: adjudicates('defer') });
    expect(run.statuses).toEqual({ a: 'skipped', b: 'blocked' });
    expect(run.now.ending).toBe('partial');
  });

  test.each([
    ['fix', 'high', 'retry'],
    ['pass', 'high', 'revise'],
    ['escalate', 'high', 'takeover'],
    ['defer', 'low', 'skip'],
  ])('asks at G3 on %s with %s confidence, and recommends %s', (said, confidence, recommended) => {
    const run = start({ autonomy: 'autonomous', fails: verifyFails, result: adjudicates(said, { confidence }) });
    expect(run.dossier).toMatchObject({ gate: 'G3', recommended, confidence });
  });

  test('never defers a critical task unasked', () => {
    const critical = planOf(task('a', { risk: 'critical' }));
    const run = start({ plan: critical, autonomy: 'autonomous', fails: verifyFails, result: adjudicates('defer') });
    expect(run.answer('approve').dossier).toMatchObject({ gate: 'G3', why: expect.stringContaining('critical') });
  });

  test('takes at most three skips unasked when five tasks fail side by side', () => {
    const five = planOf(...['a', 'b', 'c', 'd', 'e'].map((id) => task(id)));
    const run = start({ plan: five, autonomy: 'autonomous', fails: verifyFails, result: adjudicates('defer') });
    expect(Object.values(run.statuses).toSorted()).toEqual(['skipped', 'skipped', 'skipped', 'waiting', 'waiting']);
  });

  test('asks after three skips, and counts afresh once the user has answered', () => {
    const five = planOf(...['a', 'b', 'c', 'd', 'e'].map((id) => task(id, { scope: ['*.txt'] })));
    const run = start({ plan: five, autonomy: 'autonomous', fails: verifyFails, result: adjudicates('defer') });
    expect(run.dossier).toMatchObject({ task: 'd', why: expect.stringContaining('3 tasks') });
    expect(run.answer('skip').now.ending).toBe('partial');
  });
});
