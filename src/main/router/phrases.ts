// What the box says back, in the request's language.
import type { Language } from '#shared/request';

export interface Phrases {
  plan: string;
  planAsIs: string;
  planInstead: string;
  lab: string;
  status: string;
  babysit: (pull: string) => string;
  resume: (run: string) => string;
  lift: (overrides: string) => string;
  whichRun: string;
  whichToOverride: string;
  whichPull: string;
  nothingToResume: string;
  noRun: string;
  nothingToLift: string;
  whichOverride: string;
  whichLevel: string;
  whichAgent: string;
  noDiscovery: (mode: string) => string;
  noHarvest: string;
}

export const PHRASES: Record<Language, Phrases> = {
  en: {
    plan: 'Plan it as work on a branch of its own',
    planAsIs: 'That names a topic, but no change. Plan work on it as it stands, or say more?',
    planInstead: 'Plan it as normal work instead? That may change code, on a branch of its own.',
    lab: 'Start a lab, for which the lead proposes hypotheses',
    status: 'Show where the runs stand',
    babysit: (pull) => `Babysit pull request ${pull}, pushing fixes to it`,
    resume: (run) => `Carry on ${run}`,
    lift: (overrides) => `Lift: ${overrides}`,
    whichRun: 'Which run should go on?',
    whichToOverride: 'Which do you mean?',
    whichPull: 'Which pull request? Add its number or its URL.',
    nothingToResume: 'There is no run to carry on.',
    noRun: 'No run that this applies to is under way.',
    nothingToLift: 'No such override is active.',
    whichOverride: 'Say what to override: pause, gates to warnings, the autonomy level, or a role’s agent.',
    whichLevel: 'Which autonomy level?',
    whichAgent: 'Name the role and its agent, as in “use codex as the adviser”.',
    noDiscovery: (mode) => `This reads as a ${mode}, a search for problems, which this version cannot run.`,
    noHarvest: 'You asked for no code to be changed, so nothing is started.',
  },
  ja: {
    plan: '専用のブランチでの作業として計画する',
    planAsIs: 'テーマだけで、何を変えるかが書かれていません。このまま計画しますか、それとも書き足しますか？',
    planInstead: '代わりに通常の作業として計画しますか？専用のブランチでコードを変更することがあります。',
    lab: 'ラボを開始する（仮説はリードが提案）',
    status: '実行の状況を表示する',
    babysit: (pull) => `プルリクエスト ${pull} を見守り、修正をプッシュする`,
    resume: (run) => `${run} を再開する`,
    lift: (overrides) => `解除する: ${overrides}`,
    whichRun: 'どの実行を再開しますか？',
    whichToOverride: 'どれのことですか？',
    whichPull: 'どのプルリクエストですか？番号か URL を書き足してください。',
    nothingToResume: '再開できる実行はありません。',
    noRun: '対象になる実行はありません。',
    nothingToLift: '該当する有効なオーバーライドはありません。',
    whichOverride: '一時停止、ゲートの警告化、自律レベル、役割のエージェントのどれを変えるかを書いてください。',
    whichLevel: 'どの自律レベルにしますか？',
    whichAgent: '「軍師は codex を使って」のように、役割とエージェントを書いてください。',
    noDiscovery: (mode) => `問題を探す依頼（${mode}）と読みましたが、このバージョンでは実行できません。`,
    noHarvest: 'コードを変更しない依頼なので、何も開始しません。',
  },
  zh: {
    plan: '作为独立分支上的工作来规划',
    planAsIs: '这里只有主题，没有说要改什么。就这样规划，还是再补充一些？',
    planInstead: '改为按普通工作来规划吗？这可能会在独立分支上修改代码。',
    lab: '开始实验，由主导代理提出假设',
    status: '显示各运行的状态',
    babysit: (pull) => `照看拉取请求 ${pull}，并向它推送修复`,
    resume: (run) => `继续 ${run}`,
    lift: (overrides) => `解除：${overrides}`,
    whichRun: '要继续哪个运行？',
    whichToOverride: '你指的是哪一个？',
    whichPull: '哪个拉取请求？请补上编号或 URL。',
    nothingToResume: '没有可以继续的运行。',
    noRun: '没有适用的运行。',
    nothingToLift: '没有这样的生效中的覆盖。',
    whichOverride: '请说明要覆盖什么：暂停、门禁改为警告、自主级别，或某个角色的代理。',
    whichLevel: '要哪个自主级别？',
    whichAgent: '请写明角色和代理，例如“顾问换成 codex”。',
    noDiscovery: (mode) => `这被理解为查找问题的请求（${mode}），当前版本还不能运行。`,
    noHarvest: '你要求不修改代码，所以不会启动任何工作。',
  },
};
