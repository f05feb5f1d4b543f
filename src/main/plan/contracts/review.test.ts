import { expect, test } from 'vitest';
import { contractsOf } from '#shared/contract';
import { traceCriteria } from '#shared/trace';
import { CRITERION, MEMORY, planWith, SURFACE } from '../testing/contracts.ts';
import { planOf, Simulator, task } from '../testing/simulator.ts';
import { criticalWordIn } from './critical-words.ts';
import { formatContract, NOTHING_STORED, parseContract } from './files.ts';
import { reviewContracts } from './review.ts';

const FILE = '.espalier/contracts/export.yaml';
const contracts = contractsOf(planWith({ surfaces: [{ ...SURFACE, routes: ['/invoices'] }] }));
const review = (changes, stored = {}, isUsersOwn = false) =>
  reviewContracts(planWith(changes), { stored: { ...NOTHING_STORED, ...stored }, approved: undefined }, isUsersOwn);
const criterion = (changes) => ({ criteria: [{ ...CRITERION, ...changes }] });
const surface = (changes) => ({ surfaces: [{ ...SURFACE, ...changes }] });
const second = {
  criteria: [{ ...CRITERION, id: 'AC-export-2', text: 'More' }],
  tasks: [task('b', { criteria: ['AC-export-2'] })],
};

test.each([
  [{}, []],
  [criterion({ source: [...CRITERION.source, 'T4'] }), ['No term of a contract is the source of AC-export-1']],
  [criterion({ source: [] }), ['is the source of AC-export-1', 'No criterion comes from I3, I5, I6, T3 of export']],
  [surface({ terms: { ...SURFACE.terms, t1: 'A file' } }), ['No criterion comes from T1 of export']],
  [{ ...surface({ terms: { I3: 'x', I4: 'y' } }), ...criterion({ source: ['I3', 'I4'] }) }, ['lacks T3, I5.']],
  [{ tasks: [task('a')] }, ['No task covers AC-export-1']],
  [{ tasks: [task('a', { criteria: [CRITERION.id], verify: 'npm test || true' })] }, ['No check that can fail']],
  [{ tasks: [task('a', { criteria: [CRITERION.id], verify: 'npm test || echo no' })] }, ['No check that can fail']],
  [criterion({ after: ['AC-export-9'] }), ['A dependency of AC-export-1']],
  [criterion({ after: [CRITERION.id] }), ['run in a circle']],
  [criterion({ class: undefined }), ['No class']],
  [surface({ oracle: undefined }), ['no tag for oracle']],
  [{ ...criterion({ id: 'one', surface: 'export' }), tasks: [task('a', { criteria: ['one'] })] }, ['Not named']],
  [{ surfaces: undefined, criteria: [{ id: CRITERION.id, text: 'A plain plan file' }] }, []],
])('the gaps of %j', (changes, gaps) => {
  expect(review(changes).contract.gaps).toEqual(gaps.map((gap) => expect.stringContaining(gap)));
});

test('critical words are whole words, in three languages', () => {
  const critical = [
    'A Payment is taken once.',
    'It is rolled back',
    'Unauthorised users are refused',
    'No data-loss',
    '決済が二重にならない',
    '管理者の権限が必要',
    '失败时回滚',
    '没有权限的用户',
  ];
  const others = [
    'The auditorium page loads',
    'npm audit is clean',
    'Sorts by `payment`',
    'Rename payment_id in src/audit.ts',
    'The scrollback is kept',
    '解決済みの課題を隠す',
    'スクロールバックを保つ',
    '列表可以来回滚动',
    '显示评审计划',
    '版权限制的说明',
  ];
  expect([...critical, ...others].filter(criticalWordIn)).toEqual(critical);
});

test('a critical word or impact raises a criterion, and only a person can say that it is low', () => {
  const riskOf = (...given) => review(...given).plan.criteria[0].risk;
  expect(riskOf({})).toBe('standard');
  expect(riskOf(surface({ failure_impact: 'data-loss' }))).toBe('critical');
  expect(riskOf(criterion({ text: 'Refunds add up', risk: 'low' }))).toBe('critical');
  expect(riskOf(criterion({ text: 'Refunds add up', risk: 'low' }), {}, true)).toBe('low');

  const tasks = [task('a', { criteria: [CRITERION.id], risk: 'low' })];
  const talkedDown = { ...criterion({ text: 'Refunds add up' }), tasks };
  expect([false, true].map((own) => review(talkedDown, {}, own).plan.tasks[0].risk)).toEqual(['critical', 'low']);
});

test('what a plan leaves out of an existing contract stays, and adding to it is no change', () => {
  const { plan, contract } = review(
    { ...surface({ terms: { T1: 'A file' }, oracle: undefined, ui: undefined }), ...second },
    contracts,
  );
  expect(plan.surfaces[0].terms).toEqual({ ...SURFACE.terms, T1: 'A file' });
  expect(contract).toMatchObject({ changes: [], existing: ['export'] });
  expect(review(criterion({ class: undefined, source: undefined }), contracts)).toMatchObject({
    plan: { criteria: [CRITERION] },
    contract: { changes: [], gaps: [] },
  });
});

test.each([
  [{}, null],
  [second, null],
  [surface({ terms: { I6: 'In euros' } }), 'Changes export I6 in the contract from "In cents" to "In euros"'],
  [surface({ id: 'Export', terms: { I3: 'Any' } }), 'Changes export I3'],
  [surface({ terms: {}, remove: ['i5'] }), 'Deletes export I5'],
  [{ ...surface({ remove: [CRITERION.id] }), ...second }, 'Deletes AC-export-1'],
  [{ surfaces: undefined, ...criterion({ text: 'Totals are close' }) }, 'Changes AC-export-1'],
  [criterion({ risk: 'low' }), 'Changes AC-export-1 risk'],
  [criterion({ class: 'model' }), 'Changes AC-export-1 class'],
  [criterion({ surface: 'other' }), 'Changes AC-export-1 surface'],
  [criterion({ source: ['I3', 'I6', 'T3'] }), 'Deletes AC-export-1 source from the contract: "I5"'],
  [surface({ routes: [] }), 'Deletes export routes'],
  [surface({ failure_impact: 'cosmetic' }), 'Changes export failure_impact'],
  [{ tasks: [task('a', { criteria: [CRITERION.id], scope: [FILE] })] }, 'may edit the contracts'],
])('under autonomous, %j waits at G1 for: %s', (changes, risk) => {
  const run = new Simulator({ plan: planWith(changes), autonomy: 'autonomous', memory: MEMORY, contracts }).settle();
  expect(run.now.ending).toBe(risk ? undefined : 'done');
  expect(run.dossier?.risks.join('\n') ?? null).toEqual(risk && expect.stringContaining(risk));
});

test('a task changes a contract’s file only where G1 said so, or the user allows it', () => {
  const result = ({ role }) => (role === 'worker' ? { outside_scope: [{ path: FILE, reason: 'Easier' }] } : undefined);
  const start = (scope) =>
    new Simulator({ plan: planOf(task('a', { scope })), memory: MEMORY, files: () => [FILE], result }).answer(
      'approve',
    );
  for (const scope of ['**', 'a.txt']) {
    const run = start(scope);
    expect(run.dossier.risks).toEqual([expect.stringContaining(`Allowing ${FILE} changes a contract`)]);
    expect(run.answer('widen').now.ending).toBe('done');
  }
  expect(start('./.espalier/contracts').now.ending).toBe('done');
});

test('a contract that cannot be read is not passed over', () => {
  const unreadable = [{ surface: 'export', path: 'export.yaml', problem: 'Bad.' }];
  expect(review({}, { unreadable }).contract.changes).toEqual([expect.stringContaining('export.yaml cannot be read')]);
});

test('with no knowledge folder, a revision still cannot drop an approved criterion unasked', () => {
  const plans = [planWith(), planWith(second)];
  const result = ({ job }) => (job === 'plan' ? plans.shift() : undefined);
  const run = new Simulator({ plan: planWith(), led: true, autonomy: 'autonomous', result }).settle();
  expect(run.now.ending).toBe('done');
  expect(run.requests('commitContracts')).toEqual([]);
  run.revise({ note: 'Again', keepWaves: 0 }).settle();
  expect(run.dossier.risks).toContain('Deletes AC-export-1 from the contract: "Totals match"');
});

test.each([
  [planWith(), []],
  [planWith({ tasks: [task('a')] }), ['No task covers AC-export-1']],
  ['Sorry', ['No task covers AC-export-1']],
])('the lead gets one chance to close the gaps', (again, gaps) => {
  const results = [planWith({ tasks: [task('a')] })];
  const result = ({ job }) => (job === 'plan' ? (results.shift() ?? again) : undefined);
  const run = new Simulator({ plan: planWith(), led: true, reading: { size: 'standard' }, result }).settle();
  expect(run.dossier.gate).toBe('G1');
  expect(run.now.progress.contract.gaps).toEqual(gaps);
});

test('a contract’s file reads back as it was written, and a bad one says why', () => {
  const read = parseContract(
    formatContract(contracts, (text) => text),
    'export',
  );
  expect(read).toMatchObject({ ok: true, value: contracts });
  const problems = ['', 'a: [', 'surface: { id: other }', 'surface: { id: export, terms: { I9: x } }'].map(
    (text) => parseContract(text, 'export').problems[0],
  );
  expect(problems).toEqual(
    ['must be a set of keys', 'not valid YAML', 'must be other.yaml', 'I1 to I6'].map((part) =>
      expect.stringContaining(part),
    ),
  );
});

test('a criterion is verified only by a check that passed on the latest work', () => {
  const run = new Simulator({ plan: planWith({ criteria: [CRITERION, ...second.criteria] }) }).settle();
  const statuses = (gates) => traceCriteria(run.now.progress, gates).map(({ status }) => status);
  expect(statuses([])).toEqual(['unfinished', 'uncovered']);
  const passed = { command: 'test a', task: 'a', commit: run.answer('approve').now.progress.tip, outcome: 'passed' };
  expect(statuses([passed])[0]).toBe('verified');
  expect(statuses([{ ...passed, commit: 'older' }])[0]).toBe('unverified');
  expect(statuses([passed, { ...passed, outcome: 'failed' }])[0]).toBe('unverified');
  const projectCheck = { ...passed, task: null };
  expect(statuses([{ ...passed, outcome: 'warned' }, projectCheck])[0]).toBe('unverified');
});
