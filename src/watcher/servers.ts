import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../environment.ts';
import { multiplexers } from '../multiplexers/index.ts';
import type { ServerAddress } from '../multiplexers/types.ts';
import { managedPaths } from '../paths.ts';
import { digest } from './digest.ts';
import type { Log } from './log.ts';
import { Server } from './server.ts';

export interface Candidate {
  server: Server;
  paneId: string | undefined;
}

/** Every multiplexer server that the watcher has met and that still runs. */
export class Servers {
  onLayoutChange: (server: Server) => void = () => undefined;
  readonly #folder: string;
  readonly #log: Log;
  readonly #known = new Map<string, { server: Server; stopWatching: () => void }>();

  constructor(folder: string, log: Log) {
    this.#folder = folder;
    this.#log = log;
  }

  all(): Server[] {
    return [...this.#known.values()].map(({ server }) => server);
  }

  /** The servers that these variables name, innermost first. Only a pane's tty can confirm one. */
  *namedBy(env: Environment): Generator<Candidate> {
    for (const kind of multiplexers) {
      const location = kind.locate(env);
      const server = location && this.at(location.address);
      if (server) yield { server, paneId: location.paneId };
    }
  }

  at(address: ServerAddress): Server | undefined {
    const key = digest(8, address.kind, address.socket, address.pid ?? '', address.instance);
    const known = this.#known.get(key);
    if (known) return known.server;
    const host = { folder: join(this.#folder, key), launcher: managedPaths().launcher };
    const multiplexer = multiplexers.find(({ name }) => name === address.kind)?.open(address, host);
    if (!multiplexer?.isRunning()) return undefined;
    const server = new Server(key, address, multiplexer, this.#log);
    this.#known.set(key, { server, stopWatching: multiplexer.watchLayout(() => this.onLayoutChange(server)) });
    return server;
  }

  drop({ key }: Server): void {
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
