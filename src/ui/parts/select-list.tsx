import { Box } from 'ink';
import { Fragment, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { cut } from '../../text/shorten.ts';
import type { Size } from '../context.ts';
import { useKeys, useMouse } from '../hooks/use-input.tsx';
import type { Selection } from '../hooks/use-selection.ts';
import { clamp, movement, press } from '../key-bindings.ts';
import { printable } from '../text.ts';
import { theme } from '../theme.ts';
import { Line, widthOfSpans, type Span } from './line.tsx';
import { BODY_TOP } from './page.tsx';

export interface ListItem {
  id: string;
  /** The heading above this item and its neighbours of the same group. */
  group?: string;
}

/** `typing` leaves letters and editing keys to a text field, and `off` ignores the mouse as well. */
export type ListInput = 'on' | 'typing' | 'off';

interface Props<Item> extends Size {
  selection: Selection<Item>;
  renderItem(item: Item, isSelected: boolean): ReactNode;
  onClick(item: Item): void;
  input?: ListInput;
  /** More than 1 only for a list that needs no scrolling. */
  itemHeight?: number;
  /** Whether a blank line stands above each heading. */
  spaced?: boolean;
  /** A first group of this name stays at the top while the rest scrolls, in up to half of the height. */
  pinnedGroup?: string;
}

/** An item, the heading of its group, or the gap above that. */
interface Entry<Item> {
  kind: 'item' | 'heading' | 'gap';
  item: Item;
}

/** A list at the top left of a page's body. The movement keys and the wheel move its selection, which stays in view. */
export function SelectList<Item extends ListItem>(props: Props<Item>): ReactElement {
  const { width, height, selection, renderItem, onClick, input = 'on', itemHeight = 1, spaced = false } = props;
  const { items, index, item: selected, select } = selection;
  const entries = useMemo(() => entriesOf(items, spaced), [items, spaced]);
  const pinnable = props.pinnedGroup ? entries.findIndex(({ item }) => item.group !== props.pinnedGroup) : 0;
  const pinned = height < 6 ? 0 : clamp(pinnable, Math.ceil(height / 2));

  const [lastTop, setTop] = useState(0);
  const line = entries.findIndex(({ kind, item }) => kind === 'item' && item === selected) - pinned;
  const top = clamp(line < 0 ? lastTop : keepInView(lastTop, line, height - pinned), entries.length - height + 1);
  if (top !== lastTop) setTop(top);
  const scrolling = entries.slice(pinned + top, height + top);
  const shown = [...entries.slice(0, pinned), ...(top > 0 ? withHeading(scrolling) : scrolling)];

  const move = (steps: number): void => select(items[clamp(index + steps, items.length)]?.id ?? '');
  useKeys((key) => input !== 'off' && press(movement(move, Math.max(1, height - pinned - 2), input === 'typing'), key));
  useMouse(({ action, column, row }) => {
    if (input === 'off') return;
    if (action === 'click') {
      const byRow = shown.flatMap((entry) => Array<Entry<Item>>(entry.kind === 'item' ? itemHeight : 1).fill(entry));
      const hit = byRow[row - BODY_TOP];
      if (hit?.kind !== 'item' || column >= width) return;
      select(hit.item.id);
      onClick(hit.item);
    } else {
      const steps = action === 'wheel-up' ? -1 : 1;
      setTop(top + steps);
      move(steps);
    }
  });

  return (
    <Box flexDirection="column" width={width} height={height} flexShrink={0}>
      {shown.map(({ kind, item }, row) => {
        if (kind === 'item') return <Fragment key={item.id}>{renderItem(item, item === selected)}</Fragment>;
        return <Line key={row} width={width} left={kind === 'heading' ? heading(item.group ?? '', width) : []} />;
      })}
    </Box>
  );
}

function entriesOf<Item extends ListItem>(items: readonly Item[], spaced: boolean): Entry<Item>[] {
  const opening: Entry<Item>['kind'][] = spaced ? ['gap', 'heading', 'item'] : ['heading', 'item'];
  return items.flatMap((item, index): Entry<Item>[] =>
    item.group === items[index - 1]?.group ? [{ kind: 'item', item }] : opening.map((kind) => ({ kind, item })),
  );
}

/** Names the group in the first line, for a list whose heading has scrolled away. */
function withHeading<Item extends ListItem>(entries: Entry<Item>[]): Entry<Item>[] {
  const [first, second] = entries;
  if (!first?.item.group || first.kind !== 'item' || second?.kind !== 'item') return entries;
  return entries.with(0, { kind: 'heading', item: first.item });
}

/** The first line to show: as before, unless that would hide `line` or the one above it, which may be its heading. */
function keepInView(top: number, line: number, height: number): number {
  return Math.max(Math.min(top, line - 1), line + 1 - height);
}

function heading(name: string, width: number): Span[] {
  const label: Span = [` ${cut(printable(name), width - 2)} `, theme.accent];
  return [label, ['─'.repeat(Math.max(0, width - widthOfSpans([label]))), theme.faint]];
}
