import { isDeepStrictEqual } from 'node:util';
import { Box } from 'ink';
import { useEffect, useState, type ReactElement } from 'react';
import type { StyledRow, Tab } from '../../protocol/types.ts';
import { cut } from '../../text/shorten.ts';
import { useFeed, type Size } from '../context.ts';
import { Line, widthOfSpans, type Span } from '../parts/line.tsx';
import { printable } from '../text.ts';
import { styleOfPen, theme } from '../theme.ts';

const REFRESH_MS = 1000;
/** A pane that the selection only passes is not read. */
const SETTLE_MS = 40;

/** The end of the pane, which is where an agent asks its questions. Rows that are too wide are cropped. */
export function Preview({ tab, width, height }: Size & { tab: Tab }): ReactElement {
  const rows = usePaneRows(tab).slice(2 - height);
  const label: Span[] = [
    ['╭─ ', theme.faint],
    [cut(printable(tab.title ?? tab.agent ?? 'Pane'), width - 16), theme.strong],
    [` ${tab.pane} `, theme.faint],
  ];
  const rule = '─'.repeat(Math.max(0, width - widthOfSpans(label) - 1));
  return (
    <Box flexDirection="column" width={width} height={height}>
      <Line width={width} left={[...label, [`${rule}╮`, theme.faint]]} />
      <Box flexDirection="column" flexGrow={1} paddingX={1} borderStyle="round" borderTop={false} borderDimColor>
        {rows.map((row, index) => (
          <Line key={index} width={width - 4} left={row.map(([text, pen]) => [text, styleOfPen(pen)])} cropped />
        ))}
      </Box>
    </Box>
  );
}

/** The pane is read again while its agent works, and once more after, as output lags the agent's hooks. */
function usePaneRows({ tabId, state, conversationId }: Tab): readonly StyledRow[] {
  const { client } = useFeed();
  const [rows, setRows] = useState<readonly StyledRow[]>([]);
  useEffect(() => {
    let isCurrent = true;
    const read = async (again: boolean): Promise<void> => {
      const preview = await client?.request('tabs.preview', { tabId, styled: true }).catch(() => undefined);
      if (!isCurrent) return;
      const fresh = withSingleGaps(preview?.rows ?? []);
      setRows((before) => (isDeepStrictEqual(before, fresh) ? before : fresh));
      if (again) timer = setTimeout(() => void read(state === 'working'), REFRESH_MS);
    };
    let timer = setTimeout(() => void read(true), SETTLE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [client, tabId, state, conversationId]);
  return rows;
}

/** A full-screen agent may leave most of its pane blank, above an input box at the bottom. */
function withSingleGaps(rows: readonly StyledRow[]): StyledRow[] {
  const isBlank = (row: StyledRow = []): boolean => row.every(([text]) => !text.trim());
  return rows.filter((row, index) => !isBlank(row) || !isBlank(rows[index - 1]));
}
