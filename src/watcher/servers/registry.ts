import { EventEmitter } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { locationsIn, multiplexers, openMultiplexer } from '../../multiplexers/index.ts';
import type { ServerAddress } from '../../multiplexers/types.ts';
import type { Environment } from '../../system/environment.ts';
import type { Log } from '../log.ts';
import { digest } from '../panes/keys.ts';
import { ServerLink } from './link.ts';

export interface Candidate {
  server: ServerLink;
  paneId?: string;
  inPopup?: boolean;
}

/** Every multiplexer server that the watcher has met and that still runs. */
export class ServerRegistry extends EventEmitter<{ 'layout-changed': [ServerLink] }> {
  readonly #folder: string;
  readonly #log: Log;
  readonly #known = new Map<string, { server: ServerLink; stopWatching: () => void }>();

  constructor(folder: string, log: Log) {
    super();
    this.#folder = folder;
    this.#log = log;
  }

  all(): ServerLink[] {
    return [...this.#known.values()].map(({ server }) => server);
  }

  /** The servers that these variables name, innermost first. Only a pane's tty can confirm one. */
  *namedBy(env: Environment): Generator<Candidate> {
    for (const { address, ...place } of locationsIn(env)) {
      const server = this.at(address);
      if (server) yield { ...place, server };
    }
  }

  /** The known servers, and then any others that the multiplexers can find. */
  async *reachable(): AsyncGenerator<ServerLink> {
    const known = this.all();
    yield* known.filter(({ multiplexer }) => multiplexer.isRunning());
    for (const kind of multiplexers) {
      const found = ((await kind.findServers?.(process.env)) ?? []).flatMap((env) => Array.from(this.namedBy(env)));
      yield* found.map(({ server }) => server).filter((server) => !known.includes(server));
    }
  }

  at(address: ServerAddress): ServerLink | undefined {
    const key = digest(8, address.kind, address.socket, address.pid ?? '', address.instance);
    const known = this.#known.get(key);
    if (known) return known.server;
    const multiplexer = openMultiplexer(address, key);
    if (!multiplexer?.isRunning()) return undefined;
    const server = new ServerLink(key, address, multiplexer, this.#log);
    this.#known.set(key, { server, stopWatching: multiplexer.watchLayout(() => this.emit('layout-changed', server)) });
    return server;
  }

  drop({ key }: ServerLink): void {
    this.#known.get(key)?.stopWatching();
    this.#known.delete(key);
    rmSync(join(this.#folder, key), { recursive: true, force: true });
  }

  /** Removes the folders of servers that ended while no watcher ran. */
  removeUnknownFolders(): void {
    for (const key of readdirSync(this.#folder)) {
      if (!this.#known.has(key)) rmSync(join(this.#folder, key), { recursive: true, force: true });
    }
  }

  stopWatching(): void {
    for (const { stopWatching } of this.#known.values()) stopWatching();
  }
}
