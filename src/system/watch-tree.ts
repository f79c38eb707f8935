import { watch } from 'chokidar';
import { pollerFor, type WatchListeners } from './polling.ts';

/** Watches `root` until the process ends, and below it only what is `wanted`, which need not exist yet. */
export function watchTree(root: string, wanted: string[], listeners: WatchListeners): void {
  const { changed } = listeners;
  const poller = pollerFor(listeners);
  // chokidar mistakes a backslash for a separator, also in its own polling.
  if (wanted.some((path) => path.includes('\\'))) return poller.start('the path has a backslash');
  // On macOS the default backend would report every change anywhere below the root, which may be the home folder.
  watch(root, { backend: 'native', ignoreInitial: true, ignored: (path) => !wanted.includes(path) })
    // Raw events come at once, while the others wait for a listing of the folder.
    .on('raw', (_, name) => changed(name ?? undefined))
    .on('all', () => changed())
    .on('ready', () => changed())
    .on('error', poller.startAfter);
}
