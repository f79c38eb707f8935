import { once } from 'node:events';
import { chmodSync, renameSync, rmSync, statSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { lock } from 'proper-lockfile';
import { connect } from '../../protocol/client.ts';
import { withSocketPath } from '../../protocol/wire.ts';

/**
 * Listens at the path, unless another watcher does, and returns the socket's inode. The live socket is what makes a
 * watcher the only one: it needs no timer and dies with its process. The lock covers only the moment in which a dead
 * socket is replaced. Two watchers may break a stale lock at once, so each looks again just before it takes the path, and
 * one that later finds another inode there must end.
 */
export async function claimSocket(path: string, serve: (client: Socket) => void): Promise<number | undefined> {
  const release = await lock(path, {
    realpath: false,
    stale: 2000,
    retries: { retries: 200, minTimeout: 10, maxTimeout: 50 },
    onCompromised: () => undefined,
  });
  try {
    const before = identityOf(path);
    const rival = await connect(path);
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
    if (![before, undefined].includes(identityOf(path))) {
      server.close();
      rmSync(fresh, { force: true });
      return undefined;
    }
    renameSync(fresh, path);
    return ino;
  } finally {
    await release().catch(() => undefined);
  }
}

/** An inode alone may be used again at once. */
function identityOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.ctimeMs}`;
}
