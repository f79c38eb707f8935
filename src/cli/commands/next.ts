import { whereabouts } from '../../protocol/client.ts';
import { nextWaiting } from '../../protocol/next-waiting.ts';
import { withWatcher } from '../with-watcher.ts';

/** Prints nothing on stdout: under tmux's `run-shell`, that would cover the pane. */
export function next(): Promise<void> {
  return withWatcher(async (watcher) => {
    const [tabs, here] = await Promise.all([
      watcher.request('tabs.list'),
      watcher.request('tabs.current', whereabouts()),
    ]);
    const tab = nextWaiting(tabs, here.tabId);
    if (tab) await watcher.request('tabs.focus', { tabId: tab.tabId, client: here.client });
    else console.error('No agent is waiting for you.');
  });
}
