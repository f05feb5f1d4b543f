import type { Language } from '#shared/request';

/**
 * Terms, with a comma and a space or a line break between them. Each is a regular expression for lower-case text, in
 * which `~` stands for a few words of the same clause. No term may repeat without a bound.
 */
export type Terms = string;

const GAP: Record<Language, string> = {
  en: '(?: [^ ,.;!?]{1,30}){0,4}? ',
  ja: '[^,.;!?]{0,14}?',
  zh: '[^,.;!?]{0,12}?',
};

/** The terms as one term, to put something before or after them all. */
export function anyOf(terms: Terms): Terms {
  const list = terms.split(/, |,?\n/).map((term) => term.trim());
  return `(?:${list.filter((term) => term !== '').join('|') || '(?!)'})`;
}

function alternatives(terms: Terms, language: Language): string {
  const any = anyOf(terms).replace(/ ?~ ?/g, GAP[language]);
  return language === 'en' ? `(?<![a-z0-9_-])${any}(?![a-z0-9_])` : any;
}

/** A language's terms together with the English ones, since developers mix those into any language. */
function patternOf(terms: Record<Language, Terms>, language: Language): string {
  const english = alternatives(terms.en, 'en');
  return language === 'en' ? english : `(?:${alternatives(terms[language], language)}|${english})`;
}

export class Vocabulary<Name extends string> {
  readonly #terms: Record<Language, Record<Name, Terms>>;
  readonly #compiled: Map<string, RegExp> = new Map();

  constructor(terms: Record<Language, Record<Name, Terms>>) {
    this.#terms = terms;
  }

  pattern(name: Name, language: Language): RegExp {
    const key = `${language} ${name}`;
    const { en, ja, zh } = this.#terms;
    const pattern =
      this.#compiled.get(key) ?? new RegExp(patternOf({ en: en[name], ja: ja[name], zh: zh[name] }, language), 'g');
    this.#compiled.set(key, pattern);
    return pattern;
  }

  has(name: Name, language: Language, text: string): boolean {
    return text.search(this.pattern(name, language)) >= 0;
  }

  without(name: Name, language: Language, text: string, instead: string = ' '): string {
    return text.replace(this.pattern(name, language), instead);
  }

  find(name: Name, language: Language, text: string): RegExpExecArray[] {
    return [...text.matchAll(this.pattern(name, language))];
  }
}
