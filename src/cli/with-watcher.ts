import type { WatcherClient } from '../protocol/client.ts';
import { connectOrStart } from '../protocol/connect-or-start.ts';

export function reachWatcher(): Promise<WatcherClient> {
  return connectOrStart(async () => (await import('../setup/managed/scripts.ts')).refreshManagedFiles());
}

export async function withWatcher<Result>(use: (watcher: WatcherClient) => Promise<Result>): Promise<Result> {
  const watcher = await reachWatcher();
  try {
    return await use(watcher);
  } finally {
    watcher.close();
  }
}
