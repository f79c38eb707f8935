import { isOrdinary } from '../ordinary.ts';
import { isPlainToken } from '../plain-tokens.ts';
import type { Suspect } from '../span.ts';
import { isStandIn } from '../stand-ins.ts';
import { MAX_FILLER_WORDS, type Kind } from './grammar.ts';
import type { Word } from './words.ts';

/** An option, an issue number, a version, an amount, an email address or a setting. */
const HARMLESS = /\s|^-|^[#v]\d|^[\d.]+\.\d+$|^\d{1,3}(?:-[a-z]+|[a-z]{0,3})$|@[\w-]+\.[a-z]|^\w+=[^=]/;
const LONG_TOKEN = 20;
const BEFORE_NUMBER = /^(?:port|issue|ticket|pr|rfc|line|error)$/;
const BEFORE_ID = /^(?:commit|id|sha|hash|order|request|uuid|user|tenant)$/;

/**
 * After a secret's name, a token with digits or symbols is suspect wherever it stands.
 * `isUnrelated` means that the grammar does not tie these words to the name.
 */
export function findOpaqueValues(words: Word[], kind: Kind, isUnrelated: boolean): Suspect[] {
  return words.flatMap(({ text, span }, position): Suspect[] => {
    const previous = words[position - 1]?.lower ?? '';
    const isNear = (!isUnrelated || (text.length >= LONG_TOKEN && position < 4)) && position <= MAX_FILLER_WORDS;
    if ((kind === 'key' && !isNear) || !isOpaque(text)) return [];
    const isLikely = isNear && kind !== 'pin' && !BEFORE_ID.test(previous) && isLikelyValue(text, kind);
    if (!/^[\d-]+$/.test(text)) return [{ span, isLikely }];
    if (BEFORE_NUMBER.test(previous)) return [];
    return [{ span, isLikely: isNear && (kind === 'key' ? text.length > 11 : position < 2 || kind === 'pin') }];
  });
}

/** True for a token that is no word, and no harmless thing that we know either. */
export function isOpaque(text: string): boolean {
  if (text.length < 4 || HARMLESS.test(text) || isStandIn(text)) return false;
  return (/\d|\w[!@#$%^&*]+\w/.test(text) || !isPlainToken(text)) && !isOrdinary(text);
}

export function isLikelyValue(text: string, kind: Kind): boolean {
  return kind === 'key' ? text.length >= 8 && !isPlainToken(text) : text.length >= 6 && !/[/:]/.test(text);
}
