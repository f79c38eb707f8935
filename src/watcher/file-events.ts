import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { foldersUpFrom } from '../agents/files.ts';
import type { StatePaths } from '../paths.ts';

/** Raw events arrive at once. Cooked ones wait for a listing, and would add a watch for each short-lived file. */
export function watchState(paths: StatePaths, eventArrived: () => void, damaged: () => void): FSWatcher {
  const folders = [paths.folder, paths.inbox];
  const vital = new Set([...folders, paths.socket, paths.pid, paths.panes].map((path) => basename(path)));
  return watch(folders, { depth: 0, ignoreInitial: true, ignored: (path) => !folders.includes(path) })
    .on('raw', (_, name) => {
      if (name && vital.has(name)) damaged();
      else if (!name || /^\d/.test(name)) eventArrived();
    })
    .on('ready', eventArrived);
}

/** The file and its folders may not exist yet, so the watch begins at the nearest that does and follows only them. */
export function watchSettings(file: string, changed: () => void): FSWatcher {
  const folders = foldersUpFrom(dirname(file));
  const nearest = folders.find((folder) => existsSync(folder)) ?? '/';
  return watch(nearest, { ignoreInitial: true, ignored: (path) => path !== file && !folders.includes(path) })
    .on('all', changed)
    .on('raw', changed)
    .on('ready', changed);
}
