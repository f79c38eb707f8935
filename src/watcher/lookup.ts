import { JSONRPCErrorException } from 'json-rpc-2.0';
import type { PaneInfo } from '../multiplexers/types.ts';
import { isRunning, processes } from '../processes.ts';
import { ErrorCode, type InFront, type Whereabouts } from '../protocol/types.ts';
import { runningAgents } from './discovery.ts';
import type { Parts } from './parts.ts';
import type { Server } from './server.ts';
import type { Candidate } from './servers.ts';
import type { TrackedTab } from './tab.ts';

/** Finds the server or pane that a client means. */
export class Lookup {
  readonly #parts: Omit<Parts, 'lookup'>;

  constructor(parts: Omit<Parts, 'lookup'>) {
    this.#parts = parts;
  }

  byId(tabId: string): TrackedTab {
    return this.#parts.tabs.get(tabId) ?? notFound('that pane has closed');
  }

  /** A pane id, a `tabId`, or with neither the caller's own pane. */
  async find(where: Whereabouts, wanted: string | undefined): Promise<TrackedTab> {
    const { tabs, liveness } = this.#parts;
    const byTabId = wanted === undefined ? undefined : tabs.get(wanted);
    const place = byTabId ? { server: byTabId.server, paneId: byTabId.pane.id } : await this.#placeOf(where, wanted);
    const id = byTabId?.pane.id ?? wanted ?? place?.paneId;
    if (id === undefined) notFound('this is not a tmux or WezTerm pane; name one with --pane');
    const known = place && tabs.get(`${place.server.key}:${id}`);
    if (known?.session && isRunning(known.session)) return known;

    const pane = await place?.server.multiplexer.pane(id);
    if (!place || !pane) notFound(`there is no pane ${JSON.stringify(id.slice(0, 40))}; see \`alera-titles list\``);
    const tab = this.#withAgentOn(pane) ?? tabs.track(place.server, pane);
    liveness.releaseIfDead(tab);
    if (!tab.session) this.#baseline(place.server, [pane]);
    return tab;
  }

  /** The tab in front; its id is null for a pane that is not tracked. Undefined where there is no telling. */
  async current(where: Whereabouts): Promise<InFront | undefined> {
    const place = await this.#placeOf(where, undefined);
    const front = await place?.server.multiplexer.inFront?.();
    const id = front?.paneId ?? place?.paneId;
    if (!place || !id) return undefined;
    const tabId = this.#parts.tabs.get(`${place.server.key}:${id}`)?.id ?? null;
    // Keys typed in a popup do not count as use of its client, so a later jump could move another.
    const isInPopup = where.env.TMUX_PANE === undefined;
    return { tabId, client: isInPopup && front?.client ? `${place.server.key}:${front.client}` : undefined };
  }

  /** Sets up the caller's server and lists the agents that already run there. */
  async attach(where: Whereabouts): Promise<boolean> {
    const server = (await this.#placeOf(where, undefined))?.server;
    if (!server) return false;
    await server.prepare(true);
    await this.discover(server);
    return true;
  }

  async discover(server: Server): Promise<void> {
    const panes = await server.multiplexer.panes();
    this.#baseline(server, panes);
    // Titles whose state was deleted would stay for good.
    const { tabs } = this.#parts;
    for (const pane of panes) if (pane.showsOurs) tabs.refresh(tabs.track(server, pane));
  }

  /** One server may listen on several sockets, and the agent's hooks name only one of them. */
  #withAgentOn({ id, tty }: PaneInfo): TrackedTab | undefined {
    const tab = this.#parts.tabs.onTerminal(tty);
    return tty && tab?.pane.id === id && tab.session && isRunning(tab.session) ? tab : undefined;
  }

  #baseline(server: Server, panes: PaneInfo[]): void {
    const { tabs, sessions, settings } = this.#parts;
    for (const { pane, agent, process } of runningAgents(panes, settings.values)) {
      const tab = this.#withAgentOn(pane) ?? tabs.track(server, pane);
      if (!tab.session) sessions.baseline(tab, agent, process);
    }
  }

  async #placeOf({ env, pid }: Whereabouts, wanted: string | undefined): Promise<Candidate | undefined> {
    const { servers, placement, tabs } = this.#parts;
    const named = [...servers.namedBy(env)];
    if (named.length === 0) {
      const matches = tabs.all().filter(({ pane }) => pane.id === wanted);
      if (matches.length === 0 && wanted !== undefined)
        notFound('no listed pane has that id; run this inside its tmux or WezTerm');
      if (matches.length > 1) notFound('several servers have that pane; use its tabId from `alera-titles list --json`');
      return matches[0] && { server: matches[0].server, paneId: wanted };
    }
    // Where the variables name two multiplexers, or no pane, the caller's terminal decides.
    const caller = pid && (named.length > 1 || !(wanted ?? named[0]?.paneId)) ? processes.inspect(pid) : undefined;
    const own = caller && (await placement.find(caller, env));
    return typeof own === 'object' ? { server: own.server, paneId: own.pane.id } : named[0];
  }
}

function notFound(message: string): never {
  throw new JSONRPCErrorException(message, ErrorCode.notFound);
}
