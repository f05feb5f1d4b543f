// The words that make a criterion critical: money, permission, concurrent editing, data loss, audit and rollback.

const ENGLISH = [
  'payments?',
  'refund(?:s|ed)?',
  'permissions?',
  '(?:un)?authori[sz](?:ation|ed)',
  'access control',
  '(?:concurrent|simultaneous) (?:edit(?:s|ing)?|updates?|writes?)',
  'data[ -]loss',
  'loss of data',
  'los(?:es?|ing) (?:no |any )?data',
  'audit(?:s|ed|ing)?',
  'roll(?:s|ed|ing)?[ -]?backs?',
];
const JAPANESE = '決済 支払 返金 権限 並行編集 同時編集 データ消失 データの消失 データ損失 監査 ロールバック';
const CHINESE = '支付 付款 退款 权限 權限 并发编辑 同时编辑 同時編輯 数据丢失 丢失数据 資料遺失 审计 審計 回滚 回滾';

/** These hold a critical word by accident. Japanese and Chinese have no spaces to tell a whole word by. */
const INNOCENT = [
  '`[^`\\n]*`',
  '\\b(?:npm|pnpm|yarn|cargo|pip|bundle|lighthouse|accessibility|a11y)[ -]audits?',
  '(?:camera|microphone|notification|clipboard) permissions?',
  ...'解決済 可決済 否決済 議決済 スクロールバック 著作権限定'.split(' '),
  ...'版权限 版權限 来回滚 來回滾 返回滚 评审计 評審計 分支付'.split(' '),
];

const INNOCENT_PATTERN = new RegExp(INNOCENT.join('|'), 'giu');
// A word inside a path or a name, such as payment_id or src/audit.ts, is not what the criterion is about.
const CRITICAL_PATTERN = new RegExp(
  `(?<![\\w/])(?:${ENGLISH.join('|')})(?![\\w/]|\\.\\w)|${`${JAPANESE} ${CHINESE}`.replaceAll(' ', '|')}`,
  'iu',
);

export function criticalWordIn(text: string): string | null {
  return CRITICAL_PATTERN.exec(text.normalize('NFKC').replaceAll(INNOCENT_PATTERN, ' '))?.[0] ?? null;
}
