import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';

/** Latin, Greek and Cyrillic letters, punctuation, lines, and our own symbols: one column each. */
export const NARROW = /^[ -~¡-¬®-˿Α-ωЀ-ҁ‐-‧←-↓↵─-◼✓✗✎❯⠀-⣿]*$/;

/** The build gives Ink this too: outside ASCII, `string-width` first compiles a pattern of every emoji, which is slow. */
export function widthOf(styled: string): number {
  const text = styled.includes('\x1b') ? stripVTControlCharacters(styled) : styled;
  return NARROW.test(text) ? text.length : stringWidth(text);
}

export default widthOf;
