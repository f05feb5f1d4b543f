import { expect, test } from 'vitest';
import { budgetDossier } from '../budget.ts';
import { describeExit } from '../effects/command.ts';
import { fixedTexts } from './testing/fixed-text.ts';
import { translate, translateDossier, TRANSLATIONS } from './translate.ts';

const texts = fixedTexts();

test.each(['ja', 'zh'])('every fixed text of a dossier is in resources/languages/%s.json', (language) => {
  expect(texts.length).toBeGreaterThan(250);
  expect(texts.filter((text) => !Object.hasOwn(TRANSLATIONS[language], text))).toEqual([]);
});

test.each(['ja', 'zh'])('in %s, each key is found from its own text, and no part of it is lost', (language) => {
  // These parts are English grammar.
  const dropped = { 'Thin {} {}: {}': 1, [texts.find((text) => text.startsWith('The budget cannot'))]: 3 };
  for (const [key, translation] of Object.entries(TRANSLATIONS[language])) {
    let parts = 0;
    const said = translate(
      key.replaceAll(/\{\}|^#/g, () => `${++parts}00`),
      language,
    );
    expect(said).toBe(translation.replaceAll(/\{(\d)\*?\}/g, (_match, number) => `${number}00`));
    for (let part = 1; part <= parts; part++) expect(said.includes(`${part}00`), key).toBe(dropped[key] !== part);
  }
});

test('parts are translated in their turn, but never a command, a title or an agent’s words', () => {
  expect(translate('Task csv still fails after 3 repairs', 'ja')).toBe('タスク csv は修正 3 回の後も失敗しています');
  const ended = (exit) => translate(`\`npm test\` ${describeExit(exit)} (3 times)`, 'zh');
  expect(ended({ code: 137 })).toBe('`npm test` 失败，退出码 137（3 次）');
  expect(ended({ timedOut: true, seconds: 5 })).toBe('`npm test` 在 5.0 s 后超时（3 次）');
  expect(translate('The mutation gate failed on the changed lines', 'zh')).toContain('failed on the changed lines');
  expect(translate('Approve the plan "Stop the run"?', 'zh')).toBe('批准计划“Stop the run”吗？');
  expect(translate('one wants to run: echo {1} says $&', 'zh')).toBe('one 想要运行：echo {1} says $&');

  const dossier = { ...budgetDossier({ jobs: 2 }, { jobs: 2 }, 'csv'), rationale: 'The worker changed too much' };
  expect(translateDossier(dossier, 'en')).toBe(dossier);
  expect(translateDossier(dossier, 'ja')).toMatchObject({
    gate: 'budget',
    title: '予算を使い切りました: ジョブ 2 件',
    rationale: dossier.rationale,
    recommended: 'raise',
    options: [{ id: 'raise', label: '予算を 2 倍にする' }, { id: 'lift' }, { id: 'stop' }],
  });
});
