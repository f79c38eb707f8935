import { useMemo } from 'react';
import { inNeed } from '../../protocol/next-waiting.ts';
import { useFeed, useOptions, useSize } from '../context.ts';
import { showsTitles } from '../feed.ts';
import { useSelection, type Selection } from '../hooks/use-selection.ts';
import { densityOf, WIDE, type Density } from './layout.ts';
import { rowsOf, search, withNeedFirst, type Row } from './rows.ts';

/** The rows to show for a query. At first, the agent where the user is gets selected, or else the first in need. */
export function useAgentRows(query: string): { selection: Selection<Row>; density: Density } {
  const feed = useFeed();
  const { tabs, start } = feed;
  const { sidebar } = useOptions();
  const size = useSize();
  const titles = showsTitles(feed);

  const all = useMemo(() => rowsOf(tabs, titles), [tabs, titles]);
  const density = useMemo(() => densityOf(all, size), [all, size]);
  // A sidebar stays in view, so its rows keep their places for as long as all of them show.
  const isSmall = density.isCrowded || (size.width < WIDE && !sidebar);
  const rows = useMemo(() => (query ? search(all, query) : isSmall ? withNeedFirst(all) : all), [all, query, isSmall]);
  const initialId = useMemo(() => {
    const here = tabs.find(({ tabId }) => tabId === (start?.agentTabId ?? start?.tabId));
    return (here ?? inNeed(tabs)[0])?.tabId;
  }, [tabs, start]);
  return { selection: useSelection(rows, initialId, query), density };
}
