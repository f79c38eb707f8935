import { findTickets } from './tickets.ts';
import { displayWidth, graphemes, takeGraphemes } from './width.ts';

/** Shortens a title with `fit`. Ticket ids and long numbers stay, because they tell similar titles apart. */
export function shorten(text: string, width: number, fit = cutNeatly): string {
  if (displayWidth(text) <= width) return text;
  const plain = fit(text, width);
  const kept = idsIn(text);
  if (kept === idsIn(plain)) return plain;

  const room = width - displayWidth(kept) - 1;
  if (room < 2) return displayWidth(kept) <= width ? kept : cutStart(kept, width);
  const wanted = kept.split(' ');
  const words = wanted.reduce((rest, id) => rest.replace(id, '\0'), text).replace(/[[(]?\0[\])]?[:,]? ?/g, '');
  return `${fit(words.trim(), room)} ${kept}`.trim();
}

export function idsIn(text: string): string {
  const tickets = findTickets(text);
  return (tickets.length > 0 ? tickets : (text.match(/(?<![\w.-])[A-Za-z_-]{0,10}\d{3,}(?![\w.])/g) ?? [])).join(' ');
}

/** Cuts a text to at most `width` columns, and ends it with an ellipsis if something was cut. */
export function cut(text: string, width: number): string {
  if (displayWidth(text) <= width) return text;
  return width < 1 ? '' : `${takeGraphemes(text, width - 1, displayWidth)}…`;
}

/** Like `cut`, but leaves no space or punctuation before the ellipsis. */
export function cutNeatly(text: string, width: number): string {
  const shown = cut(text, width);
  return shown === text ? text : shown.replace(/[ ,:;-]+…$/, '…');
}

/** Keeps the end of a list of ids, because similar ids differ at their end. Ids are ASCII: one column a character. */
function cutStart(text: string, width: number): string {
  return width < 2
    ? cut(text, width)
    : `…${graphemes(text)
        .slice(1 - width)
        .join('')}`;
}
