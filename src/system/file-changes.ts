import { existsSync, statSync, watch, type FSWatcher } from 'node:fs';
import { basename } from 'node:path';
import { foldersUpFrom } from './files.ts';

const POLL_MS = 500;

interface SharedWatch {
  watcher: FSWatcher;
  listeners: Set<(name: string | null) => void>;
}

/** Many agents keep their records in one folder, and one watch serves them all. */
const watches = new Map<string, SharedWatch>();

/**
 * Calls back when any of these files or folders changes, appears or goes. Where the system has no watches left, it
 * calls back twice a second. The caller subscribes again after a change, as the paths may exist by then.
 */
export function onFileChanges(paths: readonly string[], changed: () => void): () => void {
  const stops: (() => void)[] = [];
  try {
    for (const path of paths) {
      // macOS reports a write to a file that stays open only to a watch on the file itself.
      if (existsSync(path)) stops.push(listen(path, changed));
      const steps = foldersUpFrom(path);
      const nearest = steps.findIndex((step, index) => index > 0 && existsSync(step));
      const next = basename(steps[nearest - 1] ?? '');
      stops.push(listen(steps[nearest] ?? '/', (name) => (name === null || name === next) && changed()));
    }
  } catch {
    const timer = setInterval(changed, POLL_MS);
    stops.push(() => clearInterval(timer));
  }
  return () => stops.forEach((stop) => stop());
}

function listen(path: string, listener: (name: string | null) => unknown): () => void {
  // A file that was replaced needs a new watch, though its path is the same.
  const key = `${statSync(path).ino} ${path}`;
  const listeners = watches.get(key)?.listeners ?? new Set();
  const tell = (name: string | null): void => listeners.forEach((each) => each(name));
  const watcher = watches.get(key)?.watcher ?? watch(path, (_, name) => tell(name)).on('error', () => tell(null));
  watches.set(key, { watcher, listeners });
  const own = (name: string | null): void => void listener(name);
  listeners.add(own);
  return () => {
    if (!listeners.delete(own) || listeners.size > 0) return;
    watcher.close();
    watches.delete(key);
  };
}
