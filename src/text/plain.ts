import stripAnsi from 'strip-ansi';
import { NARROW, takeGraphemes } from './width.ts';

export const MAX_TITLE_CHARACTERS = 80;

// Control characters, text direction marks and invisible spaces. Zero-width joiners stay: Persian and emoji need them.
const CONTROLS =
  // oxlint-disable-next-line no-control-regex
  /[\0-\x08\x0e-\x1f\x7f-\x9f\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufff9-\ufffb]/g;
const LINE_BREAKS = /\r\n?|[\v\f\u0085\u2028\u2029]/g;
const LONE_SURROGATES = /[\ud800-\udfff]/gu;

/** Removes control sequences and characters. Tabs stay, and every kind of line break becomes `\n`. */
export function stripControls(text: string): string {
  return stripAnsi(text).replace(LINE_BREAKS, '\n').replace(CONTROLS, '').replace(LONE_SURROGATES, '');
}

/** Makes a text safe to draw on one row of a terminal. Unlike `oneLine`, it keeps all spaces and cuts nothing. */
export function plain(text: string): string {
  return NARROW.test(text) ? text : stripControls(text).replace(/[\t\n]+/g, ' ');
}

/** One printable line of at most `maxCharacters` code points, cut between graphemes. */
export function oneLine(text: string, maxCharacters = MAX_TITLE_CHARACTERS): string {
  const line = stripControls(text)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
  if (line.length <= maxCharacters) return line;
  // Splitting a long text is slow, so take only its start: the limit, and two code points that may extend the last
  // grapheme.
  return takeGraphemes(line.slice(0, 2 * maxCharacters + 4), maxCharacters, countCharacters).trimEnd();
}

export function countCharacters(text: string): number {
  return [...text].length;
}

/** The start of a text, in at most `bytes` of UTF-8 and whole characters. */
export function firstBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text.slice(0, bytes + 1), new Uint8Array(bytes)).read);
}

/** The end of a text, in at most `bytes` of UTF-8 and whole characters. */
export function lastBytes(text: string, bytes: number): string {
  const encoded = Buffer.from(text.slice(-bytes - 1));
  let start = Math.max(0, encoded.length - bytes);
  while (((encoded[start] ?? 0) & 0xc0) === 0x80) start++;
  return encoded.toString('utf8', start);
}
