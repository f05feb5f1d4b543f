import type { Size } from '#shared/request';
import { languageOf } from './language.ts';
import { plain, withoutQuotations } from './text.ts';
import { SIZE_WORDS } from './vocabulary/size.ts';

const LIST_ITEM: RegExp = /^ ?(?:[-*・]|\d{1,2}[.)]) ?\S/gm;
const STANDARD_PARTS: number = 3;
const LARGE_PARTS: number = 8;

/** How much ceremony a request earns. Doubt rounds down: only a sign of size makes it more than Quick. */
export function sizeOf(request: string): Size {
  const language = languageOf(request);
  const text = withoutQuotations(plain(request));
  const has = (sign: Parameters<typeof SIZE_WORDS.has>[0]): boolean => SIZE_WORDS.has(sign, language, text);
  const items = text.match(LIST_ITEM)?.length ?? 0;
  const parts = Math.max(items, SIZE_WORDS.find('joiner', language, text).length);

  if (has('trifle') && parts < STANDARD_PARTS) return 'quick';
  const isFeature = has('feature') || has('vague');
  const isBroad = has('large') || (isFeature && (!has('detail') || parts >= STANDARD_PARTS));
  if (has('certainty') && isBroad) return 'full-spec';
  if (has('continuous')) return 'continuous';
  if (has('large') && (!has('detail') || parts >= STANDARD_PARTS)) return 'large';
  if (isBroad && items >= LARGE_PARTS) return 'large';
  return isBroad || items >= STANDARD_PARTS ? 'standard' : 'quick';
}
