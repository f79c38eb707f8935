import { KEY, PASSWORD, PHRASE, SHORT_PASSWORD } from './names.ts';
import { ACCENTED, isPlainToken } from './plain-tokens.ts';
import { REDACTED, spanOf, type Span, type Suspect } from './span.ts';
import { isDescriptive, isFunctionWord, isOrdinary, isTopic, isVerb } from './vocabulary.ts';

// No list of phrasings covers every way to give a password. So wherever a text talks of one, only known words stay.

const LETTER = `[a-z${ACCENTED}]`;
const NAMES_PASSWORD = `${PHRASE}|(?:${PASSWORD})(?!less)${LETTER}{0,5}|(?<!${LETTER})(?:${SHORT_PASSWORD}|secret(?! santa))(?!${LETTER})`;
const HANDS_OVER = [
  String.raw`\b(?:(?:log|sign)(?:ged|ed)? ?[io]n|authenticate|unlock|decrypt|encrypt(?:ed)?|protected)\b(?=[^\n.]{0,40}?(?:\.\w+)? (?:with|using|as|is)\b(?! (?:apple|facebook|twitter|discord|linkedin|magic|ethereum)\b))`,
  String.raw`\b(?:creds|credentials|credenciales|credenciais|identifiants|zugangsdaten|secret set)\b|\bssh\b(?=.{0,40} as )`,
  String.raw`(?<!${LETTER})(?:${KEY})(?= (?:is|was) |: )`,
].join('|');
const CUE = new RegExp(`(${NAMES_PASSWORD})|${HANDS_OVER}`, 'gi');
const WORD = new RegExp(String.raw`[A-Za-z\d${ACCENTED}][\w${ACCENTED}]*(?:[.'/-][\w${ACCENTED}]+)*`, 'g');
/** The rest of the sentence, and the next one too if that one points back with "it is" or "the new one". */
const SENTENCE = /^(?:[^\n.!?。]|[.!?](?=\S))*(?:[.!?\n] ?(?:it|that|the \w+ one|use|try|type|enter|es|c'est)\b.*)?/i;
/** A short word, an acronym, a file, a path, a number or a ticket. */
const HARMLESS =
  /^.{1,3}$|^[A-Z]{2,4}s?$|\.[a-z]{1,4}$|\/.*\/|^[\d.]{1,5}$|^\d+(?:\.\d+){2,3}$|^[A-Z]+-\d+$|^[A-Z]+_[A-Z_]+$/;
const REACH = 160;

/** The unknown words in a sentence that talks of a password or of signing in. */
export function findNearbyUnknowns(text: string): Suspect[] {
  const marked = text.replaceAll(REDACTED, ' '.repeat(REDACTED.length));
  let searchedTo = 0;
  return [...marked.matchAll(CUE)].flatMap(({ index, 0: cue, 1: password }) => {
    const end = index + cue.length;
    const sentence = SENTENCE.exec(marked.slice(end, end + REACH))?.[0] ?? '';
    if (password && namesSomethingElse(sentence)) return [];
    const start = Math.max(end, searchedTo);
    searchedTo = Math.max(start, end + sentence.length);
    const after = suspectsIn(marked.slice(start, searchedTo), start);
    // Chinese, Japanese, Korean and Turkish put a value before its name: "sakuraというパスワード".
    if (!/^[^\0-\u052f]|^[şŞ]/.test(cue)) return after;
    const [, value, gap = ''] =
      /([!-~]+)( ?[^\0-\u052f]{0,6} ?)$/.exec(marked.slice(Math.max(0, index - 40), index)) ?? [];
    return value ? [...after, ...suspectsIn(value, index - gap.length - value.length)] : after;
  });
}

/** "password reset email" is about an email, while "password enter …" and "password correct horse" go on to a value. */
function namesSomethingElse(sentence: string): boolean {
  const next = /^[ _-]?([A-Za-z]+)/.exec(sentence)?.[1]?.toLowerCase() ?? '';
  if (isFunctionWord(next) || /^(?:enter|type|use|try|put|give|paste)$/.test(next)) return false;
  return isTopic(next) || isVerb(next);
}

function suspectsIn(text: string, offset: number): Suspect[] {
  return findUnknownWords(text).map(([start, end]) => {
    const word = text.slice(start, end);
    return {
      span: [offset + start, offset + end],
      isLikely: /^[A-Za-z]{4,}[_.-]?\d+$|^[A-Za-z]+\d+[A-Za-z]+\d*$/.test(word) && !isPlainToken(word),
    };
  });
}

/** The words in Latin or Cyrillic letters that our vocabulary lacks, and that could therefore be a password. */
function findUnknownWords(text: string): Span[] {
  const isKnown = (word: string): boolean =>
    HARMLESS.test(word) ||
    isOrdinary(word) ||
    isDescriptive(word.toLowerCase()) ||
    /^(?:passwords?|redacted)$/i.test(word);
  return [...text.matchAll(WORD)].filter(([word]) => !isKnown(word)).map(spanOf);
}
