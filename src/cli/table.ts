import { displayWidth, NARROW } from '../text/width.ts';

const GAP = 2;

type Cells = readonly string[];

/** Rows of cells in aligned columns. The last column is not padded. */
export function formatTable(rows: readonly Cells[]): string {
  return formatColumns((rows[0] ?? []).map((_, column) => rows.map((row) => row[column] ?? '')));
}

/** The same for cells that come column by column. */
export function formatColumns(columns: readonly Cells[]): string {
  return columns.reduceRight((rest, cells) => withColumnBefore(rest, cells)).join('\n');
}

function withColumnBefore(lines: Cells, cells: Cells): string[] {
  // Most columns hold only narrow letters, which one look at the whole column shows.
  const widths = NARROW.test(cells.join('')) ? cells.map((cell) => cell.length) : cells.map(displayWidth);
  const widest = Math.max(...widths);
  const gapAfter = Array.from({ length: widest + 1 }, (_, width) => ' '.repeat(widest - width + GAP));
  return cells.map((cell, row) => cell + gapAfter[widths[row] ?? 0] + lines[row]);
}
