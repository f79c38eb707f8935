import { join } from 'node:path';
import { multiplexers } from '../multiplexers/index.ts';
import { serversInSocketFolder } from '../multiplexers/tmux/sockets.ts';
import type { Multiplexer } from '../multiplexers/types.ts';
import { whereabouts, type WatcherClient } from '../protocol/client.ts';
import type { ServerInfo, Whereabouts } from '../protocol/types.ts';
import { managedPaths, statePaths } from '../system/paths.ts';

/** The caller's own server, and each one in tmux's socket folder. */
export async function placesToAttach(): Promise<Whereabouts[]> {
  const others = await serversInSocketFolder(process.env);
  return [whereabouts(), ...others.map((TMUX) => ({ env: { TMUX } }))];
}

/** Those that the watcher has met, and those that can be found without it. */
export async function runningServers(watcher: WatcherClient | undefined): Promise<ServerInfo[]> {
  const met = (await watcher?.request('watcher.diagnostics'))?.servers ?? [];
  const found = (await placesToAttach()).flatMap(({ env }) =>
    multiplexers.flatMap((kind) => kind.locate(env)?.address ?? []),
  );
  const all = [...found.map((address) => ({ key: 'unmet', address })), ...met];
  const running = all.filter((server) => openServer(server)?.isRunning());
  return [...new Map(running.map((server) => [server.address.pid ?? server.address.socket, server])).values()];
}

export function openServer({ key, address }: ServerInfo): Multiplexer | undefined {
  const host = { folder: join(statePaths().servers, key), launcher: managedPaths().launcher };
  return multiplexers.find(({ name }) => name === address.kind)?.open(address, host);
}
