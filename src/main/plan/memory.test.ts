import { expect, test } from 'vitest';
import { withAddition } from '../runs/memory/input.ts';
import { next } from './next.ts';
import { planOf, Simulator, task } from './testing/simulator.ts';
import { verdict } from './testing/world.ts';

const plan = planOf(task('a'));
const memory = {
  folder: '.espalier',
  root: '/repo',
  developer: 'ann',
  journal: '## Session 4: Rounding',
  adopted: null,
  parent: null,
  additions: [],
};
const edits = { files: [{ path: '.espalier/spec/a.md', append: 'A rule.' }] };
const proposes = ({ job }) => (job === 'update-specs' ? edits : undefined);
const files = () => ['a.txt'];
const onBranch = (run) => run.world.workIn(run.world.tip);
const jobs = (run, kind) => run.requests('job').filter(({ job }) => job === kind);

function add(run, addition) {
  run.state.input = withAddition(run.state.input, addition);
  run.now = next(run.state);
  return run.settle();
}

test('with no knowledge folder a run asks for none of the memory’s steps', () => {
  const steps = (run) => run.answer('approve').completed.map(({ key }) => key);
  const [off, on] = [steps(new Simulator({ plan, led: true })), steps(new Simulator({ plan, led: true, memory }))];
  expect(off).toEqual(on.filter((key) => !/saveTask|readContracts|finish-/.test(key)));
  expect(on.length).toBeGreaterThan(off.length);
});

test('a proposal holds up nothing, later additions only move the branch forward, and carrying on repeats none', () => {
  const run = new Simulator({ plan, memory, files, result: proposes }).answer('approve');
  expect(run.now).toMatchObject({ ending: 'done', progress: { tip: run.world.tip } });
  const { status, ...proposal } = run.now.progress.memory.proposal;
  expect(status).toBe('waiting');
  const finished = run.world.history(run.world.tip);

  add(add(run, { pullUrl: 'https://example.com/1' }), { proposal, isAccepted: true });
  const memoryCommits = ['commitTask', 'commitJournal', 'commitPullUrl', 'commitProposal'];
  expect(onBranch(run)).toEqual(['a', ...memoryCommits]);
  expect(run.world.history(run.world.tip)[2]).toBe(finished[2]);
  expect(run.now.progress.memory.proposal.status).toBe('accepted');
  expect(jobs(run, 'update-specs')).toHaveLength(1);

  expect(onBranch(run.request('Shorter').settle())).toEqual(['a', 'changes+2', ...memoryCommits]);
  expect(run.now.progress.memory.proposal.status).toBe('waiting');
  expect(onBranch(run.revise({ keepWaves: 0 }).answer('approve'))).toEqual(['a', ...memoryCommits]);
  const judged = [
    ...jobs(run, 'review').flatMap(({ diff }) => diff?.to ?? []),
    ...run.requests('check').map(({ commit }) => commit),
  ];
  expect(judged.flatMap((commit) => run.world.workIn(commit))).not.toContain('commitTask');
  expect(
    run
      .requests('saveTask')
      .map((saved) => saved.status)
      .join(' '),
  ).toBe('planning in_progress in_progress planning in_progress');
});

test('a waiting proposal outlives a later Finish that has none', () => {
  const results = [edits, { files: [] }];
  const result = ({ job }) => (job === 'update-specs' ? results.shift() : undefined);
  const run = new Simulator({ plan, memory, files, result }).answer('approve');
  const { proposal } = run.now.progress.memory;

  expect(run.request('Shorter').settle().now.progress.memory).toEqual({ proposal });
  expect(results).toEqual([]);
});

test('a partial run is recorded, and not completed', () => {
  const fails = ({ command }) => command === 'test b';
  const run = new Simulator({ plan: planOf(task('a'), task('b')), memory, fails }).answer('approve').answer('skip');

  expect(run.now.ending).toBe('partial');
  const [{ isCompleted, checklist }] = run.requests('commitTask');
  expect(isCompleted).toBe(false);
  expect(checklist.filter((line) => line.startsWith('-'))).toEqual([
    '- [x] `a` Write a.txt',
    '- [ ] `b` Write b.txt (skipped)',
  ]);
  expect(run.requests('commitJournal')[0].nextSteps).toEqual([expect.stringContaining('b was skipped')]);
});

test.each([
  ['is not JSON', { result: ({ job }) => (job === 'update-specs' ? 'Sorry' : undefined) }, 'not valid JSON'],
  ['has another shape', {}, '`files` is missing'],
  ['is blocked', { blocks: ({ request }) => request?.job === 'update-specs' }, 'No disk'],
])('a proposal that %s is noted, with no second try', (_name, script, note) => {
  const run = new Simulator({ plan, memory, ...script }).answer('approve');
  expect(run.now.ending).toBe('done');
  expect(jobs(run, 'update-specs')).toHaveLength(1);
  expect(run.now.progress.outcome.leftForYou.at(-1)).toContain(note);
});

test('the lead is given the journal, and its notes reach the task without the rows that leave the repository', () => {
  const notes = {
    implement: [{ file: '../secret' }, { file: 'docs/a.md', reason: 'Why' }],
    check: 5,
    research: 'Found.',
  };
  const result = ({ job }) => (job === 'plan' ? { ...plan, notes } : undefined);
  const run = new Simulator({ plan, led: true, memory, result }).settle();

  expect(jobs(run, 'plan')[0].prompt()).toContain('Session 4: Rounding');
  expect(run.requests('saveTask').at(-1).notes).toMatchObject({
    implement: [{ file: 'docs/a.md' }],
    check: [],
    research: 'Found.',
  });
  expect(jobs(new Simulator({ plan, memory }).answer('approve'), 'implement')[0].prompt()).toContain('Session 4');
});

const analysed = (run) => jobs(run, 'repair').map(({ prompt }) => prompt().includes('First, find the root cause'));
const failsVerify = ({ name }) => name === 'verify';

test('a failure that comes back starts the next repair with an analysis, which reaches the adviser and G3', () => {
  const rootCause = { cause: 'It rounds once', category: 'Test gap', siblings: ['b.ts', 'c.ts'], prevention: 7 };
  const result = ({ prompt }) =>
    prompt().includes('First, find') ? { summary: 'Tried.', root_cause: rootCause } : undefined;
  const run = new Simulator({ plan, fails: failsVerify, result }).answer('approve');

  expect(analysed(run)).toEqual([false, true, true]);
  const analysis = 'repair 3 (test gap). Cause: It rounds once. Elsewhere: b.ts; c.ts.';
  expect(run.dossier).toMatchObject({ gate: 'G3', risks: [expect.stringContaining(analysis)] });
  expect(jobs(run, 'adjudicate')[0].prompt()).toContain(analysis);
  expect(run.decisions.filter(({ gate }) => gate === 'root cause')).toHaveLength(2);
});

test.each([
  ['other tests', [{ failures: ['x'] }, { failures: ['y'] }, { failures: ['x'] }], [false, false, true]],
  [
    'other times',
    ['took 31ms', 'took 7ms', 'no file'].map((output) => ({ failures: [], output })),
    [false, true, false],
  ],
])('failures with %s are told apart by what failed', (_name, said, expected) => {
  const waiting = [...said];
  const run = new Simulator({ plan, fails: failsVerify, says: () => waiting.shift() }).answer('approve');
  expect(analysed(run)).toEqual(expected);
  expect(run.dossier.risks).toEqual([expect.stringContaining('gave no root-cause analysis')]);
});

test('a failure that comes back at the final gate is analysed by the task that fixes it', () => {
  const checks = [{ name: 'docs', run: 'docs', paths: ['docs/**'] }];
  const fails = ({ gate, name }, work) => gate === 'Final' && name === 'docs' && work.length < 3;
  const result = ({ prompt }) => (prompt().includes('First, find') ? { root_cause: 'A stale link' } : undefined);
  const run = new Simulator({ plan, checks, files, fails, result }).answer('approve');

  expect(run.now.ending).toBe('done');
  expect(run.requests('decision')).toMatchObject([{ subject: 'Task final-fix+3', why: 'Cause: A stale link.' }]);

  const stuck = new Simulator({ plan, checks, files, fails: (check) => fails(check, []), result }).answer('approve');
  expect(stuck.dossier).toMatchObject({
    title: expect.stringContaining('final gate'),
    risks: [expect.stringContaining('Cause: A stale link.')],
  });
});

test('a reviewer’s second objection counts as the same failure', () => {
  const verdicts = ['One thing', 'Another'].map((rationale) => verdict('fix', { rationale }));
  const result = ({ job, diff }) => (job === 'review' && diff ? verdicts.shift() : undefined);
  expect(analysed(new Simulator({ plan, result }).answer('approve'))).toEqual([false, true]);
});
