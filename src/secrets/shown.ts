import { hasLetters } from '../text/characters.ts';
import { findEvidentSecrets, findSecrets, findSuspects } from './find.ts';
import { isNearTalkOfAccess } from './nearby.ts';
import { isOrdinary } from './ordinary.ts';
import { ACCENTED, findOddTokens, isPlainToken } from './plain-tokens.ts';
import { hide, REDACTED, spanOf, type Span } from './span.ts';
import { isFunctionWord, isTechnical, isVerb } from './vocabulary.ts';

// Redaction hides what is probably a secret. Others can see a title, so these functions hide whatever might be one.

const WORD = new RegExp(String.raw`[A-Za-z\d${ACCENTED}]+|[^\s!-~${ACCENTED}]+`, 'g');
const TOKEN = /[!-~\u00c0-\u052f]+|[^\s!-~]+/g;
const FILE = /^[\w./~-]+\.[a-z]{1,4}[.,]?$/;
const MIN_PART_LENGTH = 4;
const GAP = String.raw`["'\x60(]?\[redacted\]["'\x60)]?`;
const LINK = '(?:to|as|with|using|for|of|from|at|in|on|by|through|under)';
/** In "replace it with … in the form", "with" would be left to stand before "in". */
const GAP_BETWEEN_LINKS = new RegExp(` ${LINK} ${GAP}(?= ${LINK} )`, 'g');
const LINKED_GAP = new RegExp(
  String.raw`(?:(?: (?:${LINK}|and|or|is|-\w|--[\w-]+))? ${GAP}(?=[.!]?$)|[:=/@]?${GAP})`,
  'g',
);

/** A text with everything removed that might be a secret, for a draft to pick its words from. */
export function conceal(text: string): string {
  const marked = hide(text, findDoubtful(text));
  if (!marked.includes(REDACTED)) return marked;
  return marked.replace(GAP_BETWEEN_LINKS, '').replace(/=?\[redacted\](?:['’]s\b)?/g, '');
}

/**
 * One line for others to see, without what might be a secret and with no mark in its place.
 * `source` is the text that the line was written from, whose secrets it must not repeat.
 */
export function withoutSecrets(line: string, source = ''): string {
  return closeGaps(hide(line, [...findDoubtful(line), ...echoFinder(source)(line)]));
}

/**
 * For lines that an agent wrote after this prompt, and that have passed `withoutSecrets`: takes out what may repeat the
 * prompt's secrets. The agent read the prompt before redaction, so it can repeat a secret that we no longer know. If the
 * prompt lost one, a line keeps only the prompt's words, files, verbs and tools.
 */
export function echoFilter(prompt: string): (line: string) => string {
  const findEchoes = echoFinder(prompt);
  if (!prompt.includes(REDACTED)) return (line) => closeGaps(hide(line, findEchoes(line)));
  const visible = new Set(wordsOf(prompt));
  const isKnown = (word: string): boolean =>
    visible.has(word) || isFunctionWord(word) || isVerb(word) || isTechnical(word) || /^[^\0-\u052f]|^.$/.test(word);
  return (line) => {
    const unknown = [...line.matchAll(TOKEN)].filter(([token]) => !FILE.test(token) && !wordsOf(token).every(isKnown));
    return closeGaps(hide(line, [...unknown.map(spanOf), ...findEchoes(line)]));
  };
}

/** Both steps, for a single line that an agent wrote. */
export function withoutAgentSecrets(line: string, prompt = ''): string {
  return echoFilter(prompt)(withoutSecrets(line));
}

/** A name that the user chose stays as typed, like "Reset password: broken", but for an evident secret. */
export function withoutEvidentSecrets(name: string): string {
  const announced = findSecrets(name).filter((span) => !isPlainToken(name.slice(...span)));
  return closeGaps(hide(name, [...findEvidentSecrets(name), ...announced]));
}

/** Takes the `[redacted]` marks out of a line, with the quotes and the "to" or "=" that led up to them. */
function closeGaps(line: string): string {
  if (!line.includes(REDACTED)) return line;
  const closed = line
    .replace(GAP_BETWEEN_LINKS, '')
    .replace(LINKED_GAP, '')
    .replace(/ (?=[ ,;]|\.(?!\S))/g, '')
    .replace(/^[ ,:;]+|[ ,:;=-]{1,9}$/g, '');
  return hasLetters(closed) ? closed : '';
}

function findDoubtful(text: string): Span[] {
  return [
    ...findSuspects(text).map(({ span }) => span),
    ...findOddTokens(text, (span) => !isNearTalkOfAccess(text, span)),
  ];
}

/** A model may repeat a secret, or a part of one, without the words that gave it away in the source. */
function echoFinder(source: string): (line: string) => Span[] {
  const spans = findDoubtful(source);
  if (spans.length === 0) return () => [];
  const hidden = new Set(spans.flatMap((span) => wordsOf(source.slice(...span))));
  const visible = new Set(wordsOf(hide(source, spans)));
  const overlaps = (word: string, part: string): boolean =>
    Math.min(word.length, part.length) >= MIN_PART_LENGTH &&
    (part.includes(word) || (word.includes(part) && !visible.has(part)));
  const isEcho = (word: string): boolean =>
    !visible.has(word) &&
    (hidden.has(word)
      ? /.{3}|\d\d/.test(word) && !isFunctionWord(word)
      : !isOrdinary(word) && [...hidden].some((part) => overlaps(word, part)));
  return (line) => [...line.matchAll(TOKEN)].filter(([token]) => wordsOf(token).some(isEcho)).map(spanOf);
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}
