import { MAX_TITLE_CHARACTERS } from '../../text/plain.ts';
import { greetings } from '../prompt/small-talk.ts';
import type { Language } from './languages/detect.ts';
import { endsClause, endTraits, skipLeads, startTraits, weigh, wordTraits, type Traits } from './traits.ts';
import { isSpecific, joinWords, splitWords, type Word } from './words.ts';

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

const MAX_SENTENCE_CHARACTERS = 400;
/** A phrase of this many bytes fits a tab as it is, so it keeps its articles. */
const SHORT_PHRASE_BYTES = 32;
/** Extra words allowed in Chinese and Japanese, which `Intl.Segmenter` splits into more words than a reader would. */
const UNSPACED_OVERRUN = 2;

/** The spans of a sentence. Without the `prompt` around it, it is an error message, read verbatim from its start. */
export function spansOf(sentence: string, language: Language, maxWords: number, prompt?: string): Span[] {
  const text = prompt === undefined ? sentence : tidy(sentence, language);
  const words = splitWords(text, language);
  const starts = prompt === undefined ? [{}] : startTraits(text, words, language);
  const inner = words.map((word) => wordTraits(word, prompt ?? ''));
  const ends = words.map((_, index) => endTraits(words, index, language));
  const spans: Span[] = [];
  for (const [first, start] of starts.entries()) {
    const traits: Traits[] = [start ?? {}];
    let [size, length, subjects, isInSecondClause] = [0, 0, 0, false];
    for (let last = first; start && last < words.length; last++) {
      const [word, end] = [words[last] as Word, ends[last]];
      if (word.isDroppable) continue;
      size += word.size;
      length += word.text.length + word.pause.length + 1;
      if (size - maxWords > (word.isUnspacedScript ? UNSPACED_OVERRUN : 0) || length > MAX_TITLE_CHARACTERS) break;
      if (!words.slice(first, last).some(({ key }) => key === word.key)) traits.push(inner[last] ?? {});
      subjects += Number(isSpecific(word));
      isInSecondClause ||= word.role === 'break' || (last > first && endsClause(words, last - 1));
      const whole: Traits = {
        oneWord: size < 2,
        wordsToSpare: Math.max(0, maxWords - 2 - size),
        extraWords: Math.max(0, size - maxWords),
        noSubject: subjects === 0,
        subjectsBeyondThree: Math.max(0, subjects - 3),
        // In "fix the bug where…", stopping before "where" reads well but leaves out the subject.
        stopsBeforeSubject: subjects === 0 && word.pause === '' && last < words.length - 1,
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

export const scoreOf = ({ traits }: Span): number => traits.reduce((sum, each) => sum + weigh(each), 0);

export function bestPhrase(spans: Span[], maxWords: number): Phrase | undefined {
  const scores = spans.map(scoreOf);
  const { words, traits = [], isRequest = false } = spans[scores.indexOf(Math.max(...scores))] ?? {};
  if (words === undefined) return undefined;
  const sizeOf = (some: Word[]): number => some.reduce((sum, { size }) => sum + size, 0);
  const isShort = sizeOf(words) <= maxWords && Buffer.byteLength(joinWords(words)) <= SHORT_PHRASE_BYTES;
  const kept = isShort ? words : words.filter(({ isDroppable }) => !isDroppable);
  const isClause = (word: Word): boolean =>
    word.role === 'break' || word.pause !== '' || (word.role === 'function' && !/^[\u3041-\u3096]/.test(word.text));
  const isSubject = !kept.slice(0, -1).some(isClause) && kept.at(-1)?.role !== 'function' && kept[0]?.role !== 'joiner';
  const specificWords = traits.some(({ inAside }) => inAside) ? 0 : kept.filter(isSpecific).length;
  return { text: joinWords(kept), size: sizeOf(kept), specificWords, isRequest, isSubject };
}

/** Removes a sentence's greeting, polite words and opening words such as "could you". */
function tidy(sentence: string, language: Language): string {
  const { isVerbFinal, rewrite } = language.grammar;
  const clipped = isVerbFinal ? sentence.slice(-MAX_SENTENCE_CHARACTERS) : sentence.slice(0, MAX_SENTENCE_CHARACTERS);
  const [opening = '', first = ''] = /^([^\s,，、،]+)[\s,，、،]+(?!world\b|button\b)/i.exec(clipped) ?? [];
  const greeted = greetings().has(first.toLowerCase()) ? clipped.slice(opening.length) : clipped;
  const plain = (language.filler ? greeted.replace(language.filler, '') : greeted)
    .replace(/ +/g, ' ')
    .replace(/^[ ,،]+|[ ,،]+$/g, '');
  const request = plain.slice(skipLeads(plain, 0, language));
  return rewrite?.(request) ?? request;
}
