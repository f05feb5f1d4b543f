import { expect, test } from 'vitest';
import { planOf, Simulator, task } from '../testing/simulator.ts';
import { verdict } from '../testing/world.ts';
import { gatesBrief, mutationFloor, profilesBrief, unknownProfiles } from './profiles.ts';

const TOOL = {
  language: 'text',
  isBlocking: true,
  files: ['*.txt'],
  exclude: [],
  command: 'mutate',
  report: 'r.json',
  config: ['two.*'],
};
const SURFACES = [{ id: 'shop', ui: 'human-ui', terms: {}, routes: ['/cart'] }];
const OVERFLOW = { route: '/cart', viewport: '375×667', rule: 'overflow', element: 'div', text: '', what: 'is wide' };

/** `probe` gives what a mutation or layout check finds, from the work under it. `isSoft` stands for an override. */
function approved({ plan, settings = {}, probe = () => ({}), isSoft = () => false, ...script }) {
  const simulator = new Simulator({ plan, ...script });
  simulator.state.run = { ...simulator.state.run, settings: { ...simulator.state.run.settings, ...settings } };
  const { world } = simulator;
  const perform = world.perform.bind(world);
  world.perform = (action) => {
    const { request } = action;
    const plain = perform(action);
    const result = request.probe ? { ...plain, ...probe(world.workIn(request.commit)) } : plain;
    const hasFailed = result?.outcome === 'failed' || request.passed === false;
    return hasFailed && isSoft(request.gate) ? { ...result, outcome: 'tolerated', remark: 'warned' } : result;
  };
  return simulator.answer('approve');
}

function named(simulator, type, name) {
  return simulator.requests(type).filter((request) => request.name === name);
}

function repairsOf({ tasks }) {
  return tasks.map(({ repairs }) => repairs);
}

test.each([
  [{}, [], 65],
  [{}, ['model', 'boundary'], 75],
  [{ risk: 'critical' }, ['property'], 90],
  [{ risk: 'critical' }, ['state-transition'], 82],
  [{ risk: 'low' }, ['metamorphic'], 60],
  [{ risk: 'critical', verify_profile: 'Money' }, [], 95],
  [{ risk: 'low', verify_profile: 'glue' }, [], 30],
])('a task with %j and criteria of the classes %j has a floor of %i', (rest, classes, floor) => {
  const plan = { criteria: classes.map((name) => ({ id: name, class: name })) };
  const profiles = { verify: { money: { floor: 95 }, glue: { floor: 30 } } };
  expect(mutationFloor({ criteria: classes, ...rest }, plan, { profiles }).floor).toBe(floor);
});

test('a project with no mutation tool and no web surface runs nothing more, and its worker is told nothing more', () => {
  const plan = planOf(task('one'));
  const simulator = approved({ plan });
  expect(simulator.requests('check').map(({ name }) => name)).toEqual(['test', 'verify', 'verify one', 'test']);
  expect(gatesBrief(plan.tasks[0], plan, {}) + profilesBrief({})).toBe('');
});

test('a floor that nothing can measure is shown as skipped, a profile’s checks run, and an unknown one is named', () => {
  const plan = planOf(task('one', { verify_profile: 'money' }), task('two', { design_profile: 'shiny' }));
  const settings = { profiles: { verify: { money: { checks: { ledger: { run: 'balance' } } } } } };
  const simulator = approved({ plan, settings });
  expect(named(simulator, 'finding', 'mutation')).toMatchObject([{ remark: 'skipped' }]);
  expect(named(simulator, 'check', 'profile money ledger')).toMatchObject([{ gate: 'Wave 1', command: 'balance' }]);
  expect(profilesBrief({ ...settings, try: 'serve' })).toMatch(/verify_profile: money.*design_profile: landing/s);
  expect(unknownProfiles(plan, settings)).toEqual([expect.stringContaining('no design profile named shiny')]);
});

test('weak tests go back to their own task alone, and a tool that is blocked can be waived', () => {
  const plan = planOf(task('one'), task('two'));
  const probe = (work) => (work.length === 2 ? { outcome: 'failed', culprits: ['two'] } : {});
  const repaired = approved({ plan, settings: { mutation: [TOOL] }, probe });
  expect([repaired.now.ending, repairsOf(repaired)]).toEqual(['done', [0, 1]]);

  const waived = approved({ plan, settings: { mutation: [TOOL] }, blocks: ({ request }) => request.probe }).answer(
    'waive',
  );
  expect([waived.now.ending, repairsOf(waived)]).toEqual(['done', [0, 0]]);
  expect(named(waived, 'finding', 'mutation')).toMatchObject([{ remark: 'skipped', detail: 'Waived by you. No disk' }]);
  expect(waived.now.progress.outcome.notVerified).toEqual([
    'The check mutation was skipped (Wave 1): Waived by you. No disk',
  ]);
  expect(named(repaired, 'check', 'mutation')[0].probe.changedConfig).toEqual(['two.txt']);
});

test('a surface is inspected once its last task is there, and again at the end if later work may have broken it', () => {
  const tasks = [task('api'), task('page', { after: ['api'] }), task('styles', { after: ['page'] })];
  const plan = {
    ...planOf(...tasks),
    surfaces: SURFACES,
    criteria: [{ id: 'AC-shop-1', text: 'A cart', risk: 'standard' }],
  };
  plan.tasks = plan.tasks.map((each) => ({ ...each, criteria: each.id === 'styles' ? [] : ['AC-shop-1'] }));
  // The fault that the first Wave makes is no part of the base, though it is there before the second.
  const probe = (work) => ({ violations: [1, 2, 4].includes(work.length) ? [OVERFLOW] : [] });
  const simulator = approved({ plan, probe, files: (id) => [id.startsWith('final') ? 'styles.txt' : `${id}.txt`] });

  expect(named(simulator, 'finding', 'layout').map(({ gate, passed }) => [gate, passed])).toEqual([
    ['Wave 2', false],
    ['Wave 2', true],
    ['Final', false],
    ['Final', true],
  ]);
  expect(simulator.now.ending).toBe('done');
});

test('a page that is still missing is never tolerated, and the base is inspected once for all repairs', () => {
  const missing = { ...OVERFLOW, rule: 'load', what: 'answered with status 404' };
  const plan = { ...planOf(task('page')), surfaces: SURFACES };
  const simulator = approved({ plan, probe: () => ({ violations: [missing] }) });
  expect([simulator.dossier.gate, repairsOf(simulator)]).toEqual(['G3', [3]]);
  expect(named(simulator, 'check', 'layout').filter(({ commit }) => commit === 'base')).toHaveLength(1);
});

test('an app that does not start costs a repair only if it started before the work', () => {
  const plan = { ...planOf(task('page')), surfaces: SURFACES };
  const broken = approved({ plan, probe: (work) => (work.length === 1 ? { outcome: 'failed' } : { violations: [] }) });
  expect([broken.now.ending, repairsOf(broken)]).toEqual(['done', [1]]);

  const neverStarted = approved({ plan, probe: () => ({ outcome: 'failed' }) });
  expect([neverStarted.dossier.gate, repairsOf(neverStarted)]).toEqual(['blocked', [0]]);
  expect(neverStarted.answer('waive').now.ending).toBe('done');
});

test('a check that fails after a stop has taken the lane’s build is run again from the first', () => {
  let isLost = true;
  const simulator = approved({
    plan: planOf(task('one')),
    fails: ({ gate, name }) => gate === 'Wave 1' && name === 'test' && isLost,
    says: () => ((isLost = false), { laneWasRebuilt: true }),
  });
  expect([simulator.now.ending, repairsOf(simulator)]).toEqual(['done', [0]]);
});

test('a page that loads on neither commit is not passed, and costs a repair only if the user says so', () => {
  const blank = { ...OVERFLOW, rule: 'load', what: 'is blank' };
  const plan = { ...planOf(task('page')), surfaces: SURFACES };
  const simulator = approved({ plan, probe: (work) => ({ violations: work.length < 2 ? [blank] : [] }) });
  expect([simulator.dossier.title, repairsOf(simulator)]).toEqual([expect.stringContaining('does not load'), [0]]);
  expect([simulator.answer('repair').now.ending, repairsOf(simulator)]).toEqual(['done', [1]]);
});

test('a failure is traced in a lane that has nothing built from the whole candidate', () => {
  const fails = ({ name }, work) => name === 'test' && work.length === 2;
  const { completed } = approved({ plan: planOf(task('one'), task('two')), fails });
  const traced = completed.findIndex(({ request }) => request.gate === 'Wave 1 bisect');
  expect(completed.slice(traced - 2, traced).map(({ type }) => type)).toEqual(['lane', 'land']);
});

test('the final gate repeats a profile’s check, though the last Wave ran another of that name', () => {
  const plan = planOf(
    task('one', { verify_profile: 'money' }),
    task('two', { verify_profile: 'time', after: ['one'] }),
  );
  const verify = { money: { checks: { own: { run: 'balance' } } }, time: { checks: { own: { run: 'tick' } } } };
  const checks = approved({ plan, settings: { profiles: { verify } } }).requests('check');
  expect(checks.filter(({ command }) => command === 'balance').map(({ gate }) => gate)).toEqual(['Wave 1', 'Final']);
});

const inWaves = (gate) => gate.startsWith('Wave');

test('a warning of the mutation gate stands, though its Wave then lands more work that passes', () => {
  const probe = (work) => (work.length === 1 ? { outcome: 'failed' } : {});
  const plan = planOf(task('one'), task('two'));
  const { now } = approved({ plan, settings: { mutation: [TOOL] }, probe, isSoft: inWaves, conflicts: () => true });
  expect([now.ending, now.progress.warned]).toEqual(['partial', ['mutation (Wave 1)']]);
  expect(now.progress.outcome.verified.join()).not.toMatch(/gate|verify/);
});

test('a warning goes with the work that it was about, or once the final gate has passed its check', () => {
  let reviews = 0;
  const rejected = approved({
    plan: planOf(task('one')),
    settings: { mutation: [TOOL] },
    probe: (work) => (work.length === 1 ? { outcome: 'failed' } : {}),
    result: ({ diff }) => (diff && reviews++ === 0 ? verdict('fix', { fix_instruction: 'Test it' }) : undefined),
    isSoft: inWaves,
  });
  expect([rejected.now.ending, repairsOf(rejected)]).toEqual(['done', [1]]);

  const expired = approved({
    plan: { ...planOf(task('page')), surfaces: SURFACES },
    probe: (work) => ({ violations: work.length === 1 ? [OVERFLOW] : [] }),
    files: () => ['page.txt'],
    isSoft: inWaves,
  });
  expect(named(expired, 'finding', 'layout').map(({ gate }) => gate)).toEqual(['Wave 1', 'Final', 'Final']);
  expect([expired.now.ending, expired.now.progress.warned]).toEqual(['done', []]);
});

test('a mutation tool is told that a warned check fails, and the warning stands while the final gate fails', () => {
  const fails = ({ name }, work) => name === 'test' && work.length > 0;
  const setup = { plan: planOf(task('one')), settings: { mutation: [TOOL] }, autonomy: 'manual' };
  const simulator = approved({ ...setup, fails, isSoft: inWaves }).answer('finish');
  expect(named(simulator, 'check', 'mutation')[0].probe.hasFailingTests).toBe(true);
  expect(simulator.now.progress.warned).toEqual(['test (Wave 1)']);
});
