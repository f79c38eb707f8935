import { once } from 'node:events';
import { chmodSync, renameSync, rmSync, statSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import type { JSONRPCServer } from 'json-rpc-2.0';
import { lock } from 'proper-lockfile';
import { connect } from '../protocol/client.ts';
import { onLines, withSocketPath } from '../protocol/wire.ts';

const LONGEST_REQUEST = 1024 * 1024;
const LARGEST_BACKLOG = 4 * 1024 * 1024;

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

export function serveClient(client: Socket, rpc: JSONRPCServer<Socket>): void {
  const unanswered = new Set<PromiseLike<void>>();
  client.on('error', () => client.destroy());
  // A client may close its side and still wait for the answers, as `nc` does.
  client.once('end', () => void Promise.all(unanswered).then(() => client.end()));
  onLines(client, LONGEST_REQUEST, (line) => {
    const answered = (async () => send(client, await answer(line, client, rpc)))()
      .catch(() => void client.destroy())
      .finally(() => unanswered.delete(answered));
    unanswered.add(answered);
  });
}

/** The library unwraps the answer to a batch of one. */
async function answer(line: string, client: Socket, rpc: JSONRPCServer<Socket>): Promise<unknown> {
  const response = await rpc.receiveJSON(line, client);
  return /^\s*\[/.test(line) && response && !Array.isArray(response) && response.id !== null ? [response] : response;
}

/** A client that does not read is cut off before it costs real memory. */
export function send(client: Socket, message: unknown): void {
  if (!message || !client.writable) return;
  if (client.writableLength > LARGEST_BACKLOG) client.destroy();
  else client.write(`${JSON.stringify(message)}\n`);
}
