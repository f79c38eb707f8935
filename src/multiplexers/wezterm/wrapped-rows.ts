import { startsWithToken } from '../../tokens.ts';
import { displayWidth } from '../../width.ts';

/**
 * `get-text` prints screen rows and does not mark wraps. A secret cut in two would get past redaction, so a full row
 * is joined to the next, unless padding or a frame fills it. So would a token with a word glued to its front.
 */
export function joinWrappedRows(text: string, columns: number): string {
  const wraps = (row: string, next = ''): boolean =>
    displayWidth(row) >= columns &&
    !/(?: {2}|[\u2500-\u259f])$/.test(row) &&
    !(/[A-Za-z\d]$/.test(row) && startsWithToken(next));
  return text
    .split('\n')
    .map((row, index, rows) => (wraps(row, rows[index + 1]) ? row : `${row.trimEnd()}\n`))
    .join('')
    .trimEnd();
}
