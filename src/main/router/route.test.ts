import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { languageOf } from './language.ts';
import { readRequest } from './reading.ts';
import { routeOf } from './route.ts';
import { sizeOf } from './size.ts';
import cases from './testing/cases.json' with { type: 'json' };
import otherWording from './testing/other-wording.json' with { type: 'json' };

const ALL = [...cases, ...otherWording];
const NOW = new Date(2030, 0, 1, 22).getTime();

function read(request: string, situation = {}, mode?) {
  return readRequest(request, { runs: [], overrides: [], agents: ['mine'], now: NOW, ...situation }, mode);
}

function run(id: string, status: string, kind = 'plan') {
  return { id, status, kind, title: `Title of ${id}` };
}

test('every labelled request is read as labelled', () => {
  const labelled = ALL.map((each) => ({ ask: false, ...each }));
  expect(ALL.map(({ text }) => ({ text, ...routeOf(text) }))).toEqual(labelled);
});

test('a request that is quoted in a change to make steers nothing', async () => {
  const frames = [
    (text) => `Set the title to "${text}"`,
    (text) => `見出しを「${text}」に変更して`,
    (text) => `把标题改成“${text}”`,
  ];
  const property = fc.property(fc.constantFrom(...ALL), fc.constantFrom(...frames), ({ text }, frame) => {
    expect(routeOf(frame(text.replaceAll(/["「」]/g, '')))).toEqual({ mode: 'normal', ask: false });
  });
  await fc.assert(property, { seed: 8, numRuns: 400 });
});

test('any text is read, and only a plain reading of work is ever acted on without a question', async () => {
  const piece = fc.oneof(fc.constantFrom(...ALL.map(({ text }) => text)), fc.string({ unit: 'binary' }));
  const property = fc.property(fc.array(piece, { minLength: 1, maxLength: 4 }), (pieces) => {
    const { mode, stance, obstacle, question, choices } = read(pieces.join(', '));
    expect(choices.length > 0 || obstacle !== null).toBe(true);
    if (stance === 'harvest') expect(choices).toEqual([]);
    if (choices.length > 1 || (mode !== 'normal' && choices[0]?.deed.type === 'plan')) expect(question).not.toBeNull();
  });
  await fc.assert(property, { seed: 8, numRuns: 400 });
});

test('what lies in the middle of a long request, or in a code block, is not read', () => {
  const log = 'stop everything\n全部止めて\n'.repeat(10_000);
  expect(routeOf(`Fix the crash in this log:\n${log}`)).toEqual({ mode: 'normal', ask: false });
  expect(routeOf('It crashes\n```\nstop everything\n```').mode).toBe('normal');
  for (const unit of ['a', '"', '「', 'the ', 'て', '的', '1'])
    expect(routeOf(unit.repeat(200_000)).mode).toBe('normal');
});

test.each([
  ['Fix the typo in the README', 'quick', 'en'],
  ['Add a dark mode switch to the settings screen', 'quick', 'en'],
  ['Change the label to "保存する"', 'quick', 'en'],
  ['この誤字を確実に直して', 'quick', 'ja'],
  ['状態', 'quick', 'ja'],
  ['把 parseDate 的超时改成 30 秒', 'quick', 'zh'],
  ['Make search better', 'standard', 'en'],
  ['Let customers share their lists', 'standard', 'en'],
  ['請求書をPDFで出力できる機能を作って', 'standard', 'ja'],
  ['实现断点续传功能', 'standard', 'zh'],
  ['Migrate the backend from Express to Fastify', 'large', 'en'],
  ['Work through the whole roadmap, sprint by sprint', 'continuous', 'en'],
  ['決済基盤の移行を確実に実装して', 'full-spec', 'ja'],
])('%s is %s, in %s', (text, size, language) => {
  expect([sizeOf(text), languageOf(text)]).toEqual([size, language]);
});

describe('what a reading would do', () => {
  const pause = { kind: 'pause' };
  const all = { type: 'all' };

  test.each([
    ['Stop everything', pause, all, 86_400],
    ['Pause the labs for half an hour', pause, { type: 'mode', mode: 'lab' }, 1800],
    ['pause r0123abcd for 90 minutes', pause, { type: 'run', run: 'r0123abcd' }, 5400],
    ['定期スイープを明日まで停止', pause, { type: 'mode', mode: 'sweep' }, 11 * 3600],
    ['暂停所有任务两个小时', pause, all, 7200],
    ['Make the gates warnings', { kind: 'soft-gates' }, all, 7200],
    ['Change autonomy from autonomous to manual', { kind: 'autonomy', level: 'manual' }, all, 86_400],
    [
      'Use claude:opus as the adviser instead of codex',
      { role: 'adviser', assignment: { agent: 'claude', model: 'opus' } },
      all,
      86_400,
    ],
    ['ワーカーを3時間だけmineにして', { role: 'worker', assignment: { agent: 'mine' } }, all, 10_800],
  ])('%s', (text, change, scope, seconds) => {
    expect(read(text)).toMatchObject({ question: null, choices: [{ deed: { override: { change, scope, seconds } } }] });
  });

  test('which run is asked only when there are several, and in the request’s language', () => {
    const runs = [run('r1', 'paused'), run('r2', 'waiting'), run('r3', 'stopped'), run('r4', 'running', 'direct')];
    expect(read('继续', { runs })).toMatchObject({
      question: '要继续哪个运行？',
      choices: [{ id: 'r1' }, { id: 'r2' }],
    });
    expect(read('continue', { runs: runs.slice(2) })).toMatchObject({ question: null, choices: [{ id: 'r3' }] });
    expect(read('continue')).toMatchObject({ obstacle: 'There is no run to carry on.', choices: [] });
    expect(read('Pause this run', { runs: runs.slice(1) })).toMatchObject({ question: null, choices: [{ id: 'r2' }] });
    expect(read('Stop that one loop', { runs }).choices.map(({ id }) => id)).toEqual(['r1', 'r2', 'all']);
  });

  test('a pause of something unknown is asked about, and a feature that names gates is work', () => {
    const { question, choices } = read('Disable nightly cleanup jobs');
    expect([question, choices.map(({ id }) => id)]).toEqual(['Which do you mean?', ['all', 'plan']]);
    expect(read('Add a warning when a gate fails').mode).toBe('normal');
  });

  test('while a pause is active, resuming lifts it and nothing else', () => {
    const overrides = [
      { id: 'o1', change: pause, scope: all },
      { id: 'o2', change: { kind: 'soft-gates' }, scope: all },
    ];
    expect(read('再開', { overrides })).toMatchObject({ mode: 'override', choices: [{ deed: { ids: ['o1'] } }] });
    expect(read('Clear every override', { overrides }).choices[0].deed.ids).toEqual(['o1', 'o2']);
  });

  test('a lab, a pull request, and a reading that the user has changed', () => {
    expect(read('Babysit PR #12').choices[0].deed).toEqual({ type: 'babysit', pull: '12' });
    expect(read('Babysit my pull request')).toMatchObject({ choices: [], obstacle: expect.stringContaining('Which') });
    expect(read('Stop everything', {}, 'normal')).toMatchObject({ question: null, choices: [{ id: 'plan' }] });
    expect(read('Speed up the parser', {}, 'lab').choices[0].deed).toEqual({ type: 'lab' });
  });
});
