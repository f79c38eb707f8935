import { watch as watchFolder, type FSWatcher } from 'node:fs';
import { watch } from 'chokidar';
import { errorCode } from '../errors.ts';

const POLL_MS = 100;

interface Listeners {
  /** Something may have changed. The name is that of the folder's entry, where the system gives one. */
  changed(name?: string): void;
  /** The system cannot report changes, so from now on `changed` is called on a timer. */
  polling(cause: string): void;
}

/** Watches `root`, and below it only what is `wanted`, which need not exist yet. Returns the function that ends the watch. */
export function watchPaths(root: string, wanted: string[], listeners: Listeners): () => void {
  const { changed } = listeners;
  const poller = pollerFor(listeners);
  // chokidar mistakes a backslash for a separator, also in its own polling.
  if (wanted.some((path) => path.includes('\\'))) {
    poller.start('the path has a backslash');
    return poller.stop;
  }
  // On macOS the default backend would report every change anywhere below the root, which may be the home folder.
  const files = watch(root, { backend: 'native', ignoreInitial: true, ignored: (path) => !wanted.includes(path) })
    // Raw events come at once, while the others wait for a listing of the folder.
    .on('raw', (_, name) => changed(name ?? undefined))
    .on('all', () => changed())
    .on('ready', () => changed())
    .on('error', (error) => poller.start(explain(error)));
  return () => {
    poller.stop();
    void files.close();
  };
}

/**
 * Watches the entries of folders that exist. It is for files that come and go with each hook, of which chokidar would
 * keep a record that nothing reads. Returns the function that ends the watch.
 */
export function watchEntries(folders: string[], listeners: Listeners): () => void {
  const poller = pollerFor(listeners);
  const fail = (error: unknown): void => poller.start(explain(error));
  const watchers: FSWatcher[] = [];
  try {
    for (const folder of folders)
      watchers.push(watchFolder(folder, (_, name) => listeners.changed(name ?? undefined)).on('error', fail));
  } catch (error) {
    fail(error);
  }
  return () => {
    poller.stop();
    for (const watcher of watchers) watcher.close();
  };
}

function pollerFor({ changed, polling }: Listeners): { start(cause: string): void; stop(): void } {
  let timer: NodeJS.Timeout | undefined;
  return {
    start(cause) {
      if (timer) return;
      timer = setInterval(changed, POLL_MS);
      polling(cause);
    },
    stop: () => clearInterval(timer),
  };
}

function explain(error: unknown): string {
  const code = errorCode(error) ?? 'unknown error';
  return code === 'ENOSPC' || code === 'EMFILE' ? 'the system has no file watches left' : code;
}
