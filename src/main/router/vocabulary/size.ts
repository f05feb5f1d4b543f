import { Vocabulary } from '../terms.ts';

type Sign =
  /** A change that is small wherever it is made. */
  | 'trifle'
  /** One place in the product. */
  | 'detail'
  | 'feature'
  /** A wish that does not say what is to change. */
  | 'vague'
  | 'large'
  | 'continuous'
  | 'certainty'
  | 'joiner';

export const SIZE_WORDS: Vocabulary<Sign> = new Vocabulary({
  en: {
    trifle: `typos?, misspell(?:ing|ed|t), spelling, rename, bump, wording, copyright, one-?liner?, off.by.one
      (?:small|tiny|quick|minor|trivial|little) (?:fix|change|edit|tweak), tweak, whitespace, unused imports?
      (?:broken|dead) links?, docstring, changelog, lint (?:error|warning)s?`,
    detail: `button, label, link, icon, tooltip, colou?r, padding, margin, font, placeholder, title, message, field
      column, flag, option, constant, variable, function, method, comment, readme, timeout, badge, switch, toggle
      checkbox, tests?, fix, bug, crash(?:es)?, [a-z0-9_]{1,40}\\.[a-z]{1,4}`,
    feature: `features?, system, functionality, ability, capability, a way (?:to|for), support for, add ~ support
      workflow, dashboard, integrat(?:e|ion), onboarding, checkout flow, admin (?:panel|area|console), wizard
      (?:add|build|implement|create|need|want|introduce) ~ (?:authentication|auth|log-?in|sign-?(?:in|up)|billing|payments?|notifications?|search|sharing|permissions|roles|subscriptions?|sync|i18n|sso|oauth|accounts|comments|chat|reporting|analytics|page|screen|api|service|app|flow)
      (?:let|allow|enable) (?:our |the )?(?:users?|customers?|people|admins?|teams?), (?:should|to) be able to
      (?:users?|customers?|people|admins?) (?:can|should|need|want), redesign, refactor`,
    vague: `improve, better, nicer, somehow, some (?:kind|sort) of, something (?:like|to|for|that), modernize, modernise
      easier, more (?:usable|intuitive|robust|reliable|secure), user-friendly, faster, revamp, polish, rethink`,
    large: `rewrite ~ (?:app|application|backend|frontend|service|codebase|system), re-?architect, overhaul
      (?:migrate|port|move|convert) ~ (?:app|application|backend|frontend|codebase|database|monolith|everything) (?:from|to|into)
      (?:redesign|refactor|rebuild) the (?:whole|entire), from scratch, multi-?tenan(?:t|cy), microservices
      (?:build|create) an? ~ (?:platform|marketplace)`,
    continuous: `sprint by sprint, (?:over|across|in) ~ sprints, over the next ~ (?:weeks|months?), (?:whole|entire) (?:roadmap|backlog)`,
    certainty: `micro-?manage, full[ -]spec, without fail, exhaustively, leave nothing out, with (?:complete|total) certainty`,
    joiner: `and also, as well as, plus, and then, and`,
  },
  ja: {
    trifle: `誤字, 脱字, タイポ, 誤記, スペル, 文言, リネーム, 名前を変, 表記, 一行, 1行, 軽微, 微修正, ちょっとした, リンク切れ, バージョンを上げ`,
    detail: `ボタン, ラベル, リンク, アイコン, 色, 余白, フォント, タイトル, メッセージ, 項目, カラム, フラグ, 定数, 変数, 関数, メソッド
      コメントを, タイムアウト, バッジ, 切り替え, テスト, バグ, 不具合, 直して, 修正`,
    feature: `機能, システム, 仕組み, ダッシュボード, 連携, 管理画面, ワークフロー, できるように, 再設計, リファクタ, に対応
      (?:認証|ログイン|決済|課金|通知|検索|共有|権限|画面|ページ|アプリ|api)を(?:作|追加|実装|導入)`,
    vague: `改善, いい感じ, 良い感じ, よくして, 良くして, なんとか, 何とか, みたいな, 使いやすく, わかりやすく, 分かりやすく, 速くし, 見直し`,
    large: `基盤, 全面的に(?:書き|作り), 全面(?:刷新|改修), 刷新, ゼロから, 一から作, リプレイス, マルチテナント, マイクロサービス, 全体を~(?:書き直|作り直|移行|再設計)`,
    continuous: `スプリント(?:ごと|単位|で|に分け), 数週間, 数[かヶカ]月, ロードマップ(?:全体|を順)`,
    certainty: `確実に, 完全に, マイクロ管理, 漏れなく, フルスペック`,
    joiner: `さらに, それから, 加えて, および`,
  },
  zh: {
    trifle: `错别字, 错字, 拼写, 笔误, 文案, 重命名, 改名, 小修, 小改, 一行, 版本号, 年份, 死链`,
    detail: `按钮, 标签, 链接, 图标, 颜色, 间距, 字体, 标题, 提示, 字段, 常量, 变量, 函数, 方法, 注释, 超时, 徽章, 开关, 测试, 修复, 报错`,
    feature: `功能, 系统, 机制, 仪表盘, 看板, 集成, 接入, 后台, 工作流, 支持, 让用户, 用户可以, 用户能, 重新设计, 重构
      (?:做|加|实现|开发)~(?:认证|登录|支付|通知|搜索|分享|权限|页面|应用)`,
    vague: `改进, 改善, 优化, 更好, 好用, 好看, 想办法, 之类, 更快`,
    large: `整体迁移, 从零, 多租户, 微服务, 整个~(?:重写|迁移|重构), (?:重写|迁移|重构)整个, 搭建~平台`,
    continuous: `分~(?:迭代|冲刺), 几周, 几个月, 整个路线图`,
    certainty: `万无一失, 务必完整, 完整规格, 微观管理, 毫无遗漏`,
    joiner: `并且, 以及, 另外, 还要, 然后`,
  },
});
