import { displayWidth } from '../text/width.ts';

/** Rows of cells in aligned columns. The last column is not padded. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths = rows.map((row) => row.slice(0, -1).map(displayWidth));
  const widest = widths.reduce((most, row) => row.map((width, column) => Math.max(width, most[column] ?? 0)), []);
  const padding = (row: number, column: number): string =>
    ' '.repeat((widest[column] ?? 0) - (widths[row]?.[column] ?? 0));
  return rows.map((cells, row) => cells.map((cell, column) => cell + padding(row, column)).join('  ')).join('\n');
}
