import { isRunning, pidExists } from '../processes.ts';
import type { Log } from './log.ts';
import type { Server } from './server.ts';
import type { Servers } from './servers.ts';
import type { TrackedTab } from './tab.ts';
import type { Tabs } from './tabs.ts';

/** Names must be back within two seconds of an agent's death. */
const PROBE_INTERVAL_MS = 1000;

/** Notices dead agents, closed panes and ended servers. Its timer runs only while an agent does. */
export class Liveness {
  readonly #tabs: Tabs;
  readonly #servers: Servers;
  readonly #log: Log;
  readonly #withAgent = new Set<TrackedTab>();
  #timer: NodeJS.Timeout | undefined;
  #probes = 0;

  constructor(tabs: Tabs, servers: Servers, log: Log) {
    this.#tabs = tabs;
    this.#servers = servers;
    this.#log = log;
    servers.onLayoutChange = (server) => void this.review(server);
    tabs.on('changed', (tab) => this.#follow(tab));
  }

  /** Thorough: it also sees zombies and reused pids. */
  releaseIfDead(tab: TrackedTab): void {
    if (tab.session && !isRunning(tab.session)) this.#tabs.dispatch(tab, { type: 'exit' });
  }

  async reviewAll(): Promise<void> {
    await Promise.all(this.#servers.all().map((server) => this.review(server)));
  }

  /** Compares our tabs with the panes that the server has now. */
  async review(server: Server): Promise<void> {
    const ownTabs = (): TrackedTab[] => this.#tabs.all().filter((tab) => tab.server === server);
    const known = ownTabs();
    try {
      const listed = known.length > 0 && server.multiplexer.isRunning() ? await server.multiplexer.panes() : [];
      const panes = new Map(listed.map((pane) => [pane.id, pane]));
      for (const tab of known) {
        const pane = panes.get(tab.pane.id);
        if (!pane) this.#tabs.close(tab);
        else if (this.#tabs.get(tab.id)) this.#tabs.track(server, pane);
      }
    } catch (error) {
      if (server.multiplexer.isRunning()) this.#log.failed('list the panes')(error);
    }
    if (server.multiplexer.isRunning()) return;
    for (const tab of ownTabs()) this.#tabs.close(tab);
    this.#servers.drop(server);
  }

  #follow(tab: TrackedTab): void {
    if (tab.session) this.#withAgent.add(tab);
    else this.#withAgent.delete(tab);
    if (this.#withAgent.size > 0) {
      this.#timer ??= setInterval(() => this.#probe(), PROBE_INTERVAL_MS);
    } else {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }

  #probe(): void {
    // Each round gives one tab the thorough check, and all of them the cheap one.
    let untilThorough = this.#probes++ % this.#withAgent.size;
    const doubtful = new Set<Server>();
    for (const tab of this.#withAgent) {
      const { session, pane, server } = tab;
      const alive = session && (untilThorough-- === 0 ? isRunning(session) : pidExists(session.pid));
      // An agent may outlive its pane.
      if (alive && (!pane.pid || pane.pid === session.pid || pidExists(pane.pid))) continue;
      this.#tabs.dispatch(tab, { type: 'exit' });
      doubtful.add(server);
    }
    for (const server of doubtful) void this.review(server);
  }
}
