import { useState } from 'react';
import { clamp } from '../key-bindings.ts';

export interface Selection<Item> {
  items: readonly Item[];
  index: number;
  /** Undefined while there are no items. */
  item: Item | undefined;
  select(id: string): void;
}

/**
 * The selection follows its item as items move, and passes to a neighbour when that item goes. A new `query` selects
 * the first item, which is its best match; the end of a search keeps the selection.
 */
export function useSelection<Item extends { id: string }>(
  items: readonly Item[],
  initialId?: string,
  query = '',
): Selection<Item> {
  const [chosen, setChosen] = useState<{ id?: string; index: number; query: string }>({ index: 0, query });
  const found = query && query !== chosen.query ? 0 : items.findIndex(({ id }) => id === (chosen.id ?? initialId));
  const index = found < 0 ? clamp(chosen.index, items.length) : found;
  const item = items[index];
  if (item && (item.id !== chosen.id || index !== chosen.index || query !== chosen.query))
    setChosen({ id: item.id, index, query });
  return { items, index, item, select: (id) => setChosen({ id, index, query }) };
}
