import { locationsIn, multiplexers, openMultiplexer } from '../multiplexers/index.ts';
import { whereabouts, type WatcherClient } from '../protocol/client.ts';
import type { ServerInfo, Whereabouts } from '../protocol/types.ts';

/** The caller's own server, and every other that can be found. */
export async function placesToAttach(): Promise<Whereabouts[]> {
  const others = await Promise.all(multiplexers.map(async (kind) => (await kind.findServers?.(process.env)) ?? []));
  return [whereabouts(), ...others.flat().map((env) => ({ env }))];
}

/** Those that the watcher has met, and those that can be found without it. */
export async function runningServers(watcher: WatcherClient | undefined): Promise<ServerInfo[]> {
  const met = (await watcher?.request('watcher.diagnostics'))?.servers ?? [];
  const found = (await placesToAttach()).flatMap(({ env }) => [...locationsIn(env)]);
  const all = [...found.map(({ address }) => ({ key: 'unmet', address })), ...met];
  const running = all.filter(({ address, key }) => openMultiplexer(address, key)?.isRunning());
  return [...new Map(running.map((server) => [server.address.pid ?? server.address.socket, server])).values()];
}
