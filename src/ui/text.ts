import { plain } from '../text/plain.ts';
import { cut } from '../text/shorten.ts';
import { countFitting, displayWidth, graphemes } from '../text/width.ts';

/** What joins emoji or changes their form. Terminals disagree on the width of the result, which would shift the columns. */
const EMOJI_MODIFIERS =
  /[\u{1f3fb}-\u{1f3ff}\u{e0020}-\u{e007f}]|\ufe0f|\u20e3|\u200d[\u2190-\u2bff\u{1f000}-\u{1faff}]/gu;

/** A text as the TUI draws it: on one row, with no control character, and with emoji in their simple form. */
export function printable(text: string): string {
  return plain(text).replace(EMOJI_MODIFIERS, '');
}

export function spaces(count: number): string {
  return ' '.repeat(Math.max(0, count));
}

/** Exactly `width` columns. */
export function fit(text: string, width: number): string {
  const shown = cut(printable(text), width);
  return shown + spaces(width - displayWidth(shown));
}

/** Breaks between words where it can. What is left over after `most` lines is cut. */
export function wrap(text: string, width: number, most: number): string[] {
  const lines: string[] = [];
  let rest = graphemes(plain(text));
  while (lines.length < most - 1) {
    const fitting = Math.max(1, countFitting(rest, width));
    if (fitting >= rest.length) break;
    const space = rest.lastIndexOf(' ', fitting);
    lines.push(rest.slice(0, space > 0 ? space : fitting).join(''));
    rest = rest.slice(space > 0 ? space + 1 : fitting);
  }
  return [...lines, cut(rest.join(''), width)];
}

/** How often a screen with ages is drawn again. */
export const AGE_REFRESH_MS = 20_000;

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
