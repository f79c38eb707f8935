import { whereabouts } from '../../protocol/client.ts';
import { nextWaiting } from '../../protocol/next-waiting.ts';
import { tellInPane } from '../tell-in-pane.ts';
import { withWatcher } from '../with-watcher.ts';

const NOBODY = 'No agent is waiting for you.';

/** Prints nothing on stdout: under tmux's `run-shell`, that would cover the pane. */
export function next({ notify }: { notify?: string }): Promise<void> {
  return withWatcher(async (watcher) => {
    const [tabs, here] = await Promise.all([
      watcher.request('tabs.inNeed'),
      watcher.request('tabs.current', whereabouts()),
    ]);
    const tab = nextWaiting(tabs, here.tabId);
    if (tab) await watcher.request('tabs.focus', { tabId: tab.tabId, client: here.client });
    else if (notify) await tellInPane(notify, NOBODY);
    else console.error(NOBODY);
  });
}
