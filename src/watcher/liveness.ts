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
  readonly #reviews = new Set<Promise<void>>();
  #timer: NodeJS.Timeout | undefined;
  #probes = 0;

  constructor(tabs: Tabs, servers: Servers, log: Log) {
    this.#tabs = tabs;
    this.#servers = servers;
    this.#log = log;
    servers.onLayoutChange = (server) => this.review(server);
    tabs.on('changed', (tab) => this.#follow(tab));
  }

  /** Thorough: it also sees zombies and reused pids. */
  releaseIfDead(tab: TrackedTab): void {
    if (tab.session && !isRunning(tab.session)) this.#tabs.dispatch(tab, { type: 'exit' });
  }

  /** Brings the tabs up to date for a client, asking a server only where a pane's process is gone or unknown. */
  async catchUp(): Promise<void> {
    const doubtful = new Set(this.#servers.all().filter(({ multiplexer }) => !multiplexer.isRunning()));
    for (const tab of this.#tabs.all()) if (!this.#seemsAlive(tab, false) || !tab.pane.pid) doubtful.add(tab.server);
    for (const server of doubtful) this.review(server);
    await Promise.all(this.#reviews);
  }

  /** Compares our tabs with the panes that the server has now. */
  review(server: Server): void {
    const review = this.#compare(server).finally(() => this.#reviews.delete(review));
    this.#reviews.add(review);
  }

  async #compare(server: Server): Promise<void> {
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
      if (!this.#seemsAlive(tab, untilThorough-- === 0)) doubtful.add(tab.server);
    }
    for (const server of doubtful) this.review(server);
  }

  /** If not, the agent is released; one may outlive its pane. Whether the pane has closed is the server's to say. */
  #seemsAlive(tab: TrackedTab, thorough: boolean): boolean {
    const { session, pane } = tab;
    const agentLives = !session || (thorough ? isRunning(session) : pidExists(session.pid));
    if (agentLives && (!pane.pid || pane.pid === session?.pid || pidExists(pane.pid))) return true;
    if (session) this.#tabs.dispatch(tab, { type: 'exit' });
    return false;
  }
}
