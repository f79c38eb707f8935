import { useMemo, type ReactElement } from 'react';
import type { PastEntry } from '../../protocol/types.ts';
import { shorten } from '../../text/shorten.ts';
import { useSize } from '../context.ts';
import { useNow } from '../hooks/use-now.ts';
import { Line, widthOfSpans, type Span } from '../parts/line.tsx';
import { SelectList } from '../parts/select-list.tsx';
import { AGE_REFRESH_MS, printable } from '../text.ts';
import { theme } from '../theme.ts';
import { agentCell, columnsFor, endCells } from './columns.ts';
import { Empty } from './empty.tsx';
import type { Past } from './use-past.ts';

/** Conversations from the history. One that is open now says so. */
export function PastTable({ past, onOpen }: { past: Past; onOpen(entry: PastEntry): void }): ReactElement {
  const size = useSize();
  const now = useNow(AGE_REFRESH_MS);
  const { items } = past.selection;
  const columns = useMemo(() => columnsFor(items, size.width), [items, size.width]);
  if (items.length === 0) return <Empty message={past.message} />;

  const renderItem = (entry: PastEntry, selected: boolean): ReactElement => {
    const lead: Span[] = [[selected ? '❯ ' : '  '], agentCell(entry, columns)];
    const open: Span = [entry.tabId ? ' open' : '', theme.good];
    const right = [open, ...endCells(entry, columns, now - entry.lastActiveAt)];
    const title = shorten(printable(entry.title), size.width - widthOfSpans([...lead, ...right]));
    return <Line width={size.width} left={[...lead, [title]]} right={right} selected={selected} />;
  };
  return <SelectList {...size} selection={past.selection} input="typing" renderItem={renderItem} onClick={onOpen} />;
}
