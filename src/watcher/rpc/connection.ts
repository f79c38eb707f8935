import type { Socket } from 'node:net';
import type { JSONRPCServer } from 'json-rpc-2.0';
import { onLines } from '../../protocol/wire.ts';

const LONGEST_REQUEST = 1024 * 1024;
const LARGEST_BACKLOG = 4 * 1024 * 1024;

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
