import { MAX_TITLE_CHARACTERS } from '../../text/plain.ts';
import { greetings } from '../prompt/small-talk.ts';
import type { Language } from './languages/detect.ts';
import { bodyTraits, endTraits, skipLeads, startTraits } from './traits.ts';
import { scoresOf, WEIGHTS, type Traits } from './weights.ts';
import { isSpecific, isTerm, joinWords, sizeOf, splitWords, type Word } from './words.ts';

export interface Sentence {
  words: Word[];
  /** For each word, its traits as the start of a phrase. */
  starts: (Traits | undefined)[];
  traits: Traits;
  /** Traits that rank it against the other sentences, and say nothing of a single word. */
  rivalry?: Traits;
  /** It only sets the scene, or names no task. */
  isIdle?: boolean;
}

/** A run of words that could be the title. Their order is kept, so that it reads as written. */
export interface Span {
  words: Word[];
  traits: Traits[];
  /** It opens with a verb, or ends with one in a language that puts verbs last. */
  isRequest: boolean;
}

export interface Phrase extends Pick<Span, 'isRequest'> {
  text: string;
  /** The number of words, as a reader would count them. */
  size: number;
  /** The number of words that name this task's subject, unlike "fix" or "the code". */
  specificWords: number;
}

/** How many words an average title has, apart from its grammar. */
const TERMS_OF_A_TITLE = 4.5;
const MAX_SENTENCE_CHARACTERS = 400;
/** A phrase of this many bytes fits a tab as it is, so it keeps its articles. */
const SHORT_PHRASE_BYTES = 32;
/** Extra words allowed in Chinese and Japanese, which `Intl.Segmenter` splits into more words than a reader would. */
const UNSPACED_OVERRUN = 2;

export function readSentence(sentence: string, language: Language): Omit<Sentence, 'traits'> & { asks: boolean } {
  const text = tidy(sentence, language);
  const words = splitWords(text, language);
  const starts = startTraits(text, words, language);
  const opensRequest = starts.some((at) => at?.opensWithVerb && !at.opensWithSurvey && !at.opensMidClause);
  return { words, starts, asks: language.grammar.isVerbFinal ? words.at(-1)?.role === 'verb' : opensRequest };
}

export function spansOf({ words, starts, traits, rivalry = {} }: Sentence, language: Language, limit: number): Span[] {
  const ends = words.map((_, index) => endTraits(words, index));
  const spans: Span[] = [];
  for (const [first, start] of starts.entries()) {
    for (let last = first, crossesComma = 0; start && last < words.length; last++) {
      const [word, end, run] = [words[last] as Word, ends[last], words.slice(first, last + 1)];
      const kept = run.filter(({ isDroppable }) => !isDroppable);
      const room = limit - sizeOf(kept);
      if (-room > (word.isUnspacedScript ? UNSPACED_OVERRUN : 0)) break;
      if (end === undefined || joinWords(kept).length > MAX_TITLE_CHARACTERS) continue;
      const size = { extraWords: Math.max(0, -room), wordsToSpare: Math.max(0, room - 2), crossesComma };
      const body = [bodyTraits(kept, start, end, crossesComma > 0), size, { overlap: overlapOf(kept) }];
      const isRequest = language.grammar.isVerbFinal ? word.role === 'verb' : start.opensWithVerb === true;
      spans.push({ words: run, traits: [traits, rivalry, start, end, ...body], isRequest });
      // The end of one clause and the start of the next make no phrase.
      if (end.endsClause && start.opensMidClause && (word.isUnspacedScript || !isRequest)) break;
      if (end.endsClause) crossesComma++;
    }
  }
  return spans;
}

/** The F1 to expect between these words and a good title, in tenths. */
function overlapOf(words: Word[]): number {
  const terms = words.filter((word, at) => isTerm(word) && words.findIndex(({ key }) => key === word.key) === at);
  return (20 * terms.reduce((sum, word) => sum + word.size * word.importance, 0)) / (sizeOf(terms) + TERMS_OF_A_TITLE);
}

export function bestPhrase(spans: Span[], maxWords: number): Phrase | undefined {
  const scores = scoresOf(WEIGHTS.phrase, spans);
  const { words, traits = [], isRequest = false } = spans[scores.indexOf(Math.max(...scores))] ?? {};
  if (words === undefined) return undefined;
  const isShort = sizeOf(words) <= maxWords && Buffer.byteLength(joinWords(words)) <= SHORT_PHRASE_BYTES;
  const kept = isShort ? words : words.filter(({ isDroppable }) => !isDroppable);
  const specificWords = traits.some((each) => each.inAside || each.inPersona) ? 0 : kept.filter(isSpecific).length;
  return { text: joinWords(kept), size: sizeOf(kept), specificWords, isRequest };
}

/** Removes a sentence's greeting, polite words and opening words such as "could you". */
function tidy(sentence: string, language: Language): string {
  const { isVerbFinal, rewrites = [] } = language.grammar;
  const clipped = isVerbFinal ? sentence.slice(-MAX_SENTENCE_CHARACTERS) : sentence.slice(0, MAX_SENTENCE_CHARACTERS);
  const [opening = '', first = ''] = /^([^\s,，、،]+)[\s,，、،]+(?!world\b|button\b)/i.exec(clipped) ?? [];
  const greeted = greetings().has(first.toLowerCase()) ? clipped.slice(opening.length) : clipped;
  const plain = greeted.replace(language.filler ?? '', '').replace(/^[ ,،]+|[ ,،]+$| (?= )/g, '');
  const request = plain.slice(skipLeads(plain, 0, language));
  const needed = rewrites.filter(([, , onlyIf]) => onlyIf?.test(request) ?? true);
  return needed.reduce((text, [pattern, by]) => text.replace(pattern, by as string), request).trim();
}
