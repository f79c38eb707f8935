import { whereabouts } from '../../protocol/client.ts';
import { withWatcher } from '../with-watcher.ts';

export function rename(words: string[], { pane }: { pane?: string }): Promise<void> {
  return withWatcher(async (watcher) => {
    const { tabId } = await watcher.request('tabs.find', { ...whereabouts(), pane });
    console.log((await watcher.request('aiText.agentTitle.rename', { tabId, title: words.join(' ') })).title);
  });
}

export function reset({ pane }: { pane?: string }): Promise<void> {
  return withWatcher(async (watcher) => {
    const { tabId } = await watcher.request('tabs.find', { ...whereabouts(), pane });
    const { title } = await watcher.request('aiText.agentTitle.reset', { tabId });
    if (title) console.log(title);
  });
}
