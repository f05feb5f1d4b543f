import type { Language } from '#shared/request';
import { plain, withoutQuotations } from './text.ts';

const KANA: RegExp = /[ぁ-ゖァ-ヺ]/g;
const HAN: RegExp = /\p{Script=Han}/gu;
/** Words that only an English sentence has. Names from the code are in Latin letters in any language. */
const ENGLISH: RegExp = /\b(?:the|an?|to|of|in|on|is|it|for|and|with|as|please|this|that|add|fix|change)\b/g;
/** For a request with no kana: forms and words that Chinese does not use. */
const JAPANESE: RegExp =
  /[実検開続険変対処単図読応発権歳気経絡済拡壊転伝険]|状態|状況|進捗|追加|修正|棚卸|一時|誤字|確認|機能|画面|品質/;
const CHINESE: RegExp = /[的了吗呢吧把请这个们给帮一下]/;

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** The language of the request's own words, whatever it quotes. */
export function languageOf(request: string): Language {
  const text = withoutQuotations(plain(request));
  const kana = count(text, KANA);
  const han = count(text, HAN);
  if (kana + han === 0 || count(text, ENGLISH) * 3 > kana + han) return 'en';
  if (kana * 6 >= han) return 'ja';
  return JAPANESE.test(text) && !CHINESE.test(text.replace('一時', '')) ? 'ja' : 'zh';
}
