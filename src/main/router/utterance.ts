import type { Language } from '#shared/request';
import { languageOf } from './language.ts';
import { Vocabulary } from './terms.ts';
import { plain, withoutQuotations } from './text.ts';
import { en } from './vocabulary/en.ts';
import { ja } from './vocabulary/ja.ts';
import type { Signs } from './vocabulary/signs.ts';
import { zh } from './vocabulary/zh.ts';

export type Sign = keyof Signs;

const WORDS: Vocabulary<Sign> = new Vocabulary({ en, ja, zh });
const CLAUSE_END: RegExp = /[,;!?\n—]|[.:](?= |$)| - /;
const CJK: RegExp = /[\p{Script=Han}\p{Script=Katakana}]/gu;
const MOST_LEAD_INS: number = 5;

/** A request, cut into the clauses that ask for something. What it quotes or negates is not among them. */
export class Utterance {
  readonly language: Language;
  /** With its quotations, for the names in them. */
  readonly written: string;
  readonly text: string;
  readonly clauses: string[];

  constructor(request: string) {
    this.language = languageOf(request);
    this.written = plain(request);
    this.text = withoutQuotations(this.written);
    // These hold verbs that are not what the request asks for.
    const asides: Sign[] = ['followUp', 'direct', 'inline', 'harvest', 'conjunction'];
    this.clauses = asides
      .reduce((text, sign) => WORDS.without(sign, this.language, text, ','), this.text)
      .split(CLAUSE_END)
      .map((clause) => this.without(['negated'], this.#withoutLeadIn(clause)))
      .filter((clause) => clause !== '');
  }

  has(sign: Sign, text: string = this.text): boolean {
    return WORDS.has(sign, this.language, text);
  }

  /** Whether one of its clauses has the sign. */
  says(sign: Sign): boolean {
    return this.clauses.some((clause) => this.has(sign, clause));
  }

  without(signs: Sign[], text: string): string {
    return signs.reduce((rest, sign) => WORDS.without(sign, this.language, rest), text).trim();
  }

  /** About how many words a text has that name something, besides those of these signs. */
  countOtherWords(text: string, signs: Sign[]): number {
    const rest = this.without([...signs, 'filler'], text);
    return (rest.match(/[a-z□]+/g)?.length ?? 0) + Math.ceil((rest.match(CJK)?.length ?? 0) / 3);
  }

  /** Whether a text speaks of Espalier's own work or of nothing, and so not of the user's product. */
  isAboutUs(text: string, signs: Sign[] = []): boolean {
    if (this.has('product', text)) return false;
    const others = this.countOtherWords(text, [...signs, 'ours']);
    return others === 0 || (others <= 3 && this.has('ours', text));
  }

  #withoutLeadIn(clause: string): string {
    let rest = clause.trim();
    for (let round = 0; round < MOST_LEAD_INS; round++) rest = this.without(['leadIn'], rest);
    return rest;
  }
}
