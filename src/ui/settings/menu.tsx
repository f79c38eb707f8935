import type { ReactElement } from 'react';
import { displayWidth } from '../../text/width.ts';
import { useSize } from '../context.ts';
import type { Selection } from '../hooks/use-selection.ts';
import { Line, type Span } from '../parts/line.tsx';
import { SelectList, type ListInput, type ListItem } from '../parts/select-list.tsx';
import { fit } from '../text.ts';

/** Below this width, values stand at the right edge, and a short label leaves its room to the value. */
const NARROW = 47;

interface Props<Item> {
  selection: Selection<Item>;
  input?: ListInput;
  spanOf(id: string): Span;
  onClick(item: Item): void;
}

/** Labels with a value beside each, one of them selected. */
export function Menu<Item extends ListItem & { label: string }>({ spanOf, ...list }: Props<Item>): ReactElement {
  const { width, height } = useSize();
  const labelWidth = Math.min(Math.max(...list.selection.items.map(({ label }) => displayWidth(label))), width - 10);
  const renderItem = ({ id, label }: Item, selected: boolean): ReactElement => {
    const padded = fit(label, labelWidth);
    const name: Span = [`${selected ? '❯' : ' '} ${width < NARROW ? padded.trimEnd() : padded}  `];
    const [text, style] = spanOf(id);
    const value: Span = [`${fit(text, width - name[0].length - 1).trimEnd()} `, style];
    return width < NARROW ? (
      <Line width={width} left={[name]} right={[value]} selected={selected} />
    ) : (
      <Line width={width} left={[name, value]} selected={selected} />
    );
  };
  return <SelectList {...list} width={width} height={height} spaced={height >= 18} renderItem={renderItem} />;
}
