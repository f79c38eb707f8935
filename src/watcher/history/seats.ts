import type { Log } from '../log.ts';
import type { Panes } from '../panes/panes.ts';
import type { ServerLink } from '../servers/link.ts';
import type { ServerRegistry } from '../servers/registry.ts';
import type { HistoryStore, Seat, SeatedEntry } from '../store/history-store.ts';
import { askAboutDepartures, endedWithServer, SLOWEST_AGENT_MS, wasOutlived } from './departure.ts';

/** Decides of each conversation that has left its pane whether the user closed it, or `restore` is to offer it. */
export class Seats {
  readonly #store: HistoryStore;
  readonly #panes: Panes;
  readonly #servers: ServerRegistry;
  readonly #log: Log;
  /** By the conversation's key, the question about it that its server has yet to answer. */
  readonly #asked = new Map<string, Promise<void>>();
  #reviewIsDue = false;

  constructor(store: HistoryStore, panes: Panes, servers: ServerRegistry, log: Log) {
    this.#store = store;
    this.#panes = panes;
    this.#servers = servers;
    this.#log = log;
  }

  /** The user has closed this conversation. */
  vacate(id: string): void {
    const entry = this.#store.get(id);
    if (entry?.seat) this.#store.put({ ...entry, seat: undefined });
  }

  async review(): Promise<void> {
    const unexplained = this.#left().filter(({ id, seat }) => !seat.departure && !this.#asked.has(id));
    const idsByServer = new Map<ServerLink, Set<string>>();
    for (const { id, seat } of unexplained) {
      const server = this.#servers.at(seat.server);
      if (server) idsByServer.set(server, (idsByServer.get(server) ?? new Set<string>()).add(id));
    }
    for (const [server, ids] of idsByServer) {
      const asked = this.#ask(server, ids).finally(() => ids.forEach((id) => this.#asked.delete(id)));
      for (const id of ids) this.#asked.set(id, asked);
    }
    await Promise.all(this.#asked.values());
    this.noteEndedServers();
    this.#vacateOutlived();
  }

  noteEndedServers(): void {
    const orphans = this.#left().filter(({ seat }) => !this.#servers.at(seat.server)?.multiplexer.isRunning());
    // Each verdict needs the other seats as they were, so all come before the first change.
    const offered = new Set(orphans.filter((entry) => endedWithServer(entry.seat, this.#neighboursOf(entry))));
    for (const entry of orphans) {
      this.#store.put({ ...entry, seat: offered.has(entry) ? { ...entry.seat, endedAt: Date.now() } : undefined });
    }
  }

  async #ask({ multiplexer }: ServerLink, ids: Set<string>): Promise<void> {
    const departureFrom = await askAboutDepartures(multiplexer);
    if (!departureFrom) return;
    for (const entry of this.#left().filter(({ id }) => ids.has(id))) {
      const departure = departureFrom(entry.seat);
      this.#store.put({ ...entry, seat: departure === 'closed' ? undefined : { ...entry.seat, departure } });
    }
  }

  #vacateOutlived(): void {
    for (const entry of this.#left()) {
      const { departure } = entry.seat;
      if (!departure) continue;
      if (wasOutlived(departure, this.#neighboursOf(entry))) this.vacate(entry.id);
      else this.#reviewLater();
    }
  }

  #reviewLater(): void {
    if (this.#reviewIsDue) return;
    this.#reviewIsDue = true;
    setTimeout(() => {
      this.#reviewIsDue = false;
      this.review().catch(this.#log.failed('save the history'));
    }, SLOWEST_AGENT_MS / 2).unref();
  }

  /** The entries that have a seat, are in no pane, and are not known to have lost their server. */
  #left(): SeatedEntry[] {
    return this.#store.seated().filter(({ id, seat }) => seat.endedAt === undefined && !this.#panes.isShowing(id));
  }

  #neighboursOf({ id, seat: { server } }: SeatedEntry): Seat[] {
    const isNeighbour = ({ server: { socket, instance } }: Seat): boolean =>
      socket === server.socket && instance === server.instance;
    return this.#store.seated().flatMap((other) => (other.id !== id && isNeighbour(other.seat) ? other.seat : []));
  }
}
