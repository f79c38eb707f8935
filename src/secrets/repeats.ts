import { ACCOUNT, foldCase } from './names.ts';
import { kindOfNumbered } from './numbered.ts';
import { isOrdinary } from './ordinary.ts';
import { ACCENTED, isPlainToken } from './plain-tokens.ts';
import type { Span, Suspect } from './span.ts';
import { namesSecret } from './stated/index.ts';

const SHORTEST = 4;
const WORD = new RegExp(String.raw`[\w${ACCENTED}]{${SHORTEST},}`, 'g');
const WORD_CHARACTER = new RegExp(String.raw`[\w${ACCENTED}]`);
/** Without `@`, `&` and `*`, which end a password in a link or in Markdown. */
const PASSWORD_CHARACTER = new RegExp(String.raw`[\w${ACCENTED}!#$%^+]`);
const TOO_COMMON = new RegExp(String.raw`^(?:${ACCOUNT}|password|secret|\[?redacted\]?)$`);
/** What may have been read with a password: the next field of a connection string, or the end of a sentence. */
const TRAILER = /[;&].*|[!?]{1,9}$/;
const NAMES_KEY = /(?:key|token)\w{0,20}\W{1,6}$/i;
/** Nothing else holds such a value by chance, so it is found inside a word too, as in `-pBlue-Walrus`. */
const UNMISTAKABLE = /^(?=.{8}).*[\d!-/]/;

/** The texts to look for, in lower case, and for each whether it is likely a secret. */
export type Announced = Map<string, boolean>;

export function announcedIn(text: string, suspects: Suspect[]): Announced {
  const announced: Announced = new Map();
  for (const { span, isLikely } of suspects) {
    for (const form of formsOf(text, span)) {
      const lower = foldCase(form);
      if (announced.get(lower) !== true && standsOut(form, isLikely)) announced.set(lower, isLikely);
    }
  }
  return announced;
}

/** A password that was announced once is still a password where the text uses it again, in any case. */
export function findRepeats(text: string, announced: Announced, found: Span[]): Suspect[] {
  if (announced.size === 0) return [];
  const folded = foldCase(text);
  const exact = new Set(found.map(String));
  return [...announced].flatMap(([value, isLikely]) => {
    const places = placesOf(value, folded, isLikely && UNMISTAKABLE.test(value));
    // A long run of repeats is walked once, and not once for each of them.
    let reached = 0;
    return places.flatMap((place) => {
      if (place[1] <= reached) return [];
      const span = exact.has(String(place)) ? place : withJoinedText(folded, place);
      reached = span[1];
      return [{ span, isLikely }];
    });
  });
}

function formsOf(text: string, [start, end]: Span): string[] {
  const value = text.slice(start, end);
  const words = value.match(WORD) ?? [];
  // The words of a longer value are too often innocent, as the value may have been read too far.
  const onlyWord = words.length === 1 ? words : [];
  const isKey = NAMES_KEY.test(text.slice(Math.max(0, start - 40), start));
  const wholes = [...new Set([value, value.replace(TRAILER, '')])];
  return [...onlyWord, ...wholes.filter((whole) => !isLabel(whole, isKey))];
}

/** True for what code keeps under a secret's name: `resetPassword: '/reset-password'`, `STORAGE_KEY = 'dark-mode'`. */
function isLabel(value: string, isKey: boolean): boolean {
  return !/\d/.test(value) && (namesSecret(value) || (isKey && isPlainToken(value)));
}

/** Everyday words are used again in their own sense, as are `user_input` and `my-app`. `login1` and `Cache-Table` are not. */
function standsOut(form: string, isLikely: boolean): boolean {
  const lower = foldCase(form);
  if (form.length < SHORTEST || TOO_COMMON.test(lower)) return false;
  const isMadeUp = /\d|^[A-Z][a-z]+[_.-]/.test(form) && kindOfNumbered(form) !== 'standard';
  return !isOrdinary(lower) || (isLikely && isMadeUp);
}

function placesOf(value: string, text: string, isWantedInWords: boolean): Span[] {
  const splitsWord = (at: number): boolean =>
    WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at));
  const places: Span[] = [];
  for (let start = text.indexOf(value); start !== -1; start = text.indexOf(value, start + value.length)) {
    const place: Span = [start, start + value.length];
    if (isWantedInWords || !place.some(splitsWord)) places.push(place);
  }
  return places;
}

/** What is joined to a repeat may be the rest of a longer password. */
function withJoinedText(text: string, [start, end]: Span): Span {
  while (PASSWORD_CHARACTER.test(text.charAt(start - 1))) start--;
  while (PASSWORD_CHARACTER.test(text.charAt(end))) end++;
  return [start, end];
}
