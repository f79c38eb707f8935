import stripAnsi from 'strip-ansi';
import { startsWithToken } from '../../secrets/shapes.ts';
import { displayWidth } from '../../text/width.ts';

/** The tab bar obeys escape sequences, and half a surrogate pair would not read back as it was written. */
export function safeText(text: string): string {
  return stripAnsi(text)
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')
    .replace(/[\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, '')
    .trim();
}

/**
 * `get-text` prints screen rows and does not mark wraps. A secret cut in two would get past redaction, so a full row
 * is joined to the next. Not where padding or a frame fills it, and not before a token, which a word in front would hide.
 */
export function joinWrappedRows(text: string, columns: number): string {
  const wraps = (row: string, next = ''): boolean =>
    displayWidth(row) >= columns &&
    !/(?: {2}|[\u2500-\u259f])$/.test(row) &&
    !(/[A-Za-z\d]$/.test(row) && startsWithToken(next));
  const rows = text.split(/\r?\n/);
  const bare = rows.map((row) => stripAnsi(row));
  return rows
    .map((row, index) => (wraps(bare[index] ?? '', bare[index + 1]) ? row : `${row.trimEnd()}\n`))
    .join('')
    .trimEnd();
}
