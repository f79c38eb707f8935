import { foldCase, KEY, PASSWORD, PHRASE, PIN, SHORT_PASSWORD } from '../names.ts';
import { ACCENTED } from '../plain-tokens.ts';
import type { Suspect } from '../span.ts';
import { formsCompound } from '../vocabulary.ts';
import { findValueBefore } from './before.ts';
import { linkOf, type Kind } from './grammar.ts';
import { findOpaqueValues } from './opaque.ts';
import { isCommonPassword } from './read-value.ts';
import { findWordValues } from './word-values.ts';
import { readWords, type Word } from './words.ts';

const LETTER = `[a-z${ACCENTED}]`;
const WORD_START = `(?:(?<!${LETTER})|(?!${LETTER}))`;
const WORD_END = String.raw`(?:(?<!${LETTER})|(?![\w${ACCENTED}]|[./-]\w|\())`;
const NAME = new RegExp(
  `(?:(${PHRASE})|(${PASSWORD}|${WORD_START}(?:${SHORT_PASSWORD}))|${WORD_START}(?:(${PIN})|${KEY}))${WORD_END}`,
  'g',
);
/** How many characters are read on each side of a name. */
const REACH = 200;
/** A key that a database or a program looks things up by. */
const HARMLESS_KEY =
  /\b(?:cache|primary|foreign|sort|partition|idempotency|translation|public|duplicate|unique|object|s3|design|unexpected|host)[ _-]$/i;

/** Secrets that a sentence announces, in any language: "the password for staging is …", "use … as the token". */
export function findStatedSecrets(text: string): Suspect[] {
  const names = [...foldCase(text).matchAll(NAME)];
  return names.flatMap(({ index, 0: { length }, 1: phrase, 2: password, 3: pin }, position) => {
    const name = text.slice(index, index + length);
    const kind: Kind = phrase ? 'phrase' : password ? 'password' : pin ? 'pin' : 'key';
    // Reading stops a few names away, or a text full of names would be read many times over.
    const [from, limit] = [names[position - 2]?.index ?? 0, names[position + 3]?.index ?? Infinity];
    const preceding = text.slice(Math.max(from, index - REACH), index);
    const lead = preceding.slice(preceding.lastIndexOf('\n') + 1);
    if (kind === 'key' && HARMLESS_KEY.test(lead)) return [];

    const nameEnd = index + name.length;
    const end = nameEnd + (/^["'`\]*]{0,2}(?=[\s:=,]|$)/.exec(text.slice(nameEnd, nameEnd + 3))?.[0].length ?? 0);
    const after = readWords(text, end, Math.min(limit, reachFrom(text, end)));
    const isCompound = startsCompound(after) && text.charAt(end) === ' ';
    const isUnrelated = isCompound || /^[,;.?，。]/.test(text.charAt(end));
    const suspects = [
      ...findOpaqueValues(after, kind, isUnrelated),
      ...(isUnrelated ? [] : findWordValues(after, { name, kind, lead })),
      ...(isCompound ? [] : findValueBefore(readWords(text, index - lead.length, index), kind)),
    ];
    // In code, `assigned.ts` knows better where the value ends.
    const isCode = /^(?:[=>\\]|, ?["']| = [a-z.]+\b)/.test(text.slice(end, end + 40));
    return isCode ? suspects.map(({ span }) => ({ span, isLikely: false })) : suspects;
  });
}

export function namesSecret(text: string): boolean {
  return foldCase(text).search(NAME) !== -1;
}

/** A value stands on its name's line, or on the next one if it has that line to itself or a colon points to it. */
function reachFrom(text: string, start: number): number {
  const rest = text.slice(start, start + REACH);
  const twoLines = /^.{0,60}(?:\n|:\n\n) {0,4}(?:```\w*\n)?[^\s=:]+(?=\n|$)|^(?: is)?[:：] *\n+[^\n=:]+(?=\n|$)/.exec(
    rest,
  );
  const end = start + ((twoLines ?? /^.*/.exec(rest))?.[0].length ?? 0);
  // The last word is read to its end, so that no half of a value stays behind.
  return end + (/^[!-~]*/.exec(text.slice(end, end + REACH))?.[0].length ?? 0);
}

/** In "password reset email", the word "password" only says which email is meant. */
function startsCompound([first, second]: Word[]): boolean {
  if (!first || first.isQuoted || isCommonPassword(first)) return false;
  const isBeingSet = /^(?:(?:re)?set|value)$/.test(first.lower) && second !== undefined && linkOf(second) !== 'none';
  return !isBeingSet && formsCompound(first.lower);
}
