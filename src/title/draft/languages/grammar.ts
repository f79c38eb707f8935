/** What the draft knows of a language. Word lists are split by whitespace; patterns are lower-case alternatives. */
export interface Grammar {
  stopWords: string;
  /** Pattern: what comes before the request itself, such as "could you" or "I want to". */
  leads: string;
  /** Pattern: politeness and padding, dropped wherever it stands. */
  fillers?: string;
  /** Words that a long phrase drops, as a headline does. */
  articles?: string;
  /** Prepositions and conjunctions. A phrase may stop before one, and never ends on one. */
  joiners: string;
  /** Words that open another clause. */
  breaks?: string;
  /** What people ask an agent to do. */
  verbs?: string;
  /** Words that could stand in any request. */
  vague?: string;
  /** Words that carry no subject, beyond the stop words. */
  functionWords?: string;
  /** Stop words that a title cannot do without, such as "new". */
  contentWords?: string;
  /** A preposition changes the form of its noun. */
  hasCases?: boolean;
  /** The verb closes the sentence, so a long one is cut at its start. */
  isVerbFinal?: boolean;
  /** Replacements, made in order, that turn a sentence into the form that a title takes. */
  rewrites?: [pattern: RegExp, by: string | ((...found: string[]) => string), onlyIf?: RegExp][];
}
