import { MAX_TITLE_CHARACTERS } from '../../text/plain.ts';
import { greetings } from '../prompt/small-talk.ts';
import { continuesList, endScore, findStarts, skipLeads, type Start } from './boundaries.ts';
import type { Language, Role } from './languages/detect.ts';
import { isSpecific, joinWords, splitWords, type Word } from './words.ts';

export interface Phrase {
  text: string;
  score: number;
  /** The number of words, as a reader would count them. */
  size: number;
  /** The number of words that name this task's subject, unlike "fix" or "the code". */
  specificWords: number;
  /** The phrase opens with a verb, or ends with one in a language that puts verbs last. */
  isRequest: boolean;
  /** The phrase only names a thing, so a verb such as "Fix" can be put before it. */
  isSubject: boolean;
}

export interface PhraseOptions {
  maxWords: number;
  /** Starts the phrase at the sentence's first word and rewords nothing, as an error message needs. */
  isVerbatim?: boolean;
}

interface Span {
  start: Start;
  end: number;
  score: number;
}

const MAX_SENTENCE_CHARACTERS = 400;
/** A phrase of this many bytes fits a tab as it is, so it keeps its articles. */
const SHORT_PHRASE_BYTES = 32;
/** Extra words allowed in Chinese and Japanese, which `Intl.Segmenter` splits into more words than a reader would. */
const UNSPACED_OVERRUN = 2;
/** Once a phrase's words score this much, more words count for little, so a good ending matters more than length. */
const AMPLE_WORTH = 4;
const WORTH: Record<Role, number> = {
  content: 1,
  verb: 0.4,
  vague: 0.25,
  article: 0,
  joiner: 0,
  function: -0.35,
  break: -0.6,
};

/** The run of words in a sentence that best stands as a title. Their order is kept, so that it reads as written. */
export function bestPhrase(sentence: string, language: Language, options: PhraseOptions): Phrase | undefined {
  const { text, wasLed } = options.isVerbatim
    ? { text: sentence.slice(0, MAX_SENTENCE_CHARACTERS), wasLed: false }
    : tidy(sentence, language);
  const words = splitWords(text, language);
  const starts = options.isVerbatim
    ? [{ index: 0, score: 0, isVerb: false }]
    : findStarts(text, words, language, wasLed);
  const worths = words.map(worthOf);
  const spans = starts.flatMap((start) => bestSpan(start, words, worths, language, options.maxWords) ?? []);
  if (spans.length === 0) return undefined;
  const { start, end, score } = spans.reduce((best, span) => (span.score > best.score ? span : best));

  const whole = words.slice(start.index, end + 1);
  const isShort = sizeOf(whole) <= options.maxWords && Buffer.byteLength(joinWords(whole)) <= SHORT_PHRASE_BYTES;
  const kept = isShort ? whole : whole.filter(({ isDroppable }) => !isDroppable);
  const isClause = (word: Word): boolean =>
    word.role === 'break' || word.pause !== '' || (word.role === 'function' && !/^[\u3041-\u3096]/.test(word.text));
  return {
    text: joinWords(kept),
    score,
    size: sizeOf(kept),
    specificWords: kept.filter(({ role }) => role === 'content').length,
    isRequest: language.grammar.isVerbFinal ? kept.at(-1)?.role === 'verb' : start.isVerb,
    isSubject: !kept.slice(0, -1).some(isClause) && kept.at(-1)?.role !== 'function' && kept[0]?.role !== 'joiner',
  };
}

/** Removes a sentence's greeting, polite words and opening words such as "could you". */
function tidy(sentence: string, language: Language): { text: string; wasLed: boolean } {
  const { isVerbFinal, rewrite } = language.grammar;
  const clipped = isVerbFinal ? sentence.slice(-MAX_SENTENCE_CHARACTERS) : sentence.slice(0, MAX_SENTENCE_CHARACTERS);
  const [opening = '', first = ''] = /^([^\s,，、،]+)[\s,，、،]+(?!world\b|button\b)/i.exec(clipped) ?? [];
  const greeted = greetings().has(first.toLowerCase()) ? clipped.slice(opening.length) : clipped;
  const plain = (language.filler ? greeted.replace(language.filler, '') : greeted)
    .replace(/ +/g, ' ')
    .replace(/^[ ,،]+|[ ,،]+$/g, '');
  const request = plain.slice(skipLeads(plain, 0, language));
  const text = rewrite?.(request) ?? request;
  return { text, wasLed: text !== plain || /please/i.test(sentence) };
}

function bestSpan(
  start: Start,
  words: Word[],
  worths: number[],
  language: Language,
  maxWords: number,
): Span | undefined {
  let best: Span | undefined;
  let bestRank = -Infinity;
  let [size, length, worth, isInSecondClause] = [0, 0, 0, false];
  let hasSubject = false;
  for (let end = start.index; end < words.length; end++) {
    const word = words[end] as Word;
    if (word.isDroppable) continue;
    size += word.size;
    length += word.text.length + word.pause.length + 1;
    const overrun = Math.max(0, size - maxWords);
    if (overrun > (word.isUnspacedScript ? UNSPACED_OVERRUN : 0) || length > MAX_TITLE_CHARACTERS) break;

    const isRepeated = word.role === 'content' && words.slice(start.index, end).some(({ key }) => key === word.key);
    worth += isRepeated ? 0 : (worths[end] ?? 0);
    isInSecondClause ||= word.role === 'break';
    hasSubject ||= isSpecific(word);
    // In "fix the bug where…", stopping before "where" reads well but leaves out the subject.
    const omitsSubject = !hasSubject && words[end + 1]?.role === 'break' && word.pause === '';
    const counted = Math.min(worth, AMPLE_WORTH + (worth - AMPLE_WORTH) * 0.2);
    const flaws = overrun * 0.7 + (size < 2 ? 1.5 : 0) + (omitsSubject ? 4 : 0);
    const score = start.score + counted + endScore(words, end, isInSecondClause, language) - flaws;
    // A sentence that fits whole cannot be cut in the wrong place.
    const rank =
      score + (start.index === 0 && end === words.length - 1 && words.every(({ pause }) => pause === '') ? 1.5 : 0);
    if (rank > bestRank) [best, bestRank] = [{ start, end, score }, rank];
    if (word.pause !== '' && !continuesList(words, end)) {
      worth -= 1;
      isInSecondClause = true;
    }
  }
  return best;
}

function worthOf(word: Word): number {
  if (/^(?:it|them|i|you|we)$/.test(word.key)) return -1;
  if (word.role !== 'content') return WORTH[word.role];
  // One Han character is often half of a word that the segmenter does not know.
  if (word.isUnspacedScript && word.text.length === 1) return 0.6;
  const isIdentifier = /[a-z][A-Z]|^[A-Z]{2}|\w[._]\w/.test(word.text);
  return WORTH.content + (isIdentifier ? 0.3 : 0);
}

function sizeOf(words: Word[]): number {
  return words.reduce((sum, { size }) => sum + size, 0);
}
