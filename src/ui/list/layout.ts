import type { Size } from '../context.ts';
import { footerHeight } from '../parts/footer.tsx';
import type { Row } from './rows.ts';

/** On a page narrower than this, a row has no room for columns. A page is one column narrower than its screen. */
export const WIDE = 59;
/** From this width on, a row has its state in words, and a column each for the project and the branch. */
export const ROOMY = 88;
const SIDE_BY_SIDE = 131;
const SHORTEST_PREVIEW = 6;

/** How the rows are drawn. It is chosen for all agents and the whole page, so that nothing jumps during a search. */
export interface Density {
  /** What the whole list needs, with a gap above each heading. */
  lines: number;
  /** On a narrow page, agents get two lines each for as long as all of them fit. */
  twoLines: boolean;
  /** Not all agents can be seen at once. */
  isCrowded: boolean;
}

export function densityOf(rows: readonly Row[], page: Size): Density {
  const groups = new Set(rows.map(({ group }) => group)).size;
  // The heading and one note take a line each, and the agents in need may make one more group.
  const room = page.height - footerHeight(page) - 2;
  const lines = rows.length + 2 * groups;
  const listHeight = layoutOf({ width: page.width, height: room }, lines, true).list.height;
  return {
    lines,
    twoLines: page.width < WIDE && lines + rows.length + 2 <= room,
    isCrowded: rows.length + groups > listHeight,
  };
}

export interface Layout {
  list: Size;
  preview?: Size;
  beside?: boolean;
}

/** The preview goes beside the list on a wide screen and below it on a tall one. */
export function layoutOf({ width, height }: Size, lines: number, withPreview: boolean): Layout {
  if (!withPreview || width < WIDE || height < SHORTEST_PREVIEW) return { list: { width, height } };
  if (width >= SIDE_BY_SIDE) {
    const listWidth = Math.min(100, Math.round(width * 0.58));
    return { list: { width: listWidth, height }, preview: { width: width - listWidth, height }, beside: true };
  }
  const spare = height - lines - 1;
  const previewHeight = Math.max(spare, height >= 22 ? Math.round(height / 3) : 0);
  if (previewHeight < SHORTEST_PREVIEW) return { list: { width, height } };
  return { list: { width, height: height - previewHeight }, preview: { width, height: previewHeight } };
}
