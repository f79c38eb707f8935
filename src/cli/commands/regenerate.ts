import { causeOf, UserError } from '../../errors.ts';
import { whereabouts, type WatcherClient } from '../../protocol/client.ts';
import type { Tab } from '../../protocol/types.ts';
import { tellInPane } from '../tell-in-pane.ts';
import { withWatcher } from '../with-watcher.ts';

interface Options {
  pane?: string;
  all?: boolean;
  /** For the key binding, which has no terminal to print to. */
  notify?: boolean;
  /** For key bindings: a pane with no agent means the agent in its window. */
  beside?: boolean;
}

export async function regenerate({ pane, all, notify, beside = notify }: Options): Promise<void> {
  if (all) return withWatcher(regenerateAll);
  try {
    const { title } = await withWatcher(async (watcher) =>
      watcher.generate(await watcher.request('tabs.find', { ...whereabouts(), pane, beside })),
    );
    console.log(title);
    if (notify && pane) await tellInPane(pane, `Title: ${title}`);
  } catch (error) {
    if (notify && pane) await tellInPane(pane, `No new title: ${causeOf(error)}`);
    throw error;
  }
}

async function regenerateAll(watcher: WatcherClient): Promise<void> {
  await watcher.request('servers.attach', whereabouts());
  const tabs = (await watcher.request('tabs.list')).filter(
    ({ agent, source, status }) => agent && source !== 'manual' && status !== 'generating',
  );
  if (tabs.length === 0) return console.error('No agent is in need of a title.');
  const failures = await regenerateTabs(watcher, tabs);
  if (failures > 0) throw new UserError(`${failures} of ${tabs.length} panes got no new title`);
}

/** Prints each outcome as it comes, and returns the number of failures. */
export async function regenerateTabs(watcher: WatcherClient, tabs: readonly Tab[]): Promise<number> {
  let failures = 0;
  await Promise.all(
    tabs.map(async (tab) => {
      try {
        console.log(`${tab.pane}\t${(await watcher.generate(tab, { bulk: true })).title}`);
      } catch (error) {
        failures++;
        console.error(`${tab.pane}\t${causeOf(error)}`);
      }
    }),
  );
  return failures;
}
