import type { Terms } from '../terms.ts';

/** What each language has terms for. They are matched against one clause, unless they say otherwise. */
export interface Signs {
  // Grammar.
  /** Joins two clauses. */
  conjunction: Terms;
  /** Courtesy before a clause's verb. */
  leadIn: Terms;
  /** A part of a clause that is negated. */
  negated: Terms;
  /** Of the whole request. */
  question: Terms;
  /** A request in the form of a question. Of the whole request. */
  politeness: Terms;
  /** Words that name nothing. */
  filler: Terms;

  // What is spoken of.
  /** Espalier's own things: runs, agents, Waves. */
  ours: Terms;
  /** Parts of the user's product, which show that a word such as "pause" names a feature. */
  product: Terms;
  /** Points back at work that was begun. */
  earlier: Terms;
  perspective: Terms;
  /** A perspective only beside a diagnosis. Alone, it is a bug report. */
  symptom: Terms;
  /** Brings in a perspective of the user's own: "whether it would …". */
  criterion: Terms;
  breadth: Terms;
  pull: Terms;

  // What is asked for.
  /** A change, as the clause's predicate. */
  build: Terms;
  /** Fixing or filing whatever is found, which belongs to the search. */
  followUp: Terms;
  diagnosis: Terms;
  /** Asks for a sweep with no other word. */
  sweep: Terms;
  /** Asks for the state with no question. */
  status: Terms;
  /** Makes a question one about the state. */
  state: Terms;
  resume: Terms;
  /** Resuming, whatever it names. */
  resumeWork: Terms;
  /** A pause, said with a negation. Of the whole request. */
  nothingNew: Terms;
  lab: Terms;
  babysit: Terms;

  // Stances, of the whole request.
  harvest: Terms;
  patrol: Terms;
  direct: Terms;
  inline: Terms;
}
