import { WatcherClient, whereabouts } from '../../protocol/client.ts';
import { withWatcher } from '../with-watcher.ts';

export function rename(words: string[], { pane }: { pane?: string }): Promise<void> {
  return withWatcher(async (watcher) => {
    const { tabId } = await watcher.request('tabs.find', { ...whereabouts(), pane });
    console.log((await watcher.request('aiText.agentTitle.rename', { tabId, title: words.join(' ') })).title);
  });
}

export function reset({ pane, all }: { pane?: string; all?: boolean }): Promise<void> {
  if (all) return withWatcher(resetAll);
  return withWatcher(async (watcher) => {
    const { tabId } = await watcher.request('tabs.find', { ...whereabouts(), pane });
    const { title } = await watcher.request('aiText.agentTitle.reset', { tabId });
    if (title) console.log(title);
  });
}

async function resetAll(watcher: WatcherClient): Promise<void> {
  await watcher.request('servers.attach', whereabouts());
  for (const { tabId } of await watcher.request('tabs.list')) {
    const { pane, title } = await watcher.request('aiText.agentTitle.reset', { tabId });
    if (title) console.log(`${pane}\t${title}`);
  }
}
