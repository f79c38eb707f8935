import { EventEmitter } from 'node:events';
import { locationsIn, multiplexers, openMultiplexer } from '../../multiplexers/index.ts';
import type { ServerAddress } from '../../multiplexers/types.ts';
import type { Environment } from '../../system/environment.ts';
import { digest } from '../../text/digest.ts';
import type { Log } from '../log.ts';
import type { ServerStore } from '../store/server-store.ts';
import { ServerLink } from './link.ts';

export interface Candidate {
  server: ServerLink;
  paneId?: string;
  inPopup?: boolean;
}

/** Every multiplexer server that the watcher has met and that still runs. */
export class ServerRegistry extends EventEmitter<{ 'layout-changed': [ServerLink] }> {
  readonly #store: ServerStore;
  readonly #log: Log;
  readonly #known = new Map<string, { server: ServerLink; stopWatching: () => void }>();

  constructor(store: ServerStore, log: Log) {
    super();
    this.#store = store;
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
    this.#save(server);
    return server;
  }

  drop({ key }: ServerLink): void {
    this.#known.get(key)?.stopWatching();
    this.#known.delete(key);
    this.#store.remove(key);
  }

  /** Listens again to the last watcher's servers, as a far agent sends no event to name one. Forgets those that ended. */
  restore(): void {
    for (const key of this.#store.keys()) {
      const address = this.#store.addressOf(key);
      if (address) this.at(address);
      if (!this.#known.has(key)) this.#store.remove(key);
    }
  }

  /** Writes everything again, after the state folder was deleted. */
  saveAll(): void {
    for (const server of this.all()) this.#save(server);
  }

  stopWatching(): void {
    for (const { stopWatching } of this.#known.values()) stopWatching();
  }

  #save({ key, address }: ServerLink): void {
    try {
      this.#store.save(key, address);
    } catch (error) {
      this.#log.failed('save the state')(error);
    }
  }
}
