import { MAX_TITLE_CHARACTERS } from '../../text/plain.ts';
import { greetings } from '../prompt/small-talk.ts';
import type { Language } from './languages/detect.ts';
import { endsClause, endTraits, skipLeads, startTraits } from './traits.ts';
import { weigh, WEIGHTS, type Traits } from './weights.ts';
import { isSpecific, isTerm, joinWords, splitWords, type Word } from './words.ts';

export interface Sentence {
  words: Word[];
  /** For each word, its traits as the start of a phrase. */
  starts: (Traits | undefined)[];
  traits: Traits;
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
  /** The phrase only names a thing, so a verb such as "Fix" can be put before it. */
  isSubject: boolean;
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

/** `rate` gives the chance that a good title holds a word. */
export function spansOf(sentence: Sentence, language: Language, limit: number, rate: (word: Word) => number): Span[] {
  const { words, starts } = sentence;
  const importance = words.map(rate);
  const ends = words.map((_, index) => endTraits(words, index, language));
  const spans: Span[] = [];
  for (const [first, start] of starts.entries()) {
    const traits: Traits[] = [sentence.traits, start ?? {}];
    let [size, length, subjects, terms, shared, isInSecondClause] = [0, 0, 0, 0, 0, false];
    for (let last = first; start && last < words.length; last++) {
      const [word, end] = [words[last] as Word, ends[last]];
      if (word.isDroppable) continue;
      size += word.size;
      length += word.text.length + word.pause.length + 1;
      if (size - limit > (word.isUnspacedScript ? UNSPACED_OVERRUN : 0) || length > MAX_TITLE_CHARACTERS) break;
      traits.push({ holds: word.role, pronoun: /^(?:it|them|i|you|we|me)$/.test(word.key) });
      const newTerms = isTerm(word) && !words.slice(first, last).some(({ key }) => key === word.key) ? word.size : 0;
      terms += newTerms;
      shared += newTerms * (importance[last] ?? 0);
      subjects += Number(isSpecific(word));
      isInSecondClause ||= word.role === 'break' || (last > first && endsClause(words, last - 1));
      const whole: Traits = {
        // This is the F1 to expect against a good title, in tenths.
        overlap: (20 * shared) / (terms + TERMS_OF_A_TITLE),
        oneWord: size < 2,
        wordsToSpare: Math.max(0, limit - 2 - size),
        extraWords: Math.max(0, size - limit),
        noSubject: subjects === 0,
        cutsSecondClause: isInSecondClause && !end?.endsClause,
        wholeSentence: first === 0 && last === words.length - 1 && !isInSecondClause,
      };
      const isRequest = language.grammar.isVerbFinal ? word.role === 'verb' : start.opensWithVerb === true;
      if (end) spans.push({ words: words.slice(first, last + 1), traits: [...traits, end, whole], isRequest });
      if (endsClause(words, last)) traits.push({ crossesComma: true });
    }
  }
  return spans;
}

export function bestPhrase(spans: Span[], maxWords: number): Phrase | undefined {
  const scores = spans.map(({ traits }) => traits.reduce((sum, each) => sum + weigh(WEIGHTS.phrase, each), 0));
  const { words, traits = [], isRequest = false } = spans[scores.indexOf(Math.max(...scores))] ?? {};
  if (words === undefined) return undefined;
  const sizeOf = (some: Word[]): number => some.reduce((sum, { size }) => sum + size, 0);
  const isShort = sizeOf(words) <= maxWords && Buffer.byteLength(joinWords(words)) <= SHORT_PHRASE_BYTES;
  const kept = isShort ? words : words.filter(({ isDroppable }) => !isDroppable);
  const isClause = (word: Word): boolean =>
    word.role === 'break' || word.pause !== '' || (word.role === 'function' && !/^[\u3041-\u3096]/.test(word.text));
  const isSubject = !kept.slice(0, -1).some(isClause) && kept.at(-1)?.role !== 'function' && kept[0]?.role !== 'joiner';
  const isAside = traits.some(({ inAside, inPersona }) => inAside || inPersona);
  const specificWords = isAside ? 0 : kept.filter(isSpecific).length;
  return { text: joinWords(kept), size: sizeOf(kept), specificWords, isRequest, isSubject: isSubject && !isRequest };
}

/** Removes a sentence's greeting, polite words and opening words such as "could you". */
function tidy(sentence: string, language: Language): string {
  const { isVerbFinal, rewrites = [] } = language.grammar;
  const clipped = isVerbFinal ? sentence.slice(-MAX_SENTENCE_CHARACTERS) : sentence.slice(0, MAX_SENTENCE_CHARACTERS);
  const [opening = '', first = ''] = /^([^\s,，、،]+)[\s,，、،]+(?!world\b|button\b)/i.exec(clipped) ?? [];
  const greeted = greetings().has(first.toLowerCase()) ? clipped.slice(opening.length) : clipped;
  const plain = greeted.replace(language.filler ?? '', '').replace(/^[ ,،]+|[ ,،]+$| (?= )/g, '');
  const request = plain.slice(skipLeads(plain, 0, language));
  return rewrites.reduce((text, [pattern, by]) => text.replace(pattern, by as string), request).trim();
}
