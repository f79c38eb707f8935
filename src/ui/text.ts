import { plain } from '../text/plain.ts';
import { cut } from '../text/shorten.ts';
import { countFitting, displayWidth, graphemes } from '../text/width.ts';

export function spaces(count: number): string {
  return ' '.repeat(Math.max(0, count));
}

/** Exactly `width` columns. */
export function fit(text: string, width: number): string {
  const shown = cut(plain(text), width);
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

/** A short age such as `5m`. It shows no seconds, so that the screen need not be redrawn every second. */
export function age(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return 'now';
  if (minutes < 60) return `${minutes}m`;
  return minutes < 1440 ? `${Math.floor(minutes / 60)}h` : `${Math.min(99, Math.floor(minutes / 1440))}d`;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
