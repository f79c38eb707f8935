import { identifyRunning } from '../../conversation/identify.ts';
import { afterRecord } from '../../conversation/state.ts';
import type { PaneInfo } from '../../multiplexers/types.ts';
import { hasPipedInput, lookAtOpenFiles } from '../../system/open-files.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { processes } from '../../system/processes.ts';
import { safeLine } from '../events/agent-event.ts';
import { conversationKey, paneKey } from '../panes/keys.ts';
import type { Liveness } from '../panes/liveness.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { ServerLink } from '../servers/link.ts';
import type { LiveSettings } from '../settings.ts';
import { readFarTitle, type FarTitle } from './far-titles.ts';
import { agentOfProgram, isConnection } from './programs.ts';
import { seatOn } from './seats.ts';

const LONGEST_TITLE = 80;
/** For a multiplexer that does not report changes of terminal titles, and only while it has a far agent. */
const TITLE_POLL_MS = 1500;

/**
 * Lists the agents behind ssh or in a container, whose hooks cannot reach us, by their terminal titles. The program
 * that holds the connection stands in for the agent's process, so that the pane is released when it ends.
 */
export class FarAgents {
  readonly #panes: Panes;
  readonly #liveness: Liveness;
  readonly #settings: LiveSettings;
  /** By pane id: the last title, if it was an agent's. It may still stand when a later connection opens. */
  readonly #lastTitles = new WeakMap<ServerLink, Map<string, string>>();
  readonly #polled = new Set<ServerLink>();

  constructor(panes: Panes, liveness: Liveness, settings: LiveSettings) {
    this.#panes = panes;
    this.#liveness = liveness;
    this.#settings = settings;
  }

  /** Takes panes that were just listed. The process table is read only for a title that is new and an agent's. */
  async review(server: ServerLink, open: readonly PaneInfo[]): Promise<void> {
    const lastTitles = this.#lastTitles.get(server) ?? new Map<string, string>();
    this.#lastTitles.set(server, lastTitles);
    const candidates: PaneInfo[] = [];
    for (const info of open) {
      const { id, terminalTitle } = info;
      const known = this.#panes.get(paneKey(server.key, id));
      const shown = readFarTitle(terminalTitle, farAgentIn(known));
      const isNew = lastTitles.get(id) !== terminalTitle;
      if (shown) lastTitles.set(id, terminalTitle);
      else lastTitles.delete(id);

      if (known?.agentProcess?.far && shown?.agent !== known.naming.current?.agent) {
        this.#panes.dispatch(known, { type: 'exit' });
      }
      if (!shown || !this.#panes.follows(shown.agent)) continue;
      if (known?.agentProcess?.far) this.#show(known, shown);
      else if (!known?.agentProcess && isNew) candidates.push(info);
    }
    if (candidates.length === 0) return;

    await processes.refresh();
    const inForeground = processes.inForeground();
    for (const info of candidates) {
      const connection = await this.#connectionIn(info, inForeground);
      // Another list may have come meanwhile.
      const shown = readFarTitle(lastTitles.get(info.id) ?? '');
      const isFree = !this.#panes.get(paneKey(server.key, info.id))?.agentProcess;
      if (connection && shown && isFree) this.#adopt(this.#panes.track(server, info), connection, shown);
    }
  }

  async #connectionIn(info: PaneInfo, inForeground: ProcessInfo[]): Promise<ProcessInfo | undefined> {
    const isAgent = ({ argv }: ProcessInfo): boolean => agentOfProgram(argv, this.#settings.values) !== undefined;
    const inPane = inForeground.filter((each) => (isAgent(each) || isConnection(each.argv)) && seatOn(info.tty, each));
    // A local agent's own `ssh` or `docker` serves one of its tools.
    if (inPane.length === 0 || inPane.some(isAgent)) return undefined;
    await lookAtOpenFiles(...inPane.map(({ pid }) => pid));
    return inPane.find(({ pid }) => !hasPipedInput(pid));
  }

  #adopt(pane: Pane, { pid, started }: ProcessInfo, shown: FarTitle): void {
    const { server, info } = pane;
    const start = identifyRunning(pane.naming, shown.agent, conversationKey(shown.agent, pid, started, Date.now()));
    server.multiplexer.notePaneTitle?.(info.id).catch(() => undefined);
    this.#panes.dispatch(pane, start, { pid, started, provisional: true, cwd: '', far: { project: shown.project } });
    this.#show(pane, shown);
  }

  #show(pane: Pane, { name, state }: FarTitle): void {
    const text = safeLine(name, LONGEST_TITLE);
    if (text !== pane.live.nativeTitle || (!text && pane.naming.title)) {
      pane.live.nativeTitle = text;
      this.#panes.dispatch(pane, { type: 'far-title', text: text ?? null });
    }
    const doing = afterRecord(pane.doing, { state }, Date.now());
    if (doing !== pane.doing) this.#panes.setDoing(pane, doing);
    this.#poll(pane.server);
  }

  #poll(server: ServerLink): void {
    if (server.multiplexer.reportsTerminalTitles || this.#polled.has(server)) return;
    this.#polled.add(server);
    setTimeout(() => this.#polled.delete(server) && this.#liveness.review(server), TITLE_POLL_MS);
  }
}

function farAgentIn(pane: Pane | undefined): { agent: string; project?: string } | undefined {
  const far = pane?.agentProcess?.far;
  return far && pane.naming.current ? { agent: pane.naming.current.agent, ...far } : undefined;
}
