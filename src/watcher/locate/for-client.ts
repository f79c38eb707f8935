import { JSONRPCErrorException } from 'json-rpc-2.0';
import type { PaneInfo } from '../../multiplexers/types.ts';
import { ErrorCode, type InFront, type Whereabouts } from '../../protocol/types.ts';
import { isRunning, processes } from '../../system/processes.ts';
import type { Pane } from '../panes/pane.ts';
import type { ServerLink } from '../servers/link.ts';
import type { Candidate } from '../servers/registry.ts';
import type { Services } from '../wire.ts';
import { runningAgents } from './running-agents.ts';

/** Finds the server or pane that a client means. */
export class ClientLocator {
  readonly #services: Omit<Services, 'forClient'>;

  constructor(services: Omit<Services, 'forClient'>) {
    this.#services = services;
  }

  byId(tabId: string): Pane {
    return this.#services.panes.get(tabId) ?? notFound('that pane has closed');
  }

  /** A pane id, a `tabId`, or with neither the caller's own pane. */
  async find(where: Whereabouts, wanted: string | undefined): Promise<Pane> {
    const { panes, liveness } = this.#services;
    const byTabId = wanted === undefined ? undefined : panes.get(wanted);
    const place = byTabId ? { server: byTabId.server, paneId: byTabId.info.id } : await this.#placeOf(where, wanted);
    const id = byTabId?.info.id ?? wanted ?? place?.paneId;
    if (id === undefined) notFound('this is not a tmux or WezTerm pane; name one with --pane');
    const known = place && panes.get(`${place.server.key}:${id}`);
    if (known?.agentProcess && isRunning(known.agentProcess)) return known;

    const info = await place?.server.multiplexer.pane(id);
    if (!place || !info) notFound(`there is no pane ${JSON.stringify(id.slice(0, 40))}; see \`alera-titles list\``);
    const pane = this.#withAgentOn(info) ?? panes.track(place.server, info);
    liveness.releaseIfDead(pane);
    if (!pane.agentProcess) this.#baseline(place.server, [info]);
    return pane;
  }

  /** The tab in front; its id is null for a pane that is not tracked. Undefined where there is no telling. */
  async current(where: Whereabouts): Promise<InFront | undefined> {
    const place = await this.#placeOf(where, undefined);
    const front = await place?.server.multiplexer.inFront?.();
    const id = front?.paneId ?? place?.paneId;
    if (!place || !id) return undefined;
    const tabId = this.#services.panes.get(`${place.server.key}:${id}`)?.id ?? null;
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

  async discover(server: ServerLink): Promise<void> {
    const open = await server.multiplexer.panes();
    this.#baseline(server, open);
    // Titles whose state was deleted would stay for good.
    const { panes } = this.#services;
    for (const info of open) if (info.showsOurs) panes.refresh(panes.track(server, info));
  }

  /** One server may listen on several sockets, and the agent's hooks name only one of them. */
  #withAgentOn({ id, tty }: PaneInfo): Pane | undefined {
    const pane = this.#services.panes.onTerminal(tty);
    return tty && pane?.info.id === id && pane.agentProcess && isRunning(pane.agentProcess) ? pane : undefined;
  }

  #baseline(server: ServerLink, open: PaneInfo[]): void {
    const { panes, conversations, settings } = this.#services;
    for (const { info, agent, process } of runningAgents(open, settings.values)) {
      const pane = this.#withAgentOn(info) ?? panes.track(server, info);
      if (!pane.agentProcess) conversations.baseline(pane, agent, process);
    }
  }

  async #placeOf({ env, pid }: Whereabouts, wanted: string | undefined): Promise<Candidate | undefined> {
    const { servers, byTerminal, panes } = this.#services;
    const named = [...servers.namedBy(env)];
    if (named.length === 0) {
      const matches = panes.all().filter(({ info }) => info.id === wanted);
      if (matches.length === 0 && wanted !== undefined)
        notFound('no listed pane has that id; run this inside its tmux or WezTerm');
      if (matches.length > 1) notFound('several servers have that pane; use its tabId from `alera-titles list --json`');
      return matches[0] && { server: matches[0].server, paneId: wanted };
    }
    // Where the variables name two multiplexers, or no pane, the caller's terminal decides.
    const caller = pid && (named.length > 1 || !(wanted ?? named[0]?.paneId)) ? processes.inspect(pid) : undefined;
    const own = caller && (await byTerminal.find(caller, env));
    return typeof own === 'object' ? { server: own.server, paneId: own.info.id } : named[0];
  }
}

function notFound(message: string): never {
  throw new JSONRPCErrorException(message, ErrorCode.notFound);
}
