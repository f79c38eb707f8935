import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';

/** Latin, Greek and Cyrillic letters, punctuation, lines, and our own symbols: one column each. */
export const NARROW = /^[ -~¡-¬®-˿Α-ωЀ-ҁ‐-‧←-↓↵─-◼✓✗✎❯⠀-⣿]*$/;
/** Kana, Han, Hangul and their punctuation: two columns each. */
const WIDE = /[、-〕ぁ-ゖァ-ヿ一-鿿가-힣！-～]/g;

/** The build gives Ink this too: outside ASCII, `string-width` first compiles a pattern of every emoji, which is slow. */
export function widthOf(styled: string): number {
  const text = styled.includes('\x1b') ? stripVTControlCharacters(styled) : styled;
  const columns = text.replace(WIDE, '  ');
  return NARROW.test(columns) ? columns.length : stringWidth(text);
}

export default widthOf;
