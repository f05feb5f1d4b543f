// Puts the engine's own words in a dossier into the run's language. What it has no translation for stays as it is.
//
// A key of `resources/languages/*.json` is the English text, with `{}` for each part that varies, or `# noun` for a
// count. In its translation `{2}` is the second part as it was, and `{2*}` is that part translated in its turn.
import type { Dossier } from '#shared/dossier';
import type { Language } from '#shared/request';
import ja from '../../../../resources/languages/ja.json' with { type: 'json' };
import zh from '../../../../resources/languages/zh.json' with { type: 'json' };

export const TRANSLATIONS: Record<Exclude<Language, 'en'>, Record<string, string>> = { ja, zh };

/** A rationale is mostly an agent's own words, which a key with less fixed text than this could match by chance. */
const SURE_LENGTH = 40;
/** An open-ended key with less than this is too loose for text that quotes a command. */
const LOOSE_LENGTH = 12;
const MAX_DEPTH = 4;

export function translateDossier(dossier: Dossier, language: Language): Dossier {
  if (language === 'en') return dossier;
  const say = (text: string): string => translate(text, language);
  const common = {
    title: say(dossier.title),
    why: say(dossier.why),
    verified: dossier.verified.map((evidence) => ({ ...evidence, text: say(evidence.text) })),
    options: dossier.options.map((option) => ({ ...option, label: say(option.label), effect: say(option.effect) })),
  };
  return dossier.form === 'blocked'
    ? { ...dossier, ...common, unblock: say(dossier.unblock) }
    : {
        ...dossier,
        ...common,
        risks: dossier.risks.map(say),
        rationale: translate(dossier.rationale, language, SURE_LENGTH),
      };
}

export function translate(
  text: string,
  language: Exclude<Language, 'en'>,
  least: number = 0,
  depth: number = 0,
): string {
  const found = depth < MAX_DEPTH ? lookUp(text, TRANSLATIONS[language], least) : null;
  if (!found) return text;
  return found.translation.replaceAll(/\{(\d)(\*?)\}/g, (_match, number: string, again: string) => {
    const part = found.parts[Number(number) - 1] ?? '';
    return again ? translate(part, language, 0, depth + 1) : part;
  });
}

/** Of the keys that fit, the one with the most fixed text. */
function lookUp(
  text: string,
  translations: Record<string, string>,
  least: number,
): { translation: string; parts: string[] } | null {
  const [, amount = '', noun = ''] = /^(\d+) ([a-z ]+)$/i.exec(text) ?? [];
  const exact = [text, `# ${noun}`, `# ${noun.slice(0, -1)}`].find((key) => Object.hasOwn(translations, key));
  if (exact) return { translation: translations[exact] ?? text, parts: [amount] };

  const fitting = Object.entries(translations).flatMap(([key, translation]) => {
    const pieces = key.split('{}');
    const fixed = pieces.join('').length;
    const isSure = fixed >= least && !(fixed < LOOSE_LENGTH && key.endsWith('{}') && text.includes('`'));
    const parts = pieces.length > 1 && isSure ? partsBetween(text, pieces) : null;
    return parts ? [{ translation, parts, fixed }] : [];
  });
  return fitting.toSorted((one, other) => other.fixed - one.fixed)[0] ?? null;
}

function partsBetween(text: string, [first = '', ...pieces]: string[]): string[] | null {
  const last = pieces.pop() ?? '';
  if (text.length < first.length + last.length || !text.startsWith(first) || !text.endsWith(last)) return null;
  let rest = text.slice(first.length, text.length - last.length);
  const parts: string[] = [];
  for (const piece of pieces) {
    // A closing bracket pairs with the last that opens.
    const at = piece.endsWith('(') ? rest.lastIndexOf(piece) : rest.indexOf(piece);
    if (at < 0) return null;
    parts.push(rest.slice(0, at));
    rest = rest.slice(at + piece.length);
  }
  return [...parts, rest];
}
