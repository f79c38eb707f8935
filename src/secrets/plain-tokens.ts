import { isNumberedName } from './numbered.ts';
import { isOrdinary } from './ordinary.ts';
import { randomness } from './randomness.ts';
import { blank, REDACTED, type Span } from './span.ts';
import { isUsualName, withoutNameParts } from './usual-names.ts';
import { isTechnical } from './vocabulary.ts';

/** For a character class: the letters beyond ASCII that people type into passwords. */
export const ACCENTED = String.raw`\u00c0-\u024f\u0400-\u04ff\u1e00-\u1eff`;

const TOKEN = new RegExp(`[!-~${ACCENTED}]{5,}`, 'g');
const SEGMENT = new RegExp(String.raw`[A-Za-z\d${ACCENTED}]+`, 'g');
const SHORT_WORD = /^[(`]?[A-Za-z][a-z]{0,6}[)`]?(?:'s)?[.,:;!?]?$/;
const RULED_LINE = /^([=*~-])\1+$/;
const ID_RANGE = /^([A-Z]{1,2}|[a-z])(\d{1,3})-\1(\d{1,3})[.,]?$/;
const MOST_IDS_IN_RANGE = 50;
const LINK_OR_PATH = /:\/\/|^\W{0,3}(?:[~.]|\/[a-z]+|[A-Z]:)[/\\]|[/\\][\w.-]+\.[a-z]{1,5}\b/;
/** Tools put a hash in the names of plans and migrations, as in `@checkout_4fa81c07.plan.md`. */
const HASH_IN_MENTION = /(?<=^(?:@|#file:)\S{1,200})[_-][a-f\d]{6,12}(?=(?:[._][a-z]+)+\W?$)/;
/** Numbers that are plain however long they are: times, dates, colours, tickets and round amounts. */
const PLAIN_NUMBER =
  /\d{4}-\d\d-\d\dT[\d:.]+Z?|(?<!\d)20[1-3]\d[01]\d[0-3]\d(?:\d{6})?(?!\d)|(?<!\w)#[\da-fA-F]{3,8}\b|(?<=#|[a-z]!|[A-Z]-|(?:issues|pull|merge_requests)\/)\d{1,7}\b|\b\d{1,3}0{4,9}\b|\b\d{2,4}x\d{2,4}\b/g;
const BEFORE_NUMBER = /\b(?:issue|ticket|bug|task|story|pr|mr|request)(?: number)? $/i;
const BEFORE_COMMIT = /(?:\b(?:commit|revert|cherry-pick|rebase|checkout|bisect|show|reset)\w{0,3}:? |\/commit\/)$/i;
const SHORT_COMMIT_LENGTH = 7;

const KEY_CHORD = /^(?:(?:ctrl|cmd|alt|shift|meta|super)\+)+\w{1,9}$/i;
const CHIP = /^(?:STM32|ATmega|ATtiny|PIC\d\d|nRF5\d)[A-Z\d]{2,9}$/;
/** As in `passw0rd`. A 2 is left out, because it means "to" in names such as `html2canvas`. */
const DIGIT_FOR_LETTER = /(?:^[A-Z]|[a-z])[013457]{1,2}[a-z]/;

/** Symbols where neither prose nor code puts them: `pa$$word`, `Admin@123`, `Tulip#42`. */
const ODD_SYMBOL =
  /[A-Za-z\d][$%^*~]+[A-Za-z\d]|[A-Za-z]![A-Za-z]|[A-Za-z]{3}[#$%^&@]\W*$|[A-Za-z].*\d[!#$^&*@]|[A-Za-z]@\d{3}|^[A-Z][a-z]+[#!&+?]\d|^[A-Za-z]@[a-z]+$|^[a-z]{3,}[#&][a-z]{3,}\d*$|[!@#$%^&*]{3}(?<!\*\*|##)/;

/** Matches the word in `Summer_24` and `winter-2031`. A ticket such as `shop-412` does not match. */
const WORD_SYMBOL_NUMBER = /^[A-Za-z][a-z]{3,}(?=(?:[_.]\d{2,}|-(?:19|20)\d\d)$)/;

/**
 * Where a text has tokens that are not plainly a word, identifier, path, version, ticket or product name.
 * `mayBeName` says where a token such as `draft2.md` can be taken for the name of a file, a release or a function.
 */
export function findOddTokens(text: string, mayBeName?: (span: Span) => boolean): Span[] {
  const spans: Span[] = [];
  for (const { index, 0: token } of text.replaceAll(REDACTED, blank).matchAll(TOKEN)) {
    if (SHORT_WORD.test(token) || RULED_LINE.test(token) || isIdRange(token)) continue;
    const before = (offset: number): string => text.slice(Math.max(0, index + offset - 24), index + offset);
    if (/^\d{1,7}\W?$/.test(token) && BEFORE_NUMBER.test(before(0))) continue;

    const asName = mayBeName ? withoutNameParts(token) : token;
    // In `NAME=value`, the name is part of what is said about the value.
    const value: Span = [index + token.search(/[=:](?!\d)/) + 1, index + token.length];
    if (isUsualName(token) && mayBeName?.(value)) continue;
    const stem = asName !== token && mayBeName?.(value) ? asName : token;
    const segments = [...stem.replace(PLAIN_NUMBER, blank).matchAll(SEGMENT)];
    const odd = segments.filter(([segment]) => !isPlainSegment(segment));
    const isCommit = ({ index: offset, 0: segment }: RegExpExecArray): boolean =>
      /^(?:[a-f\d]{7,12}|[a-f\d]{40})$/.test(segment) && BEFORE_COMMIT.test(before(offset));
    const hash = odd.length > 0 ? HASH_IN_MENTION.exec(token) : null;
    // A file, a link or a path loses only its odd parts, so that the rest can still name it.
    if (hash && isPlainToken(token.replace(HASH_IN_MENTION, ''))) {
      spans.push([index + hash.index, index + hash.index + hash[0].length]);
    } else if (LINK_OR_PATH.test(token) || odd.some(isCommit)) {
      for (const segment of odd) spans.push(partAround(token, segment, isCommit(segment), index));
      spans.push(...findScrambledNames(token, index));
    } else if (
      odd.length > 0 ||
      hasOddSymbol(stem.replaceAll(' ', '')) ||
      isScrambled(segments.map(([segment]) => segment))
    ) {
      const start = /^["'`([]*/.exec(token)?.[0].length ?? 0;
      spans.push([index + start, index + token.replace(/["'`)\].,:;]{1,4}$/, '').length]);
    }
  }
  return spans.filter(([start, end]) => start < end);
}

/** A range such as `T101-T104` rises by a little. An invitation code of the same shape seldom does. */
function isIdRange(token: string): boolean {
  const [, , first, last] = ID_RANGE.exec(token) ?? [];
  const step = Number(last) - Number(first);
  return step > 0 && step <= MOST_IDS_IN_RANGE;
}

export function isPlainToken(token: string): boolean {
  return findOddTokens(token).length === 0;
}

/** The whole name between two slashes that holds an odd segment. Of a commit hash, all but its short form. */
function partAround(token: string, { index, 0: segment }: RegExpExecArray, isCommit: boolean, base: number): Span {
  const end = index + segment.length;
  if (isCommit) return [base + index + SHORT_COMMIT_LENGTH, base + end];
  const left = /[\w+%-]*$/.exec(token.slice(Math.max(0, index - 60), index))?.[0].length ?? 0;
  const right = /^[\w+%-]*(?:\.\w{1,5}\b)?/.exec(token.slice(end, end + 60))?.[0].length ?? 0;
  return [base + index - left, base + end + right];
}

/** The names between the slashes of a link that are random text in groups, such as a stream key. */
function findScrambledNames(link: string, base: number): Span[] {
  return [...link.matchAll(/(?<=\/)[\w-]+/g)]
    .filter(([name]) => isScrambled(name.replace(PLAIN_NUMBER, '').split(/[_-]/)))
    .map(({ index, 0: name }) => [base + index, base + index + name.length]);
}

function hasOddSymbol(token: string): boolean {
  const bare = token.replace(/^[*"'`(@]{1,4}|[*"'`).,]{1,4}$/g, '');
  const word = WORD_SYMBOL_NUMBER.exec(bare)?.[0];
  return (
    bare.length > 200 ||
    ODD_SYMBOL.test(bare) ||
    (word !== undefined && !isOrdinary(word)) ||
    isRandomAcrossSymbols(bare.replace(PLAIN_NUMBER, ''))
  );
}

/** Segments that are each too short to judge, but hold no word between them, as in a licence key. */
function isScrambled(segments: string[]): boolean {
  const isWord = (segment: string): boolean =>
    /^\D{3}/.test(segment) && randomness(segment) < (/^[A-Z]?[a-z]+$/.test(segment) ? 5 + segment.length : 3);
  const isMixed = (segment: string): boolean => /\d\D|\D\d\D|[a-z][A-Z]|^\D{4}|^\D+\d\d/.test(segment);
  if (segments.length < 2 || (/\D\d/.test(segments[0] ?? '') && isOrdinary(segments[0] ?? ''))) return false;
  if (segments.filter((segment) => /^\d{4,}$/.test(segment)).length > 2) return true;
  const scrambled = segments.filter((segment) => isMixed(segment) && !isWord(segment) && !isOrdinary(segment));
  const length = scrambled.join('').length;
  return scrambled.length > 1 && length >= 6 && length > 0.55 * segments.join('').length;
}

/** A segment is a run of letters and digits. */
function isPlainSegment(segment: string): boolean {
  if (segment.length <= 4 || /^(?:[A-Z\d]{5}|[A-Z]{1,4}\d{1,5}[A-Z]?|v\d+)$/.test(segment))
    return !/^\D+123/.test(segment);
  if (/^\d+$|^(?=.*\d)[a-f\d]{6,}$/i.test(segment)) return isTechnical(segment.replace(/\d+$/, '').toLowerCase());
  if (/\d/.test(segment)) {
    if (isOrdinary(segment) || CHIP.test(segment)) return true;
    if (isWordWithNumber(segment) || DIGIT_FOR_LETTER.test(segment)) return false;
  }
  if (/[^\w]/.test(segment)) return true;
  // The I of an interface's name, as in `INumber`, is no part of a word.
  return randomness(segment.replace(/^I(?=[A-Z][a-z]{3})/, '')) < allowedRandomness(segment) || isOrdinary(segment);
}

/** Short names such as `nginx` are spelt little better than chance would spell them. Long names are spelt far better. */
function allowedRandomness(segment: string): number {
  const { length } = segment;
  if (/^[A-Za-z][a-z]*$|^[A-Z]+$/.test(segment)) return length < 8 ? 14 : length < 12 ? 6 : 0;
  const words = segment.split(/(?=[A-Z][a-z])|\d+/);
  if (words.some((word) => word.length > 3 && isOrdinary(word))) return /\d/.test(segment) ? 4 : 10;
  return length < 7 ? 14 : length < 10 ? 2 : -5;
}

/** A generated password whose symbols cut it into parts that are each too short to judge: `k#9Lp&2x-Qa`. */
function isRandomAcrossSymbols(token: string): boolean {
  if (token.length < 8 || !/^[!-~]+$/.test(token) || KEY_CHORD.test(token) || isNumberedName(token)) return false;
  const rare = token.match(/[!@#$%^&*+?=~|()[\]{}<>;]/g)?.length ?? 0;
  const common = token.match(/[._/:,'"-]/g)?.length ?? 0;
  const mixesCases = /[a-z]/.test(token) && /.[A-Z]/.test(token);
  if (rare + common === 0 || !(mixesCases || rare > 1)) return false;
  return randomness(token) + 7 * rare + 3 * common > (mixesCases ? 4 : 20);
}

/** The commonest form of a password: `marmot87`, `Summer2031`, `42tulips`. */
function isWordWithNumber(segment: string): boolean {
  const [, word = '', number] = /([A-Z]?[^A-Z\d]+|[A-Z]+)(\d{2,})[a-z]?$/.exec(segment.slice(-40)) ?? [];
  if (number) {
    const isSizeOrStatus = /^(?:32|64|256|40[0-4]|500)$/.test(number) && (word.length < 4 || isOrdinary(word));
    return word.length > 2 && !isNumberedName(word + number) && !isSizeOrStatus;
  }
  if (/^[A-Za-z][a-z]{4,}\d$/.test(segment)) return true;
  return /^\d{2,}\D{4,}$/.test(segment) && !/\d(?:days|hours|mins|bits?)$/.test(segment);
}
