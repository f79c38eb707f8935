import { Box } from 'ink';
import { useMemo, type ReactElement } from 'react';
import type { Tab } from '../../protocol/types.ts';
import { useFeed, useSize } from '../context.ts';
import { showsTitles } from '../feed.ts';
import { useNow } from '../hooks/use-now.ts';
import type { Selection } from '../hooks/use-selection.ts';
import { SelectList, type ListInput } from '../parts/select-list.tsx';
import { AGE_REFRESH_MS } from '../text.ts';
import { SPINNER_MS } from '../theme.ts';
import { AgentRow, placeOf } from './agent-row.tsx';
import { columnsFor, widest } from './columns.ts';
import { layoutOf, type Density } from './layout.ts';
import { Preview } from './preview.tsx';
import { IN_NEED, type Row } from './rows.ts';

interface Props {
  selection: Selection<Row>;
  density: Density;
  showsPreview: boolean;
  input: ListInput;
  isBusy(tab: Tab): boolean;
  onJump(tab: Tab): void;
}

/** The rows, and the preview of the selected one. */
export function AgentTable({ selection, density, showsPreview, input, isBusy, onJump }: Props): ReactElement {
  const feed = useFeed();
  const { list, preview, beside } = layoutOf(useSize(), density.lines, showsPreview);
  const { items: rows, item: selected } = selection;
  const now = useNow(rows.some(({ tab }) => isBusy(tab)) ? SPINNER_MS : AGE_REFRESH_MS);
  const columns = useMemo(() => columnsFor(feed.tabs, list.width), [feed.tabs, list.width]);
  const [needWidth = 0, numberWidth = 0] = useMemo(() => {
    const widthOf = (some: Row[]): number =>
      widest(
        some.map((row) => placeOf(row, list.width)),
        Infinity,
      );
    return [true, false].map((isInNeed) => widthOf(rows.filter(({ group }) => (group === IN_NEED) === isInNeed)));
  }, [rows, list.width]);

  return (
    <Box flexDirection={beside ? 'row' : 'column'}>
      <SelectList
        {...list}
        selection={selection}
        input={input}
        itemHeight={density.twoLines ? 2 : 1}
        spaced={density.lines + (rows[0]?.group === IN_NEED ? 2 : 0) <= list.height}
        pinnedGroup={density.isCrowded ? IN_NEED : undefined}
        onClick={({ tab }) => onJump(tab)}
        renderItem={(row, isSelected) => (
          <AgentRow
            row={row}
            columns={columns}
            placeWidth={row.group === IN_NEED ? needWidth : numberWidth}
            twoLines={density.twoLines}
            selected={isSelected}
            busy={isBusy(row.tab)}
            showTitles={showsTitles(feed)}
            now={now}
          />
        )}
      />
      {preview && selected && <Preview {...preview} tab={selected.tab} />}
    </Box>
  );
}
