import { expect, test } from 'vitest';
import type { Job } from '../runs/actions.ts';
import { next } from './next.ts';
import { planOf, type Setup, Simulator, task } from './testing/simulator.ts';
import { verdict } from './testing/world.ts';

const [sonnet, opus, codex] = [
  { agent: 'claude', model: 'sonnet' },
  { agent: 'claude', model: 'opus' },
  { agent: 'codex' },
];
const plan = planOf(task('a'), task('b', { after: ['a'] }));
const critical = planOf(task('a', { risk: 'critical' }), task('b', { after: ['a'] }));
const asked = (run: Simulator) => run.requests('dossier').map(({ dossier }) => dossier.title);

interface Options extends Partial<Setup> {
  adviser: object;
  settings?: object;
  standIn?: (job: Job) => object | false;
}

function start({ adviser, settings, standIn, ...setup }: Options) {
  const run = new Simulator({ plan, autonomy: 'autonomous', ...setup });
  const { state, world } = run;
  const team = { lead: sonnet, worker: sonnet, adviser };
  state.input = { ...state.input, team };
  state.run = { ...state.run, settings: { ...state.run.settings, roles: team, ...settings } };
  const perform = world.perform.bind(world);
  world.perform = (action) =>
    action.type === 'job' ? { ...perform(action), standIn: standIn?.(action.request) || undefined } : perform(action);
  run.now = next(state);
  return run.settle();
}

test('another model of one family passes a plan only with the user’s leave, and the same model never', () => {
  const settings = { degradedAdviserPasses: true };
  expect(start({ adviser: opus }).dossier?.why).toContain('degraded_adviser_passes');
  expect(start({ adviser: sonnet, settings }).dossier?.why).toContain('no second model');
  expect(start({ adviser: opus, settings, plan: critical }).dossier?.why).toContain('critical');

  const allowed = start({ adviser: opus, settings });
  expect(allowed.now.ending).toBe('done');
  expect(allowed.decisions[0]?.who).toBe('claude · opus (degraded: another model of the same family)');
});

test('critical work that a degraded adviser passes waits for the user, once', () => {
  expect(start({ adviser: codex, plan: critical }).answer('approve').now.ending).toBe('done');

  const run = start({ adviser: opus, plan: critical }).answer('approve');
  expect(run.dossier).toMatchObject({ recommended: 'accept', why: expect.stringContaining('critical') });
  expect(run.world.workIn(run.world.tip)).toEqual([]);
  expect(run.answer('accept').now.ending).toBe('done');
  expect(asked(run).slice(1)).toEqual(['Critical work needs your review: Wave 1']);
});

test('a final fix to critical work is put to the user too', () => {
  let reviews = 0;
  const result = ({ job }: Job) => (job === 'review' && ++reviews === 4 ? verdict('fix') : undefined);
  const files = (id: string) => (id === 'b' ? ['b.txt'] : ['a.txt']);
  const run = start({ adviser: opus, plan: critical, result, files }).answer('approve').answer('accept');
  expect(run.dossier?.title).toBe('Critical work needs your review: the finished work');
});

test('commits and the adviser’s standing follow whoever really did the work', () => {
  const run = start({ adviser: codex, plan: critical, standIn: ({ task: id }) => id === 'a' && codex });
  run.answer('approve');
  expect(run.requests('commit')[0]?.message).toMatch(/Espalier-Task: a\nEspalier-Agent: codex$/);
  expect(run.dossier?.verified.at(-1)?.text).toBe('codex (degraded: no second model) says pass');
});

test.each([
  ['lead', codex, 'codex'],
  ['adviser', sonnet, 'claude · sonnet'],
])('a stand-in for the %s can degrade the review of a plan', (role, agent, name) => {
  const run = start({ adviser: codex, led: true, standIn: (job) => job.role === role && agent });
  expect(run.dossier?.verified.at(-1)?.text).toContain(`${name} (degraded: no second model)`);
});

test('G1 counts the jobs to come, and says where a budget cannot hold', () => {
  const run = start({ adviser: codex, autonomy: 'gated', settings: { budget: { usd: 5, tokens: 1e6, jobs: 5 } } });
  const { verified, risks } = run.dossier;
  const before = run.requests('job').length;
  const taken = run.answer('approve').requests('job').length - before;
  expect(verified[1].text).toContain(`It takes ${taken} more jobs`);
  expect(risks).toEqual([
    expect.stringContaining('cannot count the cost of codex'),
    expect.stringContaining('more jobs than its budget of 5'),
  ]);
});
