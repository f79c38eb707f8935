import { KEY, PASSWORD, PHRASE, SHORT_PASSWORD } from './names.ts';
import { ACCENTED, isPlainToken } from './plain-tokens.ts';
import { REDACTED, spanOf, type Span, type Suspect } from './span.ts';
import { formsCompound, isDescriptive, isOrdinary } from './vocabulary.ts';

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
/** Chinese, Japanese, Korean and Turkish can put a value just before its name: "sakuraというパスワード". */
const PUTS_VALUE_FIRST = /^[^\0-\u052f]|^[şŞ]/;
const JUST_BEFORE = /(?<![!-~])([!-~]+) ?[^\0-\u052f]{0,6} ?$/;
/** The subject of a sentence such as "… should be the new password". */
const SUBJECT =
  /(?<!\S)(\S+) (?:should|will|would|must|might|can|could|used to|has|works|isn't|wasn't)(?: \S+){0,3} (?:be|been|as) (?:\S+ ){0,3}$/;
const REACH = 160;

/** The unknown words in a sentence that talks of a password or of signing in. */
export function findNearbyUnknowns(text: string): Suspect[] {
  const marked = text.replaceAll(REDACTED, ' '.repeat(REDACTED.length));
  let searchedTo = 0;
  return [...marked.matchAll(CUE)].flatMap(({ index, 0: cue, 1: password }) => {
    const end = index + cue.length;
    const sentence = SENTENCE.exec(marked.slice(end, end + REACH))?.[0] ?? '';
    if (password && formsCompound(/^[ _-]?([A-Za-z]+)/.exec(sentence)?.[1]?.toLowerCase() ?? '')) return [];
    const start = Math.max(end, searchedTo);
    searchedTo = Math.max(start, end + sentence.length);
    const after = suspectsIn(marked.slice(start, searchedTo), start);
    return password ? [...after, ...valueBefore(marked, index, cue)] : after;
  });
}

/** The word that may be the password although it stands before the name. */
function valueBefore(text: string, index: number, cue: string): Suspect[] {
  const from = Math.max(0, index - REACH / 2);
  const match = (PUTS_VALUE_FIRST.test(cue) ? JUST_BEFORE : SUBJECT).exec(text.slice(from, index));
  return match?.[1] ? suspectsIn(match[1], from + match.index + match[0].indexOf(match[1])) : [];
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
