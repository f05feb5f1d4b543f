import { describe, expect, test } from 'vitest';
import { planOf, type Setup, Simulator, task } from './testing/simulator.ts';
import { BASE, verdict } from './testing/world.ts';

const plan = planOf(task('a'), task('b'), task('c', { after: ['b'] }));
const start = (setup: Partial<Setup>) => new Simulator({ plan, ...setup }).settle();
const approved = (setup: Partial<Setup>) => start(setup).answer('approve');
const repairs = (run: Simulator) => Object.fromEntries(run.tasks.map((state) => [state.task.id, state.repairs]));
const lastPrompt = (run: Simulator, kind: string) =>
  run
    .requests('job')
    .findLast(({ job }) => job === kind)
    ?.prompt();
const times = (work: string[], id: string) => work.filter((each) => each === id).length;
const reviews =
  (gate: string, said: object): Setup['result'] =>
  (job) =>
    job.prompt().includes(`the gate "${gate}"`) ? said : undefined;

describe('before the work', () => {
  test('changes at G1 reach the lead, and the new revision says what changed', () => {
    const run = start({ result: ({ job }) => (job === 'plan' ? planOf(task('a')) : undefined) }).answer(
      'changes',
      'Only a',
    );
    expect(lastPrompt(run, 'plan')).toContain('Only a');
    expect(run.dossier).toMatchObject({ gate: 'G1', output: 'Removed task b\nRemoved task c' });
  });

  test.each([
    ['answer', 'Blue'],
    ['assume', 'your own judgement'],
  ])('%s to a question reaches the lead', (option, text) => {
    const run = start({ led: true, result: () => ({ questions: ['Which colour?'] }) }).answer(option, 'Blue');
    expect(lastPrompt(run, 'plan')).toContain(text);
  });

  test('an invalid plan goes back twice with its errors, and then blocks', () => {
    const run = start({ led: true, result: () => ({ title: 'T', tasks: [task('a', { after: ['x'] })] }) });
    expect(run.requests('job')).toHaveLength(3);
    expect(lastPrompt(run, 'plan')).toContain('Task "a" comes after "x"');
    expect(run.dossier?.gate).toBe('blocked');
  });

  test('a tolerated base failure is reported, and never covers a verify command', () => {
    const run = approved({ fails: ({ name }) => name === 'test' && 'tolerated' });
    expect(run.now.ending).toBe('done');
    expect(run.now.progress.outcome?.notVerified.join()).toContain('tolerated: adds up');
    expect(run.requests('check').filter((check) => check.task && check.tolerated)).toEqual([]);
  });

  test('fix-first adds a Wave before the others, and tolerates nothing', () => {
    const run = start({ fails: ({ name }, work) => name === 'test' && work.length === 0 }).answer('fix-first');
    expect(run.world.workIn(run.world.tip)).toEqual(['fix-base+1', 'a', 'b', 'c']);
    expect(run.now).toMatchObject({ ending: 'done' });
    expect(run.now.progress.tolerated).toEqual({});
  });
});

describe('G3', () => {
  const atG3 = () => {
    const lane = { broken: true };
    return { lane, run: approved({ fails: (check) => lane.broken && check.task === 'b' }) };
  };

  test('retry gives three more repairs, with the note', () => {
    const run = atG3().run.answer('retry', 'Round first');
    expect(repairs(run).b).toBe(6);
    expect(run.requests('job').some((job) => job.prompt().includes('Round first'))).toBe(true);
  });

  test('skip lands the rest of the Wave and blocks dependants', () => {
    const run = atG3().run.answer('skip');
    expect(run.statuses).toEqual({ a: 'done', b: 'skipped', c: 'blocked' });
    expect(run.now.ending).toBe('partial');
  });

  test('a lane that is handed back is verified, at no cost in repairs', () => {
    const { run, lane } = atG3();
    expect(run.answer('takeover').answer('handback').dossier?.gate).toBe('G3');
    lane.broken = false;
    expect(run.answer('takeover').answer('handback').now.ending).toBe('done');
    expect(repairs(run).b).toBe(3);
  });

  test('revise tells the lead why, and returns to G1', () => {
    const run = atG3().run.answer('revise', 'Split it');
    expect(lastPrompt(run, 'plan')).toMatch(/Task b could not be finished.*Split it/s);
    expect(run.dossier?.gate).toBe('G1');
  });

  test('overrule lands work that only the reviewer objects to', () => {
    const run = approved({ result: reviews('Wave 1', verdict('fix', { tasks: ['a'] })) });
    expect(repairs(run)).toEqual({ a: 3, b: 0, c: 0 });
    expect(run.answer('overrule').now.ending).toBe('done');
  });

  test('an escalated review is sent back or accepted', () => {
    const run = approved({ result: reviews('Wave 2', verdict('escalate')) }).answer('retry', 'Quote it');
    expect(lastPrompt(run, 'repair')).toContain('Quote it');
    expect(run.answer('accept').now.ending).toBe('done');
  });
});

describe('what costs no repair', () => {
  const files = (id: string) => [`${id}.txt`, ...(id === 'a' ? ['extra.txt'] : [])];

  test.each([
    ['revert', ['a.txt']],
    ['widen', ['a.txt', 'extra.txt']],
  ])('a stray file, answered with %s', (option, landed) => {
    const run = approved({ files }).answer(option);
    expect(run.world.history(run.world.tip)[0]?.files).toEqual(landed);
    expect(repairs(run).a).toBe(0);
  });

  test('a justified file widens the scope, unless it is another task’s', () => {
    const justifies = (path: string): Partial<Setup> => ({
      files: (id) => [id === 'a' ? path : `${id}.txt`],
      result: ({ role }) =>
        role === 'worker' ? { summary: null, outside_scope: [{ path, reason: 'Exports' }] } : undefined,
    });
    expect(lastPrompt(approved(justifies('extra.txt')), 'review')).toContain('reason: Exports');
    expect(approved(justifies('c.txt')).dossier?.title).toContain('outside its scope');
  });

  test('a blocked step', () => {
    let blocked = true;
    const run = approved({ blocks: (action) => blocked && action.type === 'commit' });
    blocked = false;
    expect(run.answer('retry').answer('skip').statuses).toEqual({ a: 'done', b: 'skipped', c: 'blocked' });
    expect(repairs(run)).toEqual({ a: 0, b: 0, c: 0 });
  });

  test('a conflict, which is done again on the new tip', () => {
    const run = approved({ conflicts: () => true });
    expect(
      run
        .requests('job')
        .filter((job) => job.task === 'b')
        .map(({ job }) => job),
    ).toEqual(['implement', 'implement']);
    expect(run.world.workIn(run.world.tip)).toEqual(['a', 'b', 'c']);
  });
});

describe('bisecting', () => {
  const ids = ['a', 'b', 'c', 'd', 'e'];

  test.each(ids)('sends a combined failure to %s alone', (id) => {
    const fails: Setup['fails'] = ({ name }, work) => name === 'test' && times(work, id) === 1;
    const run = approved({ plan: planOf(...ids.map((each) => task(each))), fails });
    expect(run.tasks.filter((state) => state.repairs > 0)).toMatchObject([{ task: { id }, repairs: 1 }]);
    expect(run.now.ending).toBe('done');
  });

  test('does not blame a task for a fault that it has repaired', () => {
    const run = approved({
      fails: ({ name }, work) => name === 'test' && (times(work, 'a') === 1 || times(work, 'b') === 1),
    });
    expect(repairs(run)).toEqual({ a: 1, b: 1, c: 0 });
  });

  test('blames a task that changed nothing for its own verify command', () => {
    const run = approved({
      files: (id) => (id === 'b' ? [] : [`${id}.txt`]),
      fails: ({ name }) => name === 'verify b',
    });
    expect(repairs(run)).toEqual({ a: 0, b: 3, c: 0 });
  });
});

describe('the final gate', () => {
  test('has two rounds of fixes, two more on retry, and may be finished as partial', () => {
    const run = approved({
      result: reviews('Final', verdict('fix')),
      files: (id) => [`${id.length > 1 ? 'a' : id}.txt`],
    });
    expect(run.tasks).toHaveLength(5);
    expect(run.answer('retry').tasks).toHaveLength(7);
    expect(run.answer('finish').now.ending).toBe('partial');
    expect(run.now.progress.outcome?.leftForYou[0]).toContain('The final gate did not pass');
  });

  test('runs a check whose paths no Wave changed', () => {
    const run = approved({ checks: [{ name: 'web', run: 'web', paths: ['web/**'] }] });
    expect(
      run
        .requests('check')
        .filter(({ name }) => name === 'web')
        .map(({ gate }) => gate),
    ).toEqual(['Base', 'Final']);
  });
});

test('a rewind keeps the Waves up to the one chosen, and moves the tip only after G1', () => {
  const run = approved({});
  const [first, second] = run.now.progress.waves;
  expect(() => run.revise({ keepWaves: 3 })).toThrow('has passed 2 Waves');
  expect(run.revise({ keepWaves: 1 }).settle().statuses).toEqual({ a: 'done', b: 'done', c: 'pending' });
  expect([run.now.progress.tip, run.world.tip]).toEqual([first?.tip, second?.tip]);
  expect(run.revise({ keepWaves: 0 }).now.progress.tip).toBe(BASE);
});
