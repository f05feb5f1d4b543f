import { expect, test } from 'vitest';
import { RemoteError } from '../git/remote-error.ts';
import { Simulator } from './testing/simulator.ts';

const HOUR = 3600_000;

test('failing, pending and failing again gets three fixes, one comment and one dossier, until a new cycle', async () => {
  const simulator = new Simulator();
  const { world } = simulator;
  world.ci = () => 'pending';
  for (let round = 0; round < 6; round++) {
    world.setCi('pending');
    await simulator.settle();
    world.setCi('code');
    await simulator.settle();
  }
  expect(world.pushes).toHaveLength(3);
  expect(world.said).toHaveLength(1);
  expect([...simulator.asked.values()].map(({ gate }) => gate)).toEqual(['G3']);

  const thread = world.thread();
  world.baseMoves();
  await simulator.settle();
  world.setCi('code');
  expect((await simulator.settle()).progress).toMatchObject({ status: 'blocked', fixes: 3 });
  expect(world.pushes).toHaveLength(4);
  expect(world.said.slice(1)).toMatchObject([{ thread: thread.id, body: expect.stringContaining('fixes 3/3') }]);
  expect(simulator.asked.size).toBe(1);

  world.ci = () => 'pass';
  simulator.answer('new-cycle', 'Look at the rounding');
  expect(await simulator.settle()).toMatchObject({ ending: 'done', progress: { status: 'ready', cycle: 2, fixes: 1 } });
  expect(simulator.prompts.at(-1)).toContain('Look at the rounding');
  expect(thread.isResolved).toBe(true);
});

test('the push itself refuses a fourth fix, and counts neither a rebase nor a push that was beaten', async () => {
  const simulator = new Simulator();
  const { world } = simulator;
  const push = (isFix: boolean, expected = world.tip) =>
    simulator.effect('pushPull', { commit: world.commit(world.tip, 'ours'), expected, cycle: 1, isFix });
  const results = [
    await push(true),
    await push(true, 'c0'),
    await push(false),
    await push(true),
    await push(true),
    await push(true),
  ];
  expect(results.map(({ outcome, fixes }) => `${outcome} ${fixes}`)).toEqual([
    'pushed 1',
    'moved 1',
    'pushed 1',
    'pushed 2',
    'pushed 3',
    'capped 3',
  ]);
  expect(world.pushes).toHaveLength(4);
});

test('a fix that landed just before a crash is counted once, though someone has since pushed on top', async () => {
  const simulator = new Simulator();
  const { world } = simulator;
  world.ci = () => 'code';
  world.fault = () => 'crash-after';
  while (world.pushes.length === 0) await simulator.step();
  world.someonePushes();
  expect((await simulator.settle()).progress.fixes).toBe(1);
  expect(simulator.open).toMatchObject([{ title: 'Someone else pushed to feature' }]);
});

test.each(['code', 'account', 'external'] as const)(
  'a job of class %s, rerun 8 times on one commit, is one event',
  async (fault) => {
    const simulator = new Simulator();
    const { world } = simulator;
    simulator.worker = () => ({ changes: false });
    for (let attempt = 1; attempt <= 9; attempt++) {
      world.setCi('pending', attempt);
      await simulator.settle();
      world.setCi(fault);
      await simulator.settle();
    }
    expect(simulator.state.progress.events.filter(({ who }) => who === 'test')).toHaveLength(1);
    expect(simulator.prompts).toHaveLength(fault === 'code' ? 1 : 0);
    expect([...simulator.asked.values()]).toMatchObject([
      { reason: fault === 'account' ? 'missing_authority' : 'missing_input' },
    ]);
    expect([...world.reruns, ...world.pushes]).toEqual([]);
  },
);

test('polling adds nothing to the journal, and no checks is not a pass', async () => {
  const simulator = new Simulator();
  const { world } = simulator;
  world.ci = () => 'none';
  await simulator.settle();
  const steps = simulator.journal.size;
  for (let poll = 0; poll < 50; poll++) await simulator.settle();
  expect(world.looks).toBeGreaterThan(50);
  expect(simulator.journal.size).toBe(steps);
  expect(simulator.open).toEqual([]);

  simulator.now += HOUR;
  expect((await simulator.settle()).ending).toBeUndefined();
  expect(simulator.open).toMatchObject([{ title: 'No check has reported, which is not a pass' }]);
  world.setCi('pass');
  expect(await simulator.settle()).toMatchObject({ ending: 'done', actions: [] });
});

test('a fix that keeps failing the local checks is not pushed, costs no fix and answers no thread', async () => {
  const simulator = new Simulator();
  const { world } = simulator;
  world.thread();
  simulator.failsGate = () => true;
  expect((await simulator.settle()).progress.fixes).toBe(0);
  expect(simulator.prompts).toHaveLength(4);
  expect(simulator.prompts[1]).toContain('It failed here');
  expect([...world.pushes, ...world.said]).toEqual([]);

  simulator.failsGate = () => false;
  simulator.answer('retry');
  expect((await simulator.settle()).ending).toBe('done');
});

test('a thread stays open when it is only answered, or when its reviewer writes again during the fix', async () => {
  const simulator = new Simulator();
  const { world } = simulator;
  const [question, request, praise] = [world.thread(), world.thread(), world.thread()];
  const replies = ['answered', 'fixed', 'none'].map((outcome, index) => ({
    id: `R${index + 1}`,
    outcome,
    reply: 'Because.',
  }));
  simulator.worker = () => {
    if (simulator.prompts.length > 1) return { changes: false };
    request.comments++;
    return { changes: true, result: { replies } };
  };
  await simulator.settle();
  expect(world.said.map(({ thread, body }) => [thread, body.split('\n')[0]])).toEqual([
    [question.id, 'No change was made for this.'],
    [request.id, `Fixed in ${world.tip}.`],
    [request.id, 'No change was made for this.'],
  ]);
  expect([question, request, praise].filter(({ isResolved }) => isResolved)).toEqual([]);
});

test('a bot that answers every reply gets two answers on one commit, and one at the cap', async () => {
  const simulator = new Simulator();
  const { world } = simulator;
  const thread = world.thread();
  const { say } = world.forge;
  world.forge.say = async (saying) => {
    await say(saying);
    if (saying.thread) thread.comments++;
  };
  simulator.worker = () => ({ changes: false });
  expect((await simulator.settle()).progress.status).toBe('blocked');
  expect([simulator.prompts.length, world.said.length]).toEqual([2, 2]);

  simulator.worker = () => ({ changes: true });
  simulator.answer('retry');
  expect((await simulator.settle()).progress.fixes).toBe(3);
  expect(world.said.filter((each) => each.thread && each.body.includes('its cap'))).toHaveLength(1);
});

test('a rerun or a resolution that GitHub forbids is left to the user, and the cycle goes on', async () => {
  const simulator = new Simulator();
  const { world } = simulator;
  world.forge.rerun = world.forge.resolve = () => Promise.reject(new RemoteError('forbidden', 'No.'));
  world.ci = () => 'infrastructure';
  world.thread();
  expect((await simulator.settle()).progress.remaining.map(({ text }) => text)).toEqual([
    'test did not finish (failure)',
    'reviewer’s thread on a.ts is answered, and still open',
  ]);
  world.state = 'merged';
  expect((await simulator.settle()).ending).toBe('done');
});

test.each(['fix', 'rebase'])('a %s that holds a secret is not pushed, counted or tried again', async (work) => {
  const simulator = new Simulator();
  const { world } = simulator;
  world.leaks = () => ['a.ts'];
  if (work === 'fix') world.thread();
  else world.baseMoves(true);
  expect((await simulator.settle()).progress).toMatchObject({ status: 'blocked', fixes: 0 });
  expect([world.pushes, world.said, simulator.prompts.length]).toEqual([[], [], 1]);
  expect(simulator.open[0].verified.at(-1).text).toContain('one of your secrets in a.ts');
});

test.each(['fix', 'rebase'])('a check that the base fails too holds a %s until it is tolerated, once', async (work) => {
  const simulator = new Simulator('merged');
  const { world } = simulator;
  simulator.isBaseBroken = true;
  if (work === 'fix') world.thread();
  else world.baseMoves();
  await simulator.settle();
  expect(simulator.open).toMatchObject([{ title: 'The check test fails on the base too' }]);
  expect(world.pushes).toEqual([]);

  simulator.answer('tolerate');
  await simulator.settle();
  world.baseMoves();
  expect((await simulator.settle()).progress).toMatchObject({ status: 'ready', fixes: work === 'fix' ? 1 : 0 });
  expect([world.pushes.length, simulator.asked.size]).toEqual([2, 1]);
});

test('a rebase that breaks a check spends a fix on it, and a lagging head is not taken for a push', async () => {
  const simulator = new Simulator();
  const { world } = simulator;
  world.baseMoves();
  world.lagging = 'c0';
  simulator.failsGate = (commit) => !simulator.fixes.has(commit);
  expect((await simulator.settle()).progress).toMatchObject({ status: 'open', fixes: 1 });
  world.lagging = null;
  expect((await simulator.settle()).ending).toBe('done');
  expect([world.pushes.length, simulator.asked.size]).toEqual([1, 0]);
});

test('a child waits on a broken parent, with a dossier only when nobody is at work on it', async () => {
  const simulator = new Simulator();
  const { world } = simulator;
  world.ci = ({ base }) => (base === 'b0' ? 'code' : 'pass');
  world.parent = { number: 1, url: '', head: '', trouble: '#1 is failing', isMoving: true };
  await simulator.settle();
  expect(simulator.open).toEqual([]);
  world.parent = { ...world.parent, isMoving: false };
  await simulator.settle();
  expect(simulator.open).toMatchObject([{ title: 'It waits on its stack: #1 is failing' }]);

  world.parent = { ...world.parent, trouble: null };
  world.baseMoves();
  expect(await simulator.settle()).toMatchObject({ ending: 'done', progress: { fixes: 0 } });
  expect(simulator.prompts).toEqual([]);
});

test('outages back off and say so, a rate limit is waited out, and a 401 blocks', async () => {
  const simulator = new Simulator();
  const { forge } = simulator.world;
  const { look } = forge;
  const errors = [
    ...Array.from({ length: 7 }, () => () => new RemoteError('server', 'Failing.')),
    () => new RemoteError('rate_limited', 'Used up.', simulator.now + HOUR),
    () => new RemoteError('unauthorized', 'Sign in again.'),
  ];
  forge.look = () => (errors.length > 0 ? Promise.reject(errors.shift()()) : look());
  await simulator.settle();
  expect(simulator.waits.map((wait) => wait / 1000)).toEqual([30, 60, 120, 240, 480, 600, 600, 3600]);
  expect(simulator.notices.slice(-2)).toEqual([
    expect.stringContaining('is failing'),
    expect.stringContaining('rate limit'),
  ]);
  expect(simulator.open).toMatchObject([{ gate: 'blocked', unblock: 'Sign in again. Then try again.' }]);
  simulator.answer('retry');
  expect((await simulator.settle()).ending).toBe('done');
});
