import { stripVTControlCharacters } from 'node:util';

/** Latin, Greek and Cyrillic letters, punctuation, lines, and our own symbols: one column each. */
export const NARROW = /^[ -~¡-¬®-˿Α-ωЀ-ҁ‐-‧←-↓↵─-◼✓✗✎❯⠀-⣿]*$/;
/** Kana, Han, Hangul and their punctuation: two columns each. */
const WIDE = /[、-〕ぁ-ゖァ-ヿ一-鿿가-힣！-～]/g;

/** The build gives Ink this too. */
export function widthOf(styled: string): number {
  const text = styled.includes('\x1b') ? stripVTControlCharacters(styled) : styled;
  const columns = text.replace(WIDE, '  ');
  return NARROW.test(columns) ? columns.length : stringWidth(text);
}

export default widthOf;

/** Loaded on first use: its pattern of every emoji takes a fifth of the time to the first frame. */
function stringWidth(text: string): number {
  return (require('string-width') as typeof import('string-width')).default(text);
}
