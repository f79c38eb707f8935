import { Box } from 'ink';
import type { ReactElement } from 'react';
import type { Tab } from '../../protocol/types.ts';
import { plain } from '../../text/plain.ts';
import { cut } from '../../text/shorten.ts';
import { Line, widthOfSpans, type Span } from '../parts/line.tsx';
import { theme } from '../theme.ts';
import { AgentRow, type Columns } from './agent-row.tsx';
import type { Row } from './rows.ts';

/** A row, the heading of its group, or the gap above that. */
export interface Entry {
  kind: 'row' | 'heading' | 'gap';
  row: Row;
}

export function entriesOf(rows: readonly Row[], gaps: boolean): Entry[] {
  return rows.flatMap((row, index): Entry[] => {
    if (row.group === rows[index - 1]?.group) return [{ kind: 'row', row }];
    return (gaps ? (['gap', 'heading', 'row'] as const) : (['heading', 'row'] as const)).map((kind) => ({ kind, row }));
  });
}

interface Props {
  /** The lines that are on screen. */
  entries: readonly Entry[];
  columns: Columns;
  selected: Tab | undefined;
  isBusy(tab: Tab): boolean;
  showTitles: boolean;
  now: number;
}

export function AgentTable({ entries, columns, selected, isBusy, ...shared }: Props): ReactElement {
  const { width } = columns;
  return (
    <Box flexDirection="column" width={width}>
      {entries.map(({ kind, row }, line) => {
        const isSelected = kind === 'row' && row.tab === selected;
        if (kind === 'gap') return <Line key={line} width={width} />;
        // The top line names the group, also when its heading has scrolled away.
        if (kind === 'heading' || (line === 0 && !isSelected))
          return <Heading key={line} name={row.group} width={width} />;
        return (
          <AgentRow key={line} row={row} columns={columns} selected={isSelected} busy={isBusy(row.tab)} {...shared} />
        );
      })}
    </Box>
  );
}

function Heading({ name, width }: { name: string; width: number }): ReactElement {
  const label: Span = [` ${cut(plain(name), width - 3)} `, theme.accent];
  return (
    <Line width={width} left={[label, ['─'.repeat(Math.max(0, width - widthOfSpans([label]) - 1)), theme.faint]]} />
  );
}
