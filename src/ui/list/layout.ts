import type { Size } from '../parts/page.tsx';
import { WIDE } from './agent-row.tsx';

const SIDE_BY_SIDE = 132;
const SHORTEST_PREVIEW = 6;

export interface Layout {
  list: Size;
  preview?: Size;
  beside?: boolean;
}

/** The preview goes beside the list on a wide screen and below it on a tall one. `lines` is what the whole list needs. */
export function layoutOf({ width, height }: Size, lines: number, withPreview: boolean): Layout {
  if (!withPreview || width < WIDE || height < SHORTEST_PREVIEW) return { list: { width, height } };
  if (width >= SIDE_BY_SIDE) {
    const listWidth = Math.min(96, Math.round(width * 0.58));
    return { list: { width: listWidth, height }, preview: { width: width - listWidth, height }, beside: true };
  }
  const spare = height - lines - 1;
  const previewHeight = Math.max(spare, height >= 22 ? Math.round(height / 3) : 0);
  if (previewHeight < SHORTEST_PREVIEW) return { list: { width, height } };
  return { list: { width, height: height - previewHeight }, preview: { width, height: previewHeight } };
}
