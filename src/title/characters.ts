import { eastAsianWidth } from 'get-east-asian-width';
import { lazy } from './lazy.ts';

// These are ranges because V8 spends up to a millisecond on each `\p{L}`, some of it while it loads the file.

/** For a character class: scripts that put no spaces between words (Thai, Lao, Burmese, Khmer, kana, Han). */
export const UNSPACED = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f`;

/** For a character class: letters, digits and marks of the scripts that do. */
export const SPACED = String.raw`0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u05f2\u0610-\u061a\u0620-\u0669\u066e-\u06d3\u06d5-\u0963\u0966-\u0dff\u0f40-\u0fbc\u10a0-\u135f\u13a0-\u167f\u1e00-\u1fff\u2d30-\u2d6f\u3131-\u318e\uac00-\ud7ff\ufb00-\ufdff\ufe70-\ufefc\uff10-\uff19\uff21-\uff3a\uff41-\uff5a`;

const LETTER = new RegExp(String.raw`[${SPACED}${UNSPACED}\ud800-\ud83b\ud840-\ud888]`);

// Common letters and symbols that are each a grapheme. They spare the 12 ms that the first segmenter takes to build.
const STANDALONE =
  /^[ -~\u00a0-\u00ac\u00ae-\u02ff\u0370-\u0482\u05d0-\u05ea\u0621-\u064a\u0671-\u06d3\u2010-\u2027\u2190-\u27bf\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff5e]*$/;

const segmenter = lazy(() => new Intl.Segmenter('en'));
const invisible = lazy(() => new RegExp(String.raw`^[\p{Mn}\p{Me}\p{Cf}]+$`, 'u'));
const spacingMarks = lazy(() => new RegExp(String.raw`(?<!^)[\p{Mc}\uff9e\uff9f]`, 'gu'));

export function hasLetters(text: string): boolean {
  return LETTER.test(text);
}

/** Splits a short text into what a reader sees as characters. Node 20 takes quadratic time over a long one. */
export function graphemes(text: string): string[] {
  return STANDALONE.test(text) ? text.split('') : Array.from(segmenter().segment(text), ({ segment }) => segment);
}

/** Terminal columns. `string-width` gives the same figures, but its emoji tables take some 50 ms to load. */
export function displayWidth(text: string): number {
  return graphemes(text).reduce((sum, grapheme) => sum + graphemeWidth(grapheme), 0);
}

function graphemeWidth(grapheme: string): number {
  const width = eastAsianWidth(grapheme.codePointAt(0) ?? 0);
  if (STANDALONE.test(grapheme)) return width;
  if (invisible().test(grapheme)) return 0;
  const isEmoji = /\ufe0f|\u20e3|\ud83c[\udde6-\uddff\udffb-\udfff]/.test(grapheme);
  return isEmoji ? 2 : width + (grapheme.match(spacingMarks())?.length ?? 0);
}

/** The longest run of whole graphemes from the start of a short text whose total size is within the limit. */
export function takeGraphemes(text: string, limit: number, sizeOf: (grapheme: string) => number): string {
  let taken = '';
  let room = limit;
  for (const grapheme of graphemes(text)) {
    room -= sizeOf(grapheme);
    if (room < 0) break;
    taken += grapheme;
  }
  return taken;
}
