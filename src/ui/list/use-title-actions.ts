import { useState } from 'react';
import { causeOf } from '../../errors.ts';
import { WatcherError, type WatcherClient } from '../../protocol/client.ts';
import { ErrorCode, type Tab } from '../../protocol/types.ts';
import { useFeed } from '../context.ts';
import { plural } from '../text.ts';
import type { Notices } from './use-notice.ts';

/** These errors mean that another client acted first. The row already shows that, so they need no message. */
const OVERTAKEN: readonly number[] = [ErrorCode.busy, ErrorCode.stale, ErrorCode.skipped, ErrorCode.cancelled];

export interface Progress {
  total: number;
  titled: number;
  failed: number;
  skipped: number;
}

export interface TitleActions {
  /** Of `titleAll`, while it runs. */
  progress: Progress | undefined;
  /** The agents with no title, or only the draft that a failure left. */
  untitled: Tab[];
  /** The tab whose name was changed last from here, until that is undone. */
  changedId: string | undefined;
  isBusy(tab: Tab): boolean;
  generate(tab: Tab): Promise<boolean>;
  titleAll(): Promise<boolean>;
  rename(tabId: string, title: string): Promise<boolean>;
  reset(tab: Tab): Promise<boolean>;
  undo(tabId: string): Promise<boolean>;
}

/** What the list asks of the watcher. Results come back by push, as they do for every other client. */
export function useTitleActions({ tell, attempt }: Notices): TitleActions {
  const feed = useFeed();
  const [askedIds, setAskedIds] = useState<readonly string[]>([]);
  const [changedIds, setChangedIds] = useState<readonly string[]>([]);
  const [progress, setProgress] = useState<Progress>();
  const noteChange = (tabId: string): void => setChangedIds((ids) => [...ids, tabId]);
  const isBusy = ({ tabId, status }: Tab): boolean =>
    feed.client !== undefined && (status === 'generating' || askedIds.includes(tabId));
  const untitled = feed.tabs.filter(
    (tab) => tab.agent && !isBusy(tab) && (!tab.title || (tab.source === 'draft' && tab.status === 'failed')),
  );

  /** Resolves with false if another client acted first. */
  async function ask(client: WatcherClient, tab: Tab, bulk: boolean): Promise<boolean> {
    setAskedIds((ids) => [...ids, tab.tabId]);
    try {
      await client.generate(tab, { bulk });
      return true;
    } catch (error) {
      if (error instanceof WatcherError && OVERTAKEN.includes(error.code)) return false;
      throw error;
    } finally {
      setAskedIds((ids) => ids.filter((id) => id !== tab.tabId));
    }
  }

  /** The watcher queues the jobs, so they go on when the TUI closes. */
  async function titleAll(client: WatcherClient): Promise<void> {
    const counts = { total: untitled.length, titled: 0, failed: 0, skipped: 0 };
    let cause = '';
    const titleOne = async (tab: Tab): Promise<void> => {
      try {
        counts[(await ask(client, tab, true)) ? 'titled' : 'skipped']++;
      } catch (error) {
        counts.failed++;
        cause = causeOf(error);
      }
      setProgress({ ...counts });
    };
    setProgress({ ...counts });
    await Promise.all(untitled.map(titleOne));
    setProgress(undefined);
    const summary = `Titled ${counts.titled} of ${plural(counts.total, 'agent')}.`;
    tell(
      counts.failed > 0 ? { text: `${summary} ${counts.failed} failed: ${cause}`, failed: true } : { text: summary },
    );
  }

  return {
    progress,
    untitled,
    changedId: changedIds.at(-1),
    isBusy,
    titleAll: () => attempt('generate', titleAll),
    generate: (tab) =>
      attempt('generate', async (client) => {
        if (await ask(client, tab, false)) noteChange(tab.tabId);
      }),
    rename: (tabId, title) =>
      attempt('rename', async (client) => {
        await client.request('aiText.agentTitle.rename', { tabId, title });
        noteChange(tabId);
      }),
    reset: ({ tabId, title, source }) =>
      attempt('reset', async (client) => {
        await client.request('aiText.agentTitle.reset', { tabId });
        noteChange(tabId);
        tell({ text: source === 'manual' ? `Dropped the name “${title}”.` : 'The window follows titles.' });
      }),
    undo: (tabId) =>
      attempt('undo', async (client) => {
        setChangedIds((ids) => (ids.at(-1) === tabId ? ids.slice(0, -1) : ids));
        const { title } = await client.request('aiText.agentTitle.undo', { tabId });
        tell({ text: title ? `Undone. The title is “${title}”.` : 'Undone.' });
      }),
  };
}
