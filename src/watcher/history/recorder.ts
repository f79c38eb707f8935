import { agentNamed } from '../../agents/index.ts';
import type { Known } from '../../conversation/identify.ts';
import { shownTitle } from '../../conversation/naming.ts';
import type { PaneInfo, ServerAddress } from '../../multiplexers/types.ts';
import { branchOf } from '../../system/files.ts';
import { isRunning } from '../../system/processes.ts';
import type { Envelope } from '../events/envelope.ts';
import type { Log } from '../log.ts';
import { conversationKey } from '../panes/keys.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { ServerRegistry } from '../servers/registry.ts';
import type { LiveSettings } from '../settings.ts';
import type { Entry, HistoryStore } from '../store/history-store.ts';
import type { PaneRecord } from '../store/pane-store.ts';
import { accountOf, lookForWithheldVariables } from './account.ts';
import type { Seats } from './seats.ts';

const DAY_MS = 24 * 60 * 60_000;

/** A pane at one moment. */
interface Snapshot extends Known {
  address: ServerAddress;
  info: PaneInfo;
  activeAt: number;
}

interface Needs {
  store: HistoryStore;
  seats: Seats;
  panes: Panes;
  servers: ServerRegistry;
  settings: LiveSettings;
  log: Log;
}

/** Writes each titled conversation into the history, with the place where it is open. */
export class Recorder {
  readonly #needs: Needs;
  /** What was last recorded of each pane. */
  readonly #recorded = new WeakMap<Pane, { id: string; process: string; summary: string }>();
  /** The last task of each pane that has any. */
  readonly #tasks = new Map<Pane, Promise<void>>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  follow(pane: Pane): void {
    const { naming, agentProcess, info, doing, server } = pane;
    const before = this.#recorded.get(pane);
    const id = this.#isKept(pane) ? naming.current?.id : undefined;
    if (before && before.id !== id) this.#noteLeft(pane, before.id);
    if (!id || !agentProcess) return;
    const { pid, provisional, transcript } = agentProcess;
    const process = [id, pid, provisional].join();
    const summary = [process, transcript, doing.since, manualNameOf(pane), info.workspace, info.position].join();
    if (summary === before?.summary) return;
    this.#recorded.set(pane, { id, process, summary });
    const snapshot = { naming, agentProcess, info, address: server.address, activeAt: doing.since };
    this.#afterShowing(pane, async () => {
      await lookForWithheldVariables(agentNamed(naming.current?.agent), agentProcess);
      this.#record(snapshot, process !== before?.process);
    });
  }

  /**
   * Heeds an agent's word that the user has quit. It counts also if the agent, or even its server, is gone before the
   * event is `handled`, and so reaches no pane.
   */
  noteFarewell({ agent, payload }: Envelope, handled: Promise<void>): void {
    const { panes, seats, log } = this.#needs;
    const nativeId = agentNamed(agent)?.resume?.quitByUser?.(payload);
    if (!nativeId) return;
    const id = conversationKey(agent, nativeId);
    const isOpen = ({ agentProcess }: Pane): boolean => agentProcess !== null && isRunning(agentProcess);
    handled
      .then(() => Promise.all(this.#tasks.values()))
      .then(() => panes.showing(id).some(isOpen) || seats.vacate(id))
      .catch(log.failed('save the history'));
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
    await Promise.all(this.#tasks.values());
    await this.#needs.seats.review();
    this.#shorten();
  }

  #noteLeft(pane: Pane, id: string): void {
    const { panes, seats } = this.#needs;
    const elsewhere = panes.showing(id);
    for (const each of [pane, ...elsewhere]) this.#recorded.delete(each);
    for (const other of elsewhere) this.follow(other);
    const hasMovedOn = pane.naming.current !== null;
    this.#afterShowing(pane, async () => {
      if (!hasMovedOn) await seats.review();
      else if (!panes.isShowing(id)) seats.vacate(id);
      this.#shorten();
    });
  }

  #isKept({ naming, agentProcess }: Known): boolean {
    const { current } = naming;
    if (this.#needs.settings.values.historyDays === 0 || !current || current.anonymous) return false;
    return Boolean(agentProcess?.id && shownTitle(naming) && agentNamed(current.agent)?.resume);
  }

  /** The title goes to the screen first, as reading the history and the agent's process takes a while. */
  #afterShowing(pane: Pane, work: () => Promise<void>): void {
    const task: Promise<void> = Promise.all([this.#tasks.get(pane), pane.server.shown()])
      .then(work)
      .catch(this.#needs.log.failed('save the history'))
      .finally(() => this.#tasks.get(pane) === task && this.#tasks.delete(pane));
    this.#tasks.set(pane, task);
  }

  #record(snapshot: Snapshot, isNewProcess: boolean): void {
    const { store, seats } = this.#needs;
    const { naming, agentProcess, info, address, activeAt } = snapshot;
    const agent = agentNamed(naming.current?.agent);
    if (!naming.current || !agentProcess?.id || !agent) return;
    const known = store.get(naming.current.id);
    // A provisional process may be a wrapper, which tells less than the entry does.
    const isTelling = known?.account ? isNewProcess && !agentProcess.provisional : true;
    const folder = agentProcess.startedIn || agentProcess.cwd || info.cwd;
    const stayed = known?.seat?.server.instance === address.instance && known.seat.endedAt === undefined;
    if (!stayed) seats.noteEndedServers();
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
        pane: info.id,
        workspace: info.workspace,
        position: info.position,
        paneFolder: info.cwd,
        // Later than any end that was noted just now. The seat of a server that had ended already outdates no other.
        since: (stayed && known.seat?.since) || (this.#needs.servers.at(address) ? Date.now() + 1 : 0),
      },
    });
  }

  #shorten(): void {
    const { store, settings } = this.#needs;
    // Settings that cannot be read fall back on the defaults, which may keep less than the user wants.
    const { historyDays } = settings.values;
    if (historyDays === 0) store.remove([...store.all()].map(({ id }) => id));
    else if (!settings.error) store.expire(Date.now() - historyDays * DAY_MS);
  }
}

function manualNameOf({ naming }: Known): Entry['name'] {
  const title = shownTitle(naming);
  return title?.source === 'manual' ? title.text : undefined;
}
