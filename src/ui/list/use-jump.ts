import { useApp } from 'ink';
import { useState } from 'react';
import { whereabouts, type WatcherClient } from '../../protocol/client.ts';
import type { PastEntry } from '../../protocol/types.ts';
import { useFeed, useOptions } from '../context.ts';
import type { Notices } from './use-notice.ts';

interface Jumps {
  /** The tab that the user was in at the start, or has jumped to since. */
  hereId: string | null | undefined;
  jump(tabId: string): void;
  /** Opens a conversation from the history, unless it is open, and jumps to it. */
  resume(client: WatcherClient, entry: PastEntry): Promise<void>;
}

/** A jump ends the TUI, unless it is a sidebar. That comes along instead. */
export function useJump({ attempt }: Notices): Jumps {
  const { exit } = useApp();
  const { sidebar } = useOptions();
  const { start } = useFeed();
  const [jumpedId, setJumpedId] = useState<string>();

  async function focus(client: WatcherClient, tabId: string): Promise<void> {
    setJumpedId(tabId);
    await client.request('tabs.focus', { tabId, client: start?.client, sidebar: sidebar ? whereabouts() : undefined });
    if (!sidebar) exit();
  }

  return {
    hereId: jumpedId ?? start?.tabId,
    jump: (tabId) => void attempt('jump', (client) => focus(client, tabId)),
    async resume(client, { id }) {
      const { tab } = await client.request('history.resume', { ...whereabouts(), id, client: start?.client });
      if (sidebar) await focus(client, tab.tabId);
      else exit();
    },
  };
}
