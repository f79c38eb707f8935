import { eastAsianWidth } from 'get-east-asian-width';
import stripAnsi from 'strip-ansi';

/** Common letters, punctuation, lines and the TUI's symbols: each is one grapheme and one column. */
export const NARROW = /^[ -~¡-¬®-˿Α-ωЀ-ҁ\u05d0-\u05ea\u0621-\u064a\u0671-\u06d3‐-‧←-↓↵─-◼✓✗✎❯⠀-⣿]*$/;
/** Kana, Han, Hangul and their punctuation: each is one grapheme and two columns. */
const WIDE = /[、-〕ぁ-ゖァ-ヿ一-鿿가-힣！-～]/g;

/** Unicode tables take some 15 ms to build, so that waits until a text needs them. */
let tables: { segmenter: Intl.Segmenter; invisible: RegExp; spacingMarks: RegExp } | undefined;

/** Splits a short text into what a reader sees as characters. On Node 20, a long text takes quadratic time. */
export function graphemes(text: string): string[] {
  if (NARROW.test(text.replace(WIDE, ''))) return text.split('');
  return Array.from(unicode().segmenter.segment(text), ({ segment }) => segment);
}

/**
 * The terminal columns that a text takes. `string-width` gives the same figures, but its emoji tables take some 50 ms
 * to load.
 */
export function displayWidth(text: string): number {
  const columns = text.replace(WIDE, '  ');
  if (NARROW.test(columns)) return columns.length;
  return graphemes(text).reduce((sum, grapheme) => sum + graphemeWidth(grapheme), 0);
}

/** The columns of a text that may hold colour codes. The build makes Ink measure with this function too. */
export function styledWidth(text: string): number {
  return displayWidth(stripAnsi(text));
}

/** The longest run of whole graphemes from the start of a short text whose total size is within the limit. */
export function takeGraphemes(text: string, limit: number, sizeOf: (grapheme: string) => number): string {
  const parts = graphemes(text);
  return parts.slice(0, countFitting(parts, limit, sizeOf)).join('');
}

/** How many of the leading parts fit within the limit, which is in columns unless `sizeOf` measures something else. */
export function countFitting(
  parts: readonly string[],
  limit: number,
  sizeOf: (part: string) => number = displayWidth,
): number {
  let used = 0;
  const firstOver = parts.findIndex((part) => (used += sizeOf(part)) > limit);
  return firstOver < 0 ? parts.length : firstOver;
}

function graphemeWidth(grapheme: string): number {
  const { invisible, spacingMarks } = unicode();
  if (invisible.test(grapheme)) return 0;
  if (/\ufe0f|\u20e3|\ud83c[\udde6-\uddff\udffb-\udfff]/.test(grapheme)) return 2;
  return eastAsianWidth(grapheme.codePointAt(0) ?? 0) + (grapheme.match(spacingMarks)?.length ?? 0);
}

function unicode(): NonNullable<typeof tables> {
  // These patterns are not regex literals, because V8 would parse their Unicode classes each time the file loads.
  return (tables ??= {
    segmenter: new Intl.Segmenter('en'),
    invisible: new RegExp(String.raw`^[\p{Mn}\p{Me}\p{Cf}\p{Cc}\p{Cs}\p{DI}]+$`, 'u'),
    spacingMarks: new RegExp(String.raw`(?<!^)[\p{Mc}\uff9e\uff9f]`, 'gu'),
  });
}
