import { JSONRPCErrorException } from 'json-rpc-2.0';
import { shownTitle } from '../../conversation/naming.ts';
import { ANY_MULTIPLEXER } from '../../multiplexers/catalog.ts';
import type { JumpStart } from '../../multiplexers/types.ts';
import { ErrorCode, type InFront, type Whereabouts } from '../../protocol/types.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { isRunning, processes } from '../../system/processes.ts';
import { paneKey } from '../panes/keys.ts';
import type { Liveness } from '../panes/liveness.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { SuspendedAgents } from '../panes/suspended.ts';
import type { ServerLink } from '../servers/link.ts';
import { ServerRegistry, type Candidate } from '../servers/registry.ts';
import type { TerminalLocator } from './by-terminal.ts';
import type { RunningAgents } from './running-agents.ts';

interface Needs {
  panes: Panes;
  servers: ServerRegistry;
  liveness: Liveness;
  suspended: SuspendedAgents;
  byTerminal: TerminalLocator;
  running: RunningAgents;
}

/** Finds the server or pane that a client means. */
export class ClientLocator {
  readonly #needs: Needs;

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  byId(tabId: string): Pane {
    return this.#needs.panes.get(tabId) ?? notFound('that pane has closed');
  }

  /** A pane id, a `tabId`, or with neither the caller's own pane. */
  async find(where: Whereabouts, wanted: string | undefined): Promise<Pane> {
    const { panes, liveness, suspended, running } = this.#needs;
    suspended.review();
    const byTabId = wanted === undefined ? undefined : panes.get(wanted);
    const place = byTabId ? { server: byTabId.server, paneId: byTabId.info.id } : await this.#placeOf(where, wanted);
    const id = byTabId?.info.id ?? wanted ?? place?.paneId;
    if (id === undefined) notFound(`this is not a ${ANY_MULTIPLEXER} pane; name one with --pane`);
    const known = place && panes.get(paneKey(place.server.key, id));
    if (known?.agentProcess && isRunning(known.agentProcess)) return known;

    const info = await place?.server.multiplexer.pane(id);
    if (!place || !info) notFound(`there is no pane ${JSON.stringify(id.slice(0, 40))}; see \`alera-titles list\``);
    const pane = running.paneFor(place.server, info);
    liveness.releaseIfDead(pane);
    suspended.review();
    if (!pane.agentProcess) await running.baseline(place.server, [info]);
    return pane;
  }

  /** The pane itself if it has an agent, and otherwise the agent in its window that has a title, or any. */
  async agentBeside(pane: Pane): Promise<Pane> {
    if (pane.agentProcess) return pane;
    const { panes, running } = this.#needs;
    const { server } = pane;
    const open = await server.multiplexer.panes();
    const window = open.filter(({ windowId }) => windowId === open.find(({ id }) => id === pane.info.id)?.windowId);
    await running.baseline(server, window);
    const agents = window
      .flatMap(({ id }) => panes.get(paneKey(server.key, id)) ?? [])
      .filter(({ agentProcess }) => agentProcess);
    return agents.find(({ naming }) => shownTitle(naming)) ?? agents[0] ?? pane;
  }

  /** Brings the pane to the front, which counts as a look at it. `given` is a client from `current`. */
  async jump(pane: Pane, given: string | undefined, sidebar?: Whereabouts): Promise<void> {
    const prefix = `${pane.server.key}:`;
    const client = given?.startsWith(prefix) ? given.slice(prefix.length) : undefined;
    const own = sidebar && (await this.#placeOf(sidebar, undefined));
    await this.#focus(pane, { client, sidebar: own?.server === pane.server ? own.paneId : undefined });
    if (pane.doing.unseen) this.#needs.panes.setDoing(pane, { ...pane.doing, unseen: undefined });
  }

  async placeOfCaller(where: Whereabouts): Promise<Candidate | undefined> {
    await processes.refresh();
    return this.#placeOf(where, undefined);
  }

  /** Also brings forward the pane that the client itself runs in, where one multiplexer runs inside another. */
  async #focus({ server, info }: Pane, from: JumpStart, inner: ServerLink[] = []): Promise<void> {
    const pid = await server.multiplexer.focus(info.id, from);
    const clientProcess = pid ? await lookUp(pid) : undefined;
    const outer = clientProcess?.tty && (await this.#needs.byTerminal.find(clientProcess, {}).catch(() => ''));
    const visited = [...inner, server];
    if (typeof outer === 'object' && !visited.includes(outer.server)) await this.#focus(outer, {}, visited);
  }

  /** The pane in front; its id is null if we do not follow it. Undefined where the multiplexer cannot tell. */
  async current(where: Whereabouts, beside = false): Promise<InFront | undefined> {
    const place = await this.#placeOf(where, undefined);
    const front = await place?.server.multiplexer.inFront?.();
    const id = front?.paneId ?? place?.paneId;
    if (!place || !id) return undefined;
    const tabId = this.#needs.panes.get(paneKey(place.server.key, id))?.id ?? null;
    const agent = beside ? await this.#agentAt(place.server, id) : undefined;
    // Keys typed in a popup do not count as use of its client, so a later jump could move another.
    return {
      tabId,
      agentTabId: agent?.id,
      client: place.inPopup && front?.client ? `${place.server.key}:${front.client}` : undefined,
    };
  }

  /** Sets up the caller's server and lists the agents that already run there. */
  async attach(where: Whereabouts): Promise<boolean> {
    const server = (await this.#placeOf(where, undefined))?.server;
    if (!server) return false;
    await server.prepare(true);
    await this.#needs.running.discover(server);
    return true;
  }

  async #agentAt(server: ServerLink, paneId: string): Promise<Pane | undefined> {
    const agentIn = (id: string): Pane | undefined => {
      const pane = this.#needs.panes.get(paneKey(server.key, id));
      return pane?.naming.current ? pane : undefined;
    };
    if (agentIn(paneId)) return agentIn(paneId);
    const open = await server.multiplexer.panes();
    const window = open.find(({ id }) => id === paneId)?.windowId;
    return open.flatMap(({ id, windowId }) => (windowId === window && agentIn(id)) || [])[0];
  }

  async #placeOf({ env, pid }: Whereabouts, wanted: string | undefined): Promise<Candidate | undefined> {
    const { servers, byTerminal, panes } = this.#needs;
    const named = [...servers.namedBy(env)];
    if (named.length === 0) {
      const matches = panes.all().filter(({ info }) => info.id === wanted);
      if (matches.length === 0 && wanted !== undefined)
        notFound(`no listed pane has that id; run this inside its ${ANY_MULTIPLEXER}`);
      if (matches.length > 1) notFound('several servers have that pane; use its tabId from `alera-titles list --json`');
      return matches[0] && { server: matches[0].server, paneId: wanted };
    }
    // Where the variables name two multiplexers, or no pane, the caller's terminal decides.
    const caller = pid && (named.length > 1 || !(wanted ?? named[0]?.paneId)) ? await lookUp(pid) : undefined;
    const own = caller && (await byTerminal.find(caller, env));
    if (typeof own !== 'object') return named[0];
    return { ...named.find(({ server }) => server === own.server), server: own.server, paneId: own.info.id };
  }
}

/** Without `/proc`, a process that is newer than the last listing costs another. */
async function lookUp(pid: number): Promise<ProcessInfo | undefined> {
  if (!processes.inspect(pid)) await processes.refresh();
  return processes.inspect(pid);
}

function notFound(message: string): never {
  throw new JSONRPCErrorException(message, ErrorCode.notFound);
}
