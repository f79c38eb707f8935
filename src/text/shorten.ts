import { findTickets } from './tickets.ts';
import { displayWidth, graphemes, takeGraphemes } from './width.ts';

/** Cuts the words and keeps the ids, which are what tells ten similar titles apart. */
export function shorten(text: string, width: number): string {
  if (displayWidth(text) <= width) return text;
  const plain = cut(text, width);
  const kept = idsIn(text);
  if (kept === idsIn(plain)) return plain;

  const room = width - displayWidth(kept) - 1;
  if (room < 2) return displayWidth(kept) <= width ? kept : cutStart(kept, width);
  const wanted = kept.split(' ');
  const words = wanted.reduce((rest, id) => rest.replace(id, '\0'), text).replace(/[[(]?\0[\])]?[:,]? ?/g, '');
  return `${cut(words.trim(), room)} ${kept}`.trim();
}

export function idsIn(text: string): string {
  const tickets = findTickets(text);
  return (tickets.length > 0 ? tickets : (text.match(/(?<![\w.-])[A-Za-z_-]{0,10}\d{3,}(?![\w.])/g) ?? [])).join(' ');
}

function cut(text: string, width: number): string {
  if (displayWidth(text) <= width) return text;
  return width < 1 ? '' : `${takeGraphemes(text, width - 1, displayWidth).replace(/[ ,:;-]+$/, '')}…`;
}

/** Ids are ASCII, and differ at their end. */
function cutStart(text: string, width: number): string {
  return width < 2
    ? cut(text, width)
    : `…${graphemes(text)
        .slice(1 - width)
        .join('')}`;
}
