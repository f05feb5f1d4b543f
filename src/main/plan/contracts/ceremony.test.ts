import { expect, test } from 'vitest';
import { planOf, Simulator, task } from '../testing/simulator.ts';
import { DESIGN, MEMORY, planWith, SURFACE } from '../testing/contracts.ts';
import { saysJustBuildIt } from './ceremony.ts';

const plain = planOf(task('a'), task('b'));
const jobs = (run) => run.requests('job').map(({ role, job }) => `${role} ${job}`);
const led = (reading, rest = {}) => new Simulator({ plan: plain, led: true, reading, ...rest }).settle();
const asking = (...turns) => ({ result: ({ job }) => (job === 'plan' ? turns.shift() : undefined) });
const question = (text) => ({ question: text, recommended: `Yes to ${text}` });

/** Prompts are built when they are read, so each is read as its job is done. */
function recording(result = () => undefined) {
  const prompts = {};
  const record = (job) => {
    (prompts[job.task ?? job.job] ??= []).push(job.prompt());
    return result(job);
  };
  return { prompts, result: record };
}

test.each([
  [{ size: 'quick' }, []],
  [{ size: 'standard' }, ['scout scout']],
  [{ size: 'large' }, ['scout scout', 'adviser analyse']],
  [{ size: 'full-spec' }, ['scout scout', 'adviser analyse']],
  [{ size: 'large', stance: 'direct' }, []],
  [{ size: 'large', stance: 'inline' }, []],
])('an agent that knows only plans and reviews gets through %j, by way of G1', (reading, extras) => {
  const run = led(reading);
  expect(jobs(run)).toEqual([...extras, 'lead plan', 'adviser review']);
  expect(run.dossier.gate).toBe('G1');
  expect(run.dossier.risks.filter((risk) => risk.startsWith('The lead planned without'))).toHaveLength(extras.length);
  expect(run.answer('approve').now.ending).toBe('done');
});

test('a scout that is blocked stops nothing, and is not sent again for a revision', () => {
  const run = led({ size: 'standard' }, { blocks: ({ request }) => request?.job === 'scout' });
  expect(run.dossier.risks).toContain('The lead planned without the scout’s notes: No disk');
  run.answer('changes', 'Smaller');
  expect(jobs(run).filter((job) => job === 'scout scout')).toHaveLength(1);
});

test('the notes feed an interview of three questions a turn, which becomes the requirements', () => {
  const turns = [{ questions: ['A', 'B', 'C', 'D'].map(question) }, { questions: [question('E')] }];
  const { prompts, result } = recording(({ job }) =>
    job === 'plan' ? turns.shift() : { scout: { notes: 'In ledger.ts' }, analyse: { notes: 'Mind the cents' } }[job],
  );
  const run = led({ size: 'large' }, { result, memory: MEMORY });
  expect(prompts.plan[0]).toMatch(/In ledger\.ts[^]*Mind the cents[^]*## The interview/);
  expect(run.dossier.title).toContain('3 questions');
  expect(run.dossier.output).toContain('3. C\n   → Yes to C');

  run.answer('answer', 'Only issued ones').answer('recommended');
  expect(prompts.plan[2]).toMatch(
    /Answer: Only issued ones[^]*E \(recommended: Yes to E\)\n\nAnswer: Use your recommended/,
  );
  expect(run.dossier.gate).toBe('G1');
  const { prd, notes } = run.requests('saveTask').at(-1);
  expect(prd).toContain('Answer: Only issued ones');
  expect(notes.research).toMatch(/In ledger\.ts[^]*Mind the cents/);
});

test.each([
  [{ size: 'quick' }, 'gated'],
  [{ size: 'standard' }, 'autonomous'],
])('the lead is not told to interview for %j under %s', (reading, autonomy) => {
  const { prompts, result } = recording();
  led(reading, { result, autonomy });
  expect(prompts.plan[0]).not.toContain('## The interview');
  expect(prompts.plan[0].includes('Write one task')).toBe(reading.size === 'quick');
});

test.each([
  ['assume', ''],
  ['answer', 'In euros. Just build it'],
  ['answer', 'いいから作って'],
])('%s "%s" ends the interview, and more questions go back to the lead', (option, note) => {
  const again = { questions: ['Which?'] };
  const run = led({ size: 'standard' }, asking(again, again)).answer(option, note);
  expect(run.dossier.gate).toBe('G1');
  expect(run.now.progress.interview).toMatchObject([{ answer: expect.stringContaining(note) }]);
});

test('an interview has a last turn, and none when the request says to just build it', () => {
  const questions = Array.from({ length: 4 }, () => ({ questions: ['Which?'] }));
  const run = led({ size: 'standard' }, asking(...questions));
  expect(run.answer('answer', '1').answer('answer', '2').answer('answer', '3').dossier.gate).toBe('G1');
  expect(led({ size: 'standard', request: 'Add an export, just build it' }, asking(questions[0])).dossier.gate).toBe(
    'G1',
  );
});

test('a lead that will not plan without its answer is answered in the end, not blocked', () => {
  const result = ({ job, prompt }) =>
    job === 'plan' && !prompt().includes('In euros') ? { questions: ['Which?'] } : undefined;
  const run = led({ size: 'standard', request: 'Add an export, just build it' }, { result });
  expect(run.dossier.gate).toBe('question');
  expect(run.answer('answer', 'In euros').dossier.gate).toBe('G1');
});

test('"just build it" counts only as a clause of its own', () => {
  const ending = [
    'JUST BUILD IT!',
    '1. Yes\n2. ok just do it',
    '円で。あとはお任せします',
    'とにかく作って',
    '用欧元，直接做吧',
    '别问了！',
  ];
  const others = [
    "don't just build it",
    'just build it with Vite',
    'Just build it?',
    'そのまま作ってはいけない',
    '不要直接做',
    '直接做一个按钮',
  ];
  expect([...ending, ...others].filter(saysJustBuildIt)).toEqual(ending);
});

test('the design comes before G1, goes to interface tasks alone, and outlasts an edit of the plan', () => {
  const plan = planWith({
    surfaces: [SURFACE, { ...SURFACE, id: 'page', ui: 'human-ui' }],
    criteria: ['export', 'page'].map((id) => ({
      id: `AC-${id}-1`,
      text: 'It works',
      class: 'model',
      source: Object.keys(SURFACE.terms),
    })),
    tasks: [task('api', { criteria: ['AC-export-1'] }), task('view', { criteria: ['AC-page-1'] }), task('other')],
  });
  const { prompts, result } = recording(({ job }) => (job === 'design' ? DESIGN : undefined));
  const run = led({ size: 'standard' }, { plan, result, memory: MEMORY });
  expect(run.dossier.verified.map(({ text }) => text)).toContain('The design covers invoices');

  run.revise({}).answer('approve');
  expect(prompts.design).toHaveLength(1);
  const given = (text) => ['api', 'view', 'other'].filter((id) => prompts[id][0].includes(text));
  expect(given(DESIGN.wireframes[0].drawing)).toEqual(['view']);
  expect(given(SURFACE.terms.I5)).toEqual(['api', 'view']);
  expect(run.requests('saveTask').at(-1).prd).not.toContain(DESIGN.sitemap);
  expect(run.requests('commitContracts')).toMatchObject([{ design: DESIGN }]);

  expect(jobs(led({ size: 'quick' }, { plan }))).not.toContain('lead design');
  expect(led({ size: 'standard' }, { plan }).dossier.risks.join()).toContain('No design was made');
});
