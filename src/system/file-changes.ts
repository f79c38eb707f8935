import { existsSync, statSync, watch, type FSWatcher } from 'node:fs';
import { basename } from 'node:path';
import { foldersUpFrom } from './files.ts';
import { pollerFor, type WatchListeners } from './polling.ts';

const POLL_MS = 500;

/** A file or folder that exists. With `onlyEntry`, changes to the folder's other entries are not reported. */
interface Target {
  path: string;
  onlyEntry?: string;
}

interface Subscriber {
  changed(name?: string): void;
  failed(error: unknown): void;
}

interface SharedWatch {
  watcher: FSWatcher;
  subscribers: Set<Subscriber>;
}

/** Many agents keep their records in one folder, and one watch serves them all. */
const watches = new Map<string, SharedWatch>();

/**
 * Calls back when any of these files or folders changes, appears or goes. Where the system has no watches left, it
 * calls back twice a second. The caller subscribes again after a change, as the paths may exist by then.
 */
export function onFileChanges(paths: readonly string[], changed: () => void): () => void {
  return watchTargets(paths.flatMap(targetsFor), { changed, pollMs: POLL_MS });
}

/**
 * Watches with Node's own `fs.watch`, as chokidar would keep a record of each file that comes and goes. Returns the
 * function that ends the watch.
 */
export function watchTargets(targets: Target[], listeners: WatchListeners): () => void {
  const poller = pollerFor(listeners);
  const stops = [poller.stop];
  try {
    for (const { path, onlyEntry } of targets) {
      const changed = (name?: string): void => {
        if (!onlyEntry || !name || name === onlyEntry) listeners.changed(name);
      };
      stops.push(subscribe(path, { changed, failed: poller.startAfter }));
    }
  } catch (error) {
    poller.startAfter(error);
  }
  return () => stops.forEach((stop) => stop());
}

function targetsFor(path: string): Target[] {
  const steps = foldersUpFrom(path);
  const nearest = steps.findIndex((step, index) => index > 0 && existsSync(step));
  const above = { path: steps[nearest] ?? '/', onlyEntry: basename(steps[nearest - 1] ?? path) };
  // macOS reports a write to a file that stays open only to a watch on the file itself.
  return existsSync(path) ? [{ path }, above] : [above];
}

function subscribe(path: string, subscriber: Subscriber): () => void {
  // A file that was replaced needs a new watch, though its path is the same.
  const key = `${statSync(path).ino} ${path}`;
  const { watcher, subscribers } = watches.get(key) ?? startWatch(path, key);
  subscribers.add(subscriber);
  return () => {
    if (!subscribers.delete(subscriber) || subscribers.size > 0) return;
    watcher.close();
    stopSharing(key, watcher);
  };
}

function startWatch(path: string, key: string): SharedWatch {
  const subscribers = new Set<Subscriber>();
  const watcher = watch(path, (event, name) => {
    // A watch goes deaf when its path is deleted, and what is made there next often gets the same inode.
    if (event === 'rename' && name === basename(path)) stopSharing(key, watcher);
    subscribers.forEach((each) => each.changed(name ?? undefined));
  });
  watcher.on('error', (error) => {
    stopSharing(key, watcher);
    subscribers.forEach((each) => each.failed(error));
  });
  const shared = { watcher, subscribers };
  watches.set(key, shared);
  return shared;
}

function stopSharing(key: string, watcher: FSWatcher): void {
  if (watches.get(key)?.watcher === watcher) watches.delete(key);
}
