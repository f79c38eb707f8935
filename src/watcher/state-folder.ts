import { once } from 'node:events';
import { chmodSync, renameSync, rmSync, statSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { basename } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { lock } from 'proper-lockfile';
import { connect } from '../protocol/client.ts';
import { withSocketPath } from '../protocol/wire.ts';
import type { StatePaths } from '../system/paths.ts';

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

/**
 * Listens at the path, unless another watcher does. The live socket is what makes a watcher the only one, and it
 * needs no timer and dies with its process. The lock only covers the moment in which a dead socket is replaced.
 * Returns the socket's inode. Two may break a stale lock at once, and the one whose inode is gone must then yield.
 */
export async function claimSocket(path: string, serve: (client: Socket) => void): Promise<number | undefined> {
  const release = await lock(path, {
    realpath: false,
    stale: 2000,
    retries: { retries: 200, minTimeout: 10, maxTimeout: 50 },
    onCompromised: () => undefined,
  });
  try {
    const rival = await connect();
    rival?.close();
    if (rival) return undefined;
    const fresh = `${path}.${process.pid}`;
    rmSync(fresh, { force: true });
    const server = createServer({ allowHalfOpen: true }, serve);
    await once(
      withSocketPath(fresh, (address) => server.listen(address)),
      'listening',
    );
    chmodSync(fresh, 0o600);
    const { ino } = statSync(fresh);
    renameSync(fresh, path);
    return ino;
  } finally {
    await release().catch(() => undefined);
  }
}
