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
  perspective: Terms;
  /** A perspective only beside a diagnosis. Alone, it is a bug report. */
  symptom: Terms;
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
  lab: Terms;
  babysit: Terms;

  // Stances, of the whole request.
  harvest: Terms;
  patrol: Terms;
  direct: Terms;
  inline: Terms;
}
