import { EventEmitter } from 'node:events';
import type { PaneInfo } from '../../multiplexers/types.ts';
import { isRunning, pidExists } from '../../system/processes.ts';
import type { Log } from '../log.ts';
import type { ServerLink } from '../servers/link.ts';
import type { ServerRegistry } from '../servers/registry.ts';
import type { Pane } from './pane.ts';
import type { Panes } from './panes.ts';

/** Names must be back within two seconds of an agent's death. */
const PROBE_INTERVAL_MS = 1000;

/** Notices dead agents, closed panes and ended servers. Its timer runs only while an agent does. */
export class Liveness extends EventEmitter<{ listed: [ServerLink, PaneInfo[]] }> {
  readonly #panes: Panes;
  readonly #servers: ServerRegistry;
  readonly #log: Log;
  readonly #withAgent = new Set<Pane>();
  readonly #reviews = new Set<Promise<void>>();
  readonly #toReview = new Set<ServerLink>();
  #timer: NodeJS.Timeout | undefined;
  #probes = 0;

  constructor(panes: Panes, servers: ServerRegistry, log: Log) {
    super();
    this.#panes = panes;
    this.#servers = servers;
    this.#log = log;
  }

  /** The thorough check, which also sees through zombies and reused pids. */
  releaseIfDead(pane: Pane): void {
    if (pane.agentProcess && !isRunning(pane.agentProcess)) this.#panes.dispatch(pane, { type: 'exit' });
  }

  /** Brings these panes up to date for a client, asking a server only where a pane's process is gone or unknown. */
  async catchUp(panes: Pane[]): Promise<void> {
    const doubtful = new Set(this.#servers.all().filter(({ multiplexer }) => !multiplexer.isRunning()));
    for (const pane of panes) if (!this.#seemsAlive(pane, false) || !pane.info.pid) doubtful.add(pane.server);
    for (const server of doubtful) this.review(server);
    await Promise.all(this.#reviews);
  }

  /** Compares our panes with those that the server has now. */
  review(server: ServerLink): void {
    const review = this.#compare(server).finally(() => this.#reviews.delete(review));
    this.#reviews.add(review);
  }

  async #compare(server: ServerLink): Promise<void> {
    const ownPanes = (): Pane[] => this.#panes.all().filter((pane) => pane.server === server);
    const known = ownPanes();
    try {
      // A list from before our last write could hold the terminal title of an agent that has been released.
      await server.shown();
      // Such a server also calls when a pane that we do not follow gets an agent's title.
      const isWanted = known.length > 0 || server.multiplexer.reportsTerminalTitles;
      const listed = isWanted && server.multiplexer.isRunning() ? await server.multiplexer.panes() : [];
      const open = new Map(listed.map((info) => [info.id, info]));
      for (const pane of known) {
        const info = open.get(pane.info.id);
        if (!info) this.#panes.close(pane);
        else if (this.#panes.get(pane.id)) this.#panes.track(server, info);
      }
      this.emit('listed', server, listed);
    } catch (error) {
      if (server.multiplexer.isRunning()) this.#reviewAgain(server, error);
    }
    if (server.multiplexer.isRunning()) return;
    for (const pane of ownPanes()) this.#panes.close(pane);
    this.#servers.drop(server);
  }

  /** No other change may come to report a pane that has closed. */
  #reviewAgain(server: ServerLink, error: unknown): void {
    this.#log.failed('list the panes')(error);
    if (this.#toReview.has(server)) return;
    this.#toReview.add(server);
    setTimeout(() => this.#toReview.delete(server) && this.review(server), PROBE_INTERVAL_MS);
  }

  /** Keeps the pane on the list of those to probe for as long as it has an agent. */
  follow(pane: Pane): void {
    if (pane.agentProcess) this.#withAgent.add(pane);
    else this.#withAgent.delete(pane);
    if (this.#withAgent.size > 0) {
      this.#timer ??= setInterval(() => this.#probe(), PROBE_INTERVAL_MS);
    } else {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }

  #probe(): void {
    // Each round gives one pane the thorough check, and all of them the cheap one.
    let untilThorough = this.#probes++ % this.#withAgent.size;
    const doubtful = new Set<ServerLink>();
    for (const pane of this.#withAgent) {
      if (!this.#seemsAlive(pane, untilThorough-- === 0)) doubtful.add(pane.server);
    }
    for (const server of doubtful) this.review(server);
  }

  /** Releases the agent if its process or the pane's has ended. Only the server can say whether the pane has closed. */
  #seemsAlive(pane: Pane, thorough: boolean): boolean {
    const { agentProcess, info } = pane;
    const agentLives = !agentProcess || (thorough ? isRunning(agentProcess) : pidExists(agentProcess.pid));
    if (agentLives && (!info.pid || info.pid === agentProcess?.pid || pidExists(info.pid))) return true;
    if (agentProcess) this.#panes.dispatch(pane, { type: 'exit' });
    return false;
  }
}
