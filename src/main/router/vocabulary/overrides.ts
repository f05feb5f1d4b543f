import { Vocabulary } from '../terms.ts';
import { ASK, DO } from './ja.ts';

type Sign =
  /** A verb that makes something, so that "gate" or "autonomy" beside it is the product's. */
  | 'makes'
  | 'pause'
  | 'lift'
  /** The names of what can be lifted. */
  | 'aPause'
  | 'anOverride'
  | 'gates'
  | 'soften'
  | 'harden'
  | 'autonomy'
  /** Sets the level with no other word. */
  | 'goes'
  | 'manual'
  | 'gated'
  | 'autonomous'
  | 'lead'
  | 'worker'
  | 'adviser'
  | 'scout'
  | 'model'
  /** Points at something without naming it. */
  | 'vague'
  | 'oneRun'
  | 'everything'
  | 'plan'
  | 'lab'
  | 'pull'
  | 'sweep'
  | 'probe'
  | 'tomorrow';

export const OVERRIDE_WORDS: Vocabulary<Sign> = new Vocabulary({
  en: {
    makes: `^(?:add|create|implement|build|write|fix|document|test|show|display|rename|refactor|design|support|log|explain)`,
    pause: `^(?:stop|pause|halt|suspend|freeze|hold(?: off| on| up)?|kill|abort|cancel|cease|shut ~ down|shut down|stand down|park|interrupt|snooze|turn off|disable)
      ^put ~ on (?:hold|pause|ice), ^take a break, ^(?:emergency|full|all|hard) stop, ^everyone stop, ^hit (?:pause|the brakes), ^pull the plug, ^no more
      ^(?:wait|enough|quit|mute|silence|shelve|sit tight|hang on|down tools), ^(?:switch|turn) ~ off, ^bring ~ to a (?:halt|stop), ^call ~ off`,
    lift: `^(?:lift|clear|remove|cancel|end|undo|drop|reset|revoke|release|revert|delete|take ~ off|get rid of|turn off|wipe), un-?(?:pause|freeze|suspend)`,
    aPause: `(?:the|that|this|all|any|every|my|off) (?:[a-z]{1,12} )?(?:pauses?|hold|freeze|suspension), (?:lift|clear|end) pause, un-?(?:pause|freeze|suspend)`,
    anOverride: `overrides?, temporary (?:settings|exceptions|rules)`,
    gates: `gates?, gating, (?:hard|blocking|failing|failed) checks, check failures, the checks, hard (?:rules|failures|blocks)`,
    soften: `warn(?:s|ings?)?, soft(?:en|er)?, relax, loosen, ease, downgrade, demote, advisory, non-?blocking, (?:not|stop) ~ block(?:ing)?, lenient, disable, turn off, skip, ignore
      let ~ (?:through|pass|slide), go past, pass anyway, bypass, waive, suspend, optional`,
    harden: `restore, re-?enable, (?:hard|strict|blocking|block) again, back (?:on|to (?:hard|blocking|normal|strict))`,
    autonomy: `autonomy, (?:manual|gated|autonomous) (?:mode|level)`,
    goes: `^(?:go|switch|run|be|work|drop|change|move|set it)(?: (?:to|back|fully|full|over|down|it)){0,3} (?:manual|gated|autonomous(?:ly)?), ask me (?:at|before) every`,
    manual: `manual, ask me (?:at|before) every`,
    gated: `gated`,
    autonomous: `autonomous(?:ly)?, full(?:y)? auto(?:nomy)?, max(?:imum)?`,
    lead: `lead, planner`,
    worker: `workers?, implementer, executor`,
    adviser: `advis[eo]r, reviewer, gunshi, oracle`,
    scout: `scout`,
    model: `models?
      gpt(?:-[\\w.]{1,12})?, llm, another agent, different agent`,
    vague: `that(?! (?:is|are))(?: one)?, those, the (?:other|usual) (?:one|loop|run), the (?:loop|thing|one), one of, you know`,
    oneRun: `(?:this|the|current|my|that)(?: [a-z]{1,20}){0,2} (?:run|plan|job|task)`,
    everything: `everything, all, every`,
    plan: `plans, plan runs, normal (?:work|runs)`,
    lab: `labs?, experiments?`,
    pull: `babysit(?:ting|s|ters?)?`,
    sweep: `sweeps?, sweeping`,
    probe: `probes?, probing, patrols?`,
    tomorrow: `tomorrow, overnight, (?:the )?morning, tonight`,
  },
  ja: {
    makes: `(?:追加|実装|作成|修正|表示|記載|リファクタ)${DO}, (?:作っ|書い|直し|足し)${ASK}`,
    pause: `(?:一時停止|停止|中断|中止|ストップ|休止|保留|凍結|ポーズ)(?:に|させて)?${DO}, (?:止め|とめ|やめ|停め|休ませ)${ASK}, 止まって(?:ください)?$, 止まれ, 待って(?:ください)?$
      (?:オフ|おしまい)に(?:して|しよう), 手を止め, 切って$, 見合わせ`,
    lift: `(?:解除|クリア|リセット|撤回|キャンセル|削除|終了)${DO}, (?:取り消し|取消し|外し|解い|消し|戻し|やめ)${ASK}`,
    aPause: `(?:一時停止|停止|ポーズ|保留|凍結|休止)(?:状態)?[をは]?(?=解|取|クリア|リセット|やめ|外|終了|全部|すべて|もう)`,
    anOverride: `オーバーライド, 上書き設定, 一時設定, 一時的な設定`,
    gates: `ゲート(?!ウェイ), ハード(?:チェック|ルール), 関門`,
    soften: `警告, ワーニング, 緩[めく和], ゆる[めく], ソフト, 格下げ, 降格, 甘く, 無効, 弱め
      (?:落ち|失敗し)ても, 通して, スルー, 無視, 止めない`,
    harden: `元に戻, 厳格に戻, ハードに戻, 復活`,
    autonomy: `自律, 自立(?:度|レベル), 自動化レベル, 自走レベル, オートノミー`,
    goes: `(?:手動|全自動|完全自動)モード, (?:manual|gated|autonomous) ?(?:モード)?[にへで]`,
    manual: `手動, マニュアル`,
    gated: `ゲート付き`,
    autonomous: `全自動, 完全(?:自動|自律), 自律モード, 自律的, 最大`,
    lead: `リード, 棟梁, プランナー`,
    worker: `ワーカー, 職人, 実装(?:担当|役)`,
    adviser: `軍師, アドバイザー?, レビュ[アワ]ー, レビュー(?:担当|役), 相談役`,
    scout: `スカウト, 斥候`,
    model: `モデル`,
    vague: `例の, あの, あれ, その, それ, さっきの, いつもの, やつ`,
    oneRun: `(?:この|今の|いまの|現在の)(?:ラン|実行|プラン|計画|タスク)`,
    everything: `全部, すべて, 全て`,
    plan: `通常の(?:作業|実行)`,
    lab: `ラボ, 実験`,
    pull: `見守り, 子守`,
    sweep: `スイープ, 総点検`,
    probe: `プローブ, 巡視, 巡回`,
    tomorrow: `明日, あした, 朝まで, 今夜, 今晩, 今日(?:は|中|いっぱい)`,
  },
  zh: {
    makes: `添加, 新增, 增加, 加[一个上], 实现, 开发, 编写, 写[一个], 修复, 显示, 重构`,
    pause: `暂停, 停止, 停下来?, 停掉, 停一[下停会], 停了$, 叫停, 中止, 终止, 中断(?!的), 挂起, 冻结, 停工, 停手, 打住, 关掉, 搁置, 暂缓, 停$
      关了, 关闭, 歇一, 缓一缓, 等一[下等]`,
    lift: `解除, 取消, 撤销, 撤掉, 清除, 清空, 清掉, 去掉, 重置, 移除, 结束, 解冻`,
    aPause: `暂停, 冻结, 挂起, 解冻`,
    anOverride: `覆盖(?!率), 覆写, 临时(?:设置|配置|规则)`,
    gates: `门禁, 关卡, 闸门, 门控, 硬性?(?:检查|门槛|规则), 质量门, 卡点`,
    soften: `警告, 告警, 放宽, 放松, 降级, 降为, 软化, 不阻[塞断], 宽松, 只提[示醒]
      不拦, 放行, 忽略, 跳过`,
    harden: `恢复, 改回`,
    autonomy: `自主, 自治, 自动化?(?:级别|等级|程度)`,
    goes: `(?:手动|全自动)模式, (?:[成为到]|用) ?(?:manual|gated|autonomous)`,
    manual: `手动`,
    gated: `有门禁`,
    autonomous: `全自动, 完全自[主动], 最高, 自主模式`,
    lead: `主导, 负责人, 规划者`,
    worker: `工人, 执行者, 工作者`,
    adviser: `军师, 顾问, 评审(?:者|员|人), 审查(?:者|员)`,
    scout: `侦察, 斥候`,
    model: `模型`,
    vague: `那个, 那些, 那条, 某个`,
    oneRun: `(?:这个|这次|当前的?)(?:运行|任务|计划)`,
    everything: `全部, 所有, 一切, 都`,
    plan: `普通任务`,
    lab: `实验`,
    pull: `照看, 看护`,
    sweep: `全面检查, 盘点, 扫描`,
    probe: `巡检, 巡视, 探查`,
    tomorrow: `明天, 明早, 今晚`,
  },
});

export const AGENT_NAMES: readonly string[] = ['claude', 'codex', 'gemini', 'copilot', 'opencode'];

/** Models that name their agent. */
export const AGENT_OF_MODEL: Record<string, string> = { opus: 'claude', sonnet: 'claude', haiku: 'claude' };

const NUMBER_WORDS: [words: string, value: number][] = [
  ['half an|half a|半', 0.5],
  ['a|an|one|next|一', 1],
  ['two|couple of|二|两', 2],
  ['three|三', 3],
  ['four|四', 4],
  ['five|五', 5],
  ['six|六', 6],
  ['seven|七', 7],
  ['eight|八', 8],
  ['nine|九', 9],
  ['ten|十', 10],
  ['twelve|十二', 12],
  ['fifteen|十五', 15],
  ['twenty|二十', 20],
  ['thirty|三十', 30],
];

export const NUMBERS: Record<string, number> = Object.fromEntries(
  NUMBER_WORDS.flatMap(([words, value]) => words.split('|').map((word) => [word, value])),
);

export const UNITS: [terms: string, seconds: number][] = [
  ['seconds?|secs?|s|秒', 1],
  ['minutes?|mins?|m|分', 60],
  ['hours?|hrs?|h|時間|小时|钟头', 3600],
  ['days?|d|日|天', 86_400],
  ['weeks?|週間|周|星期', 604_800],
];
