import { useEffect, useState } from 'react';
import { causeOf } from '../../errors.ts';
import type { WatcherClient } from '../../protocol/client.ts';
import type { PastEntry } from '../../protocol/types.ts';
import { useFeed } from '../context.ts';
import { useSelection, type Selection } from '../hooks/use-selection.ts';

/** Nobody scrolls further than this through weak matches. */
const MOST_MATCHES = 200;

export type PastRow = PastEntry & { group: string };

interface Answer {
  query: string;
  rows: PastRow[];
  failure?: string;
}

export interface Past {
  selection: Selection<PastRow>;
  /** What to show in place of the rows, while there are none. */
  message: string;
  /** The selected entry or, if the rows are still those of an earlier query, the best match for the present one. */
  chosen(client: WatcherClient): Promise<PastEntry | undefined>;
}

const NO_ROWS: readonly PastRow[] = [];

/** The history's matches for a query, which the watcher searches. With no query at all, nothing is asked. */
export function usePast(query: string | undefined): Past {
  const { client } = useFeed();
  const [answer, setAnswer] = useState<Answer>();
  if (query === undefined && answer) setAnswer(undefined);
  useEffect(() => {
    if (query === undefined || !client) return undefined;
    let isCurrent = true;
    void ask(client, query).then((fresh) => isCurrent && setAnswer(fresh));
    return () => void (isCurrent = false);
  }, [client, query]);

  const selection = useSelection(answer?.rows ?? NO_ROWS, undefined, answer?.query);
  const nothing = query ? 'No agent matches. Nor does a past conversation.' : 'No titled conversations yet.';
  return {
    selection,
    message: answer || !client ? (answer?.failure ?? nothing) : 'Searching the history…',
    chosen: async (watcher) => (answer?.query === query ? selection.item : (await ask(watcher, query ?? '')).rows[0]),
  };
}

async function ask(client: WatcherClient, query: string): Promise<Answer> {
  try {
    const entries = await client.request('history.list', { query, limit: query ? MOST_MATCHES : undefined });
    return { query, rows: entries.map((entry) => ({ ...entry, group: 'History' })) };
  } catch (error) {
    return { query, rows: [], failure: `Cannot search the history: ${causeOf(error)}` };
  }
}
