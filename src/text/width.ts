import { eastAsianWidth } from 'get-east-asian-width';

/** Common letters, punctuation, lines and the TUI's symbols: each is one grapheme and one column. */
export const NARROW = /^[ -~¡-¬®-˿Α-ωЀ-ҁ\u05d0-\u05ea\u0621-\u064a\u0671-\u06d3‐-‧←-↓↵─-◼✓✗✎❯⠀-⣿]*$/;
/** Kana, Han, Hangul and their punctuation: each is one grapheme and two columns. */
const WIDE = /[、-〕ぁ-ゖァ-ヿ一-鿿가-힣！-～]/g;

/** Built for the first text that needs them, as together they take some 15 ms. */
let tables: { segmenter: Intl.Segmenter; invisible: RegExp; spacingMarks: RegExp } | undefined;

/** Splits a short text into what a reader sees as characters. Node 20 takes quadratic time over a long one. */
export function graphemes(text: string): string[] {
  if (NARROW.test(text.replace(WIDE, ''))) return text.split('');
  return Array.from(unicode().segmenter.segment(text), ({ segment }) => segment);
}

/** Terminal columns. `string-width` gives the same figures, but its emoji tables take some 50 ms to load. */
export function displayWidth(text: string): number {
  const columns = text.replace(WIDE, '  ');
  if (NARROW.test(columns)) return columns.length;
  return graphemes(text).reduce((sum, grapheme) => sum + graphemeWidth(grapheme), 0);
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

function graphemeWidth(grapheme: string): number {
  const { invisible, spacingMarks } = unicode();
  if (invisible.test(grapheme)) return 0;
  if (/\ufe0f|\u20e3|\ud83c[\udde6-\uddff\udffb-\udfff]/.test(grapheme)) return 2;
  return eastAsianWidth(grapheme.codePointAt(0) ?? 0) + (grapheme.match(spacingMarks)?.length ?? 0);
}

function unicode(): NonNullable<typeof tables> {
  // Not literals, which V8 would work through as it loads the file.
  return (tables ??= {
    segmenter: new Intl.Segmenter('en'),
    invisible: new RegExp(String.raw`^[\p{Mn}\p{Me}\p{Cf}\p{Cc}\p{Cs}\p{DI}]+$`, 'u'),
    spacingMarks: new RegExp(String.raw`(?<!^)[\p{Mc}\uff9e\uff9f]`, 'gu'),
  });
}
