import { ACCOUNT, foldCase, KEY, PASSWORD, PHRASE, SHORT_PASSWORD, SIGN_IN } from './names.ts';
import { isHarmlessAsValue, isOrdinary } from './ordinary.ts';
import { ACCENTED, isPlainToken } from './plain-tokens.ts';
import { randomness } from './randomness.ts';
import { blank, REDACTED, spanOf, surroundings, type Span, type Suspect } from './span.ts';
import { namesSecret } from './stated/index.ts';
import { formsCompound, isCommonLongWord, isDescriptive } from './vocabulary.ts';

// No list of phrasings covers every way to give a password. So wherever a text talks of one, only known words stay.

const LETTER = `[a-z${ACCENTED}]`;
const NAMES_PASSWORD = `${PHRASE}|(?:${PASSWORD})(?!less)${LETTER}{0,5}|(?<!${LETTER})(?:${SHORT_PASSWORD}|secret(?! santa)|(?<=\\b(?:the|my) )pass(?= (?:to|is) ))(?!${LETTER})`;
const HANDS_OVER = [
  String.raw`\b(?:(?:log|sign)(?:ged|ed)? ?[io]n|authenticate|unlock|decrypt|encrypt(?:ed)?|protected)\b(?=[^\n.]{0,40}?(?:\.\w+)? (?:with|using|as|is)\b(?! (?:apple|facebook|twitter|discord|linkedin|magic|ethereum)\b))`,
  String.raw`\b(?:creds|credentials|credenciales|credenciais|identifiants|zugangsdaten|secret set)\b|\bssh\b(?=.{0,40} as )`,
  String.raw`(?<!${LETTER})(?:${KEY})(?= (?:is|was) |: )`,
].join('|');
const CUE = new RegExp(`(${NAMES_PASSWORD})|${HANDS_OVER}`, 'g');
const TALK_OF_ACCESS = /\b(?:(?:log|sign) ?in|pass|sudo|(?:un)?lock(?:ed)?|wi-?fi|admin|root|get in|access code)\b/;
/** Any spelling of "password", but not "passes", "passing" or the German "anpassen". */
const PASS = 'pass(?!e[dnrs]|a[dgr]|[it])';
/** These words are too common for their neighbours to be redacted, but not too common to keep them out of a title. */
const FAINT_TALK_OF_ACCESS = new RegExp(
  String.raw`${SIGN_IN}|${PASS}|pwd?\b|auth(?!or)|crypt|\b(?:${ACCOUNT}|ssh|vpn|snmp)\b`,
);
/** A long word, or a word and a number, that is no part of a path or of a name in code. */
const COINABLE = new RegExp(
  String.raw`(?<![\w${ACCENTED}./@-])[A-Za-z](?:[a-z]{8,40}|[a-z]{3,30}\d{2,6})(?![\w${ACCENTED}(/@-]|\.\w)`,
  'g',
);
const WORD = new RegExp(String.raw`[A-Za-z\d${ACCENTED}][\w${ACCENTED}]*(?:[.'/-][\w${ACCENTED}]+)*`, 'g');
/** The rest of the sentence, and the next one too if that one points back with "it is" or "the new one". */
const SENTENCE = /^(?:[^\n.!?。]|[.!?](?=\S))*(?:[.!?\n] ?(?:it|that|the \w+ one|use|try|type|enter|es|c'est)\b.*)?/i;
/** A short word, an acronym, a file, a path, a number or a ticket. */
const HARMLESS =
  /^.{1,3}$|^[A-Z]{2,4}s?$|\.[a-z]{1,4}$|\/.*\/|^[\d.]{1,5}$|^\d+(?:\.\d+){2,3}$|^[A-Z]+-\d+$|^[A-Z]+_[A-Z_]+$/;
/** Chinese, Japanese, Korean and Turkish can put a value just before its name: "sakuraというパスワード". */
const PUTS_VALUE_FIRST = /^[^\0-\u052f]|^ş/;
const JUST_BEFORE = /(?<![!-~])([!-~]+) ?[^\0-\u052f]{0,6} ?$/;
/** The subject of a sentence such as "… should be the new password". */
const SUBJECT =
  /(?<!\S)(\S+) (?:should|will|would|must|might|can|could|used to|has|works|isn't|wasn't)(?: \S+){0,3} (?:be|been|as) (?:\S+ ){0,3}$/;
/** Only after one of these is a numbered name taken for the password, and not for a tool: "unlock it with React18". */
const LEADS_TO_VALUE = /(?:^|[,:]|\b(?:with|from|is|it's|be|being|type|enter|try|par)) ?$/i;
/** In "copy it from worker1" the name is a host. In "change it from login1" it is the old password. */
const FROM_HOST =
  /\b(?:cop|mov|sync|fetch|get|read|pull|load|export|import|migrat|remov|delet)[^.\n]*\bfrom [a-z]+\d$/i;
/** One signs in with a service too, as in "login with Office365". */
const MAY_NAME_SERVICE = /^(?:log|sign|authenticate)/;
const REACH = 160;

/** The words that could be a password, wherever a text talks of one or of signing in. */
export function findNearbyUnknowns(text: string): Suspect[] {
  const marked = text.replaceAll(REDACTED, blank);
  return [...findUnknownsAfterCues(marked), ...findCoinedWords(marked)];
}

/** True if the words around a span speak, however faintly, of passwords, keys or accounts. */
export function isNearTalkOfAccess(text: string, span: Span): boolean {
  const around = foldCase(surroundings(text, span));
  return around.search(CUE) !== -1 || TALK_OF_ACCESS.test(around) || hintsAtAccess(around);
}

function hintsAtAccess(folded: string): boolean {
  return namesSecret(folded) || FAINT_TALK_OF_ACCESS.test(folded);
}

/** Words that somebody made up, such as `bluewalrus` and `marmot87`, on either side of talk of access. */
function findCoinedWords(text: string): Suspect[] {
  return [...text.matchAll(COINABLE)].flatMap((match) => {
    const [word] = match;
    const isSpeltOddly = /\d/.test(word) ? !isPlainToken(word) : randomness(word) > (word.length < 11 ? -3 : -8);
    if (!isSpeltOddly && !/^\D{11,}$/.test(word)) return [];
    const span = spanOf(match);
    const around = foldCase(surroundings(text, span));
    const isAboutPassword = around.search(CUE) !== -1;
    const isAboutAccess = isAboutPassword || TALK_OF_ACCESS.test(around);
    const isSuspect = isAboutAccess || (isSpeltOddly && hintsAtAccess(around));
    if (!isSuspect || isKnown(word) || (!isAboutPassword && isCommonLongWord(word.toLowerCase()))) return [];
    return [{ span, isLikely: isAboutAccess && looksLikePassword(word) && !isKnown(word.replace(/\d+$/, '')) }];
  });
}

/** True for the forms that are rarely anything else: an oddly spelt long word, or letters mixed with digits. */
export function looksLikePassword(word: string): boolean {
  if (/^[a-z]{11,}$/.test(word)) return randomness(word) > -2;
  return /^[A-Za-z]{4,}[_.-]?\d+$|^[A-Za-z]+\d+[A-Za-z]+\d*$/.test(word) && !isPlainToken(word);
}

function findUnknownsAfterCues(marked: string): Suspect[] {
  let searchedTo = 0;
  return [...foldCase(marked).matchAll(CUE)].flatMap(({ index, 0: cue, 1: password }) => {
    const end = index + cue.length;
    const sentence = SENTENCE.exec(marked.slice(end, end + REACH))?.[0] ?? '';
    if (password && formsCompound(/^[ _-]?([A-Za-z]+\d*)/.exec(sentence)?.[1]?.toLowerCase() ?? '')) return [];
    const start = Math.max(end, searchedTo);
    searchedTo = Math.max(start, end + sentence.length);
    const after = suspectsIn(marked, [start, searchedTo], !MAY_NAME_SERVICE.test(cue));
    return password ? [...after, ...valueBefore(marked, index, cue)] : after;
  });
}

/** The word that may be the password although it stands before the name. */
function valueBefore(text: string, index: number, cue: string): Suspect[] {
  const from = Math.max(0, index - REACH / 2);
  const isSubject = !PUTS_VALUE_FIRST.test(cue);
  const match = (isSubject ? SUBJECT : JUST_BEFORE).exec(text.slice(from, index));
  if (!match?.[1]) return [];
  const start = from + match.index + match[0].indexOf(match[1]);
  return suspectsIn(text, [start, start + match[1].length], isSubject);
}

function suspectsIn(whole: string, [offset, end]: Span, doubtsNumberedNames: boolean): Suspect[] {
  const text = whole.slice(offset, end);
  const isNumberedValue = (word: string, index: number): boolean =>
    doubtsNumberedNames &&
    isOrdinary(word) &&
    !isHarmlessAsValue(word) &&
    LEADS_TO_VALUE.test(text.slice(0, index)) &&
    !FROM_HOST.test(whole.slice(Math.max(0, offset - REACH / 2), offset + index + word.length));
  return [...text.matchAll(WORD)]
    .filter(({ index, 0: word }) => !isKnown(word) || isNumberedValue(word, index))
    .map(({ index, 0: word }) => ({
      span: [offset + index, offset + index + word.length],
      isLikely: looksLikePassword(word),
    }));
}

/** False for a word that our vocabulary lacks, and that could therefore be a password. */
function isKnown(word: string): boolean {
  if (HARMLESS.test(word) || isOrdinary(word) || /^(?:passwords?|redacted)$/i.test(word)) return true;
  // Favourite passwords such as `butterfly` and `trinity` end like descriptions.
  if (word.length < 10 && /(?:ing|ly|ity|ful|ous)$/.test(word)) return false;
  // So can a made-up word, by chance. Only ASCII letters have a measure of their spelling.
  return isDescriptive(word.toLowerCase()) && (/[^a-z]/i.test(word) || randomness(word) < -word.length / 2);
}
