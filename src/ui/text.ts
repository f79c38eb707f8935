import { stripVTControlCharacters } from 'node:util';
import { graphemes, NARROW } from '../text/width.ts';
import { widthOf } from './width.ts';

/** Controls, and the marks that would reorder or hide the rest of a line. */
const UNPRINTABLE = /[\p{Cc}\u00ad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff]/gu;

/** One line that can do nothing to a terminal but show. */
export function plain(text: string): string {
  if (NARROW.test(text)) return text;
  return stripVTControlCharacters(text)
    .replace(/[\t\r\n]+/g, ' ')
    .replace(UNPRINTABLE, '');
}

/** How many of the leading graphemes fit in `width` columns. */
export function countFitting(parts: readonly string[], width: number): number {
  let used = 0;
  const over = parts.findIndex((part) => (used += widthOf(part)) > width);
  return over < 0 ? parts.length : over;
}

/** At most `width` columns, ending in an ellipsis where something was cut. */
export function cut(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const parts = graphemes(text);
  return width < 1 ? '' : `${parts.slice(0, countFitting(parts, width - 1)).join('')}…`;
}

export function spaces(count: number): string {
  return ' '.repeat(Math.max(0, count));
}

/** Exactly `width` columns. */
export function fit(text: string, width: number): string {
  const shown = cut(plain(text), width);
  return shown + spaces(width - widthOf(shown));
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

/** In whole minutes at the finest, so that the screen need not tick. */
export function age(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return 'now';
  if (minutes < 60) return `${minutes}m`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)}h` : `${Math.min(99, Math.floor(minutes / 1440))}d`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
