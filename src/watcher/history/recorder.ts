import { agentNamed } from '../../agents/index.ts';
import type { Known } from '../../conversation/identify.ts';
import { shownTitle } from '../../conversation/naming.ts';
import type { PaneInfo, ServerAddress } from '../../multiplexers/types.ts';
import { branchOf } from '../../system/files.ts';
import type { Log } from '../log.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { ServerRegistry } from '../servers/registry.ts';
import type { LiveSettings } from '../settings.ts';
import type { Entry, HistoryStore, SeatedEntry } from '../store/history-store.ts';
import type { PaneRecord } from '../store/pane-store.ts';
import { accountOf } from './account.ts';

const DAY_MS = 24 * 60 * 60_000;

/** A pane at one moment. */
interface Snapshot extends Known {
  address: ServerAddress;
  info: PaneInfo;
  activeAt: number;
}

interface Needs {
  store: HistoryStore;
  panes: Panes;
  servers: ServerRegistry;
  settings: LiveSettings;
  log: Log;
}

/** Writes each titled conversation into the history, and notes whether the user closed it or its server ended. */
export class Recorder {
  readonly #needs: Needs;
  /** What was last recorded of each pane. */
  readonly #recorded = new WeakMap<Pane, { id: string; process: string; summary: string }>();
  readonly #tasks = new Set<Promise<void>>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  follow(pane: Pane): void {
    const { naming, agentProcess, info, doing, server } = pane;
    const before = this.#recorded.get(pane);
    const id = this.#isKept(pane) ? naming.current?.id : undefined;
    if (before && before.id !== id) {
      this.#recorded.delete(pane);
      for (const other of this.#needs.panes.showing(before.id)) this.#recorded.delete(other);
      this.#afterShowing(pane, () => this.#reviewSeats());
    }
    if (!id || !agentProcess) return;
    const { pid, provisional, transcript } = agentProcess;
    const process = [id, pid, provisional].join();
    const summary = [process, transcript, doing.since, manualNameOf(pane), info.workspace, info.position].join();
    if (summary === before?.summary) return;
    this.#recorded.set(pane, { id, process, summary });
    const snapshot = { naming, agentProcess, info, address: server.address, activeAt: doing.since };
    this.#afterShowing(pane, () => this.#record(snapshot, process !== before?.process));
  }

  /** Keeps the conversation of a pane whose server ended while no watcher ran, if it is not in the history yet. */
  adopt({ address, pane: info, rules: naming, session: agentProcess }: PaneRecord, activeAt: number): void {
    const snapshot = { naming, agentProcess, info, address, activeAt };
    try {
      if (this.#isKept(snapshot) && !this.#needs.store.get(naming.current?.id ?? '')) this.#record(snapshot, false);
    } catch (error) {
      this.#needs.log.failed('save the history')(error);
    }
  }

  /** Resolves once the history is up to date and within `historyDays`. */
  async catchUp(): Promise<void> {
    await Promise.all(this.#tasks);
    await this.#reviewSeats();
  }

  #isKept({ naming, agentProcess }: Known): boolean {
    const { current } = naming;
    if (this.#needs.settings.values.historyDays === 0 || !current || current.anonymous) return false;
    return Boolean(agentProcess?.id && shownTitle(naming) && agentNamed(current.agent)?.resume);
  }

  /** The title goes to the screen first, as reading the history and the agent's process takes a while. */
  #afterShowing({ server }: Pane, work: () => void | Promise<void>): void {
    const task = server
      .shown()
      .then(work)
      .catch(this.#needs.log.failed('save the history'))
      .finally(() => this.#tasks.delete(task));
    this.#tasks.add(task);
  }

  #record(snapshot: Snapshot, isNewProcess: boolean): void {
    const { store } = this.#needs;
    const { naming, agentProcess, info, address, activeAt } = snapshot;
    const agent = agentNamed(naming.current?.agent);
    if (!naming.current || !agentProcess?.id || !agent) return;
    const known = store.get(naming.current.id);
    // A provisional process may be a wrapper, which tells less than the entry does.
    const isTelling = known?.account ? isNewProcess && !agentProcess.provisional : true;
    const folder = agentProcess.startedIn || agentProcess.cwd || info.cwd;
    const stayed = known?.seat?.server.instance === address.instance && known.seat.endedAt === undefined;
    if (!stayed) this.#noteEndedServers();
    store.put({
      id: naming.current.id,
      agent: agent.name,
      nativeId: agentProcess.id,
      folder,
      branch: branchOf(folder),
      lastActiveAt: Math.max(activeAt, known?.lastActiveAt ?? 0),
      name: manualNameOf(snapshot),
      transcript: agentProcess.transcript ?? known?.transcript,
      account: (isTelling ? accountOf(agent, agentProcess) : undefined) ?? known?.account,
      seat: {
        server: address,
        workspace: info.workspace,
        position: info.position,
        paneFolder: info.cwd,
        // Later than any end that was noted just now. The seat of a server that had ended already outdates no other.
        since: (stayed && known.seat?.since) || (this.#needs.servers.at(address) ? Date.now() + 1 : 0),
      },
    });
  }

  /** A conversation that is gone while its server still answers was closed by the user. */
  async #reviewSeats(): Promise<void> {
    const { store, panes, servers, settings } = this.#needs;
    const left = this.#unexplained();
    const asked = new Set(left.flatMap(({ seat }) => servers.at(seat.server) ?? []));
    await Promise.all(
      [...asked].map(async (server) => {
        if ((await server.multiplexer.panes().catch(() => [])).length === 0) return;
        const closed = new Set(left.filter(({ seat }) => servers.at(seat.server) === server).map(({ id }) => id));
        for (const entry of this.#unexplained()) if (closed.has(entry.id)) store.put({ ...entry, seat: undefined });
      }),
    );
    this.#noteEndedServers();
    // Settings that cannot be read fall back on the defaults, which may keep less than the user wants.
    const { historyDays } = settings.values;
    if (historyDays === 0) store.remove([...store.all()].map(({ id }) => id));
    else if (!settings.error) store.expire(Date.now() - historyDays * DAY_MS);
    for (const { id } of store.seated()) for (const pane of panes.showing(id)) this.follow(pane);
  }

  #noteEndedServers(): void {
    const { store, servers } = this.#needs;
    for (const entry of this.#unexplained()) {
      if (servers.at(entry.seat.server)?.multiplexer.isRunning()) continue;
      store.put({ ...entry, seat: { ...entry.seat, endedAt: Date.now() } });
    }
  }

  /** The entries that have a seat, are in no pane, and are not known to have lost their server. */
  #unexplained(): SeatedEntry[] {
    const { store, panes } = this.#needs;
    return store.seated().filter(({ id, seat }) => seat.endedAt === undefined && panes.showing(id).length === 0);
  }
}

function manualNameOf({ naming }: Known): Entry['name'] {
  const title = shownTitle(naming);
  return title?.source === 'manual' ? title.text : undefined;
}
