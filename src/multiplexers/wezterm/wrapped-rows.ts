import { displayWidth } from '../../width.ts';

/**
 * `get-text` prints screen rows and does not mark wraps. A secret cut in two would get past redaction, so a full row
 * is joined to the next, unless padding or a frame fills it.
 */
export function joinWrappedRows(text: string, columns: number): string {
  return text
    .split('\n')
    .map((row) => (displayWidth(row) >= columns && !/(?: {2}|[\u2500-\u259f])$/.test(row) ? row : `${row.trimEnd()}\n`))
    .join('')
    .trimEnd();
}
