import type { BackgroundWorker } from '../../agents/types.ts';
import { NoAnswerError } from '../../errors.ts';
import { isRunning } from '../../system/processes.ts';
import { retrying } from '../../system/retry.ts';
import type { PromptLocator } from '../locate/by-prompt.ts';
import type { TerminalLocator } from '../locate/by-terminal.ts';
import type { ViewerLocator } from '../locate/by-viewer.ts';
import type { Log } from '../log.ts';
import { conversationKey } from '../panes/keys.ts';
import type { Liveness } from '../panes/liveness.ts';
import { hasAgent, type Pane } from '../panes/pane.ts';
import type { LiveSettings } from '../settings.ts';
import type { AgentEvent } from './agent-event.ts';
import type { EventDiagnostics } from './diagnostics.ts';
import type { Envelope } from './envelope.ts';
import type { Launches } from './launches.ts';
import type { Loans } from './loans.ts';
import type { Neighbours } from './neighbours.ts';
import type { Senders } from './senders.ts';

interface Needs {
  settings: LiveSettings;
  senders: Senders;
  loans: Loans;
  byTerminal: TerminalLocator;
  byPrompt: PromptLocator;
  byViewer: ViewerLocator;
  neighbours: Neighbours;
  launches: Launches;
  liveness: Liveness;
  diagnostics: EventDiagnostics;
  log: Log;
}

/**
 * Takes each event to its pane. The events of one terminal wait in a lane of their own, so that they keep their order
 * and a slow server holds up no other's.
 */
export class Router {
  readonly #needs: Needs;
  readonly #lanes = new Map<string, Promise<void>>();

  constructor(needs: Needs) {
    this.#needs = needs;
  }

  /** Not `async`, which would keep the whole payload in memory while the event waits for its turn. */
  accept(envelope: Envelope): Promise<void> {
    const { settings, senders, diagnostics } = this.#needs;
    settings.refresh();
    diagnostics.received(envelope);
    return senders.identify(envelope, (event) => this.#route(event));
  }

  #route(event: AgentEvent | undefined): Promise<void> {
    const { settings, diagnostics } = this.#needs;
    if (!event || settings.values[`agents.${event.agent}.hooks`] === false) return Promise.resolve();
    diagnostics.arrived(event);
    return this.#enqueue(event);
  }

  #enqueue(event: AgentEvent): Promise<void> {
    // A shared server has no terminal, so each of its conversations gets a lane.
    const lane = event.shared ? conversationKey(event.agent, event.id ?? '') : event.sender.tty;
    const handle = (): Promise<void> => {
      if (event.worker) return this.#routeByViewer(event, event.worker, lane);
      return event.shared ? this.#routeByPrompt(event, lane) : this.#routeByTerminal(event);
    };
    const handled = (this.#lanes.get(lane)?.then(handle, handle) ?? handle()).finally(() => {
      if (this.#lanes.get(lane) === handled) this.#lanes.delete(lane);
    });
    this.#lanes.set(lane, handled);
    return handled;
  }

  async #routeByTerminal(event: AgentEvent): Promise<void> {
    const { byTerminal, diagnostics } = this.#needs;
    const { sender, signal, child } = event;
    const source = `${sender.pid} ${sender.started}`;
    // Mere activity is not worth asking the multiplexer again about a process that had no pane.
    const isMinor = child || (signal.type === 'activity' && diagnostics.hadNoPane(source));
    const pane = byTerminal.known(sender) ?? (isMinor ? undefined : await this.#findPane(event));
    if (typeof pane === 'string') diagnostics.foundNoPane(source, event, pane);
    else if (pane) this.#deliver(source, pane, event);
  }

  /** A start or a prompt is worth waiting for a stalled server; without it the conversation would get no title. */
  #findPane({ sender, env, signal }: AgentEvent): Promise<Pane | string> {
    const { byTerminal, log } = this.#needs;
    return retrying(
      () => byTerminal.find(sender, env),
      (error) => {
        log.failed('find a pane yet')(error);
        return error instanceof NoAnswerError && signal.type !== 'activity' && isRunning(sender);
      },
    );
  }

  async #routeByPrompt(event: AgentEvent, source: string): Promise<void> {
    const placed = await this.#needs.byPrompt.find(event);
    if (typeof placed === 'string') this.#needs.diagnostics.foundNoPane(source, event, placed);
    else if (placed) for (const each of placed.events) this.#deliver(source, placed.pane, each);
  }

  async #routeByViewer(event: AgentEvent, worker: BackgroundWorker, source: string): Promise<void> {
    for (const shown of await this.#needs.byViewer.find(event, worker)) this.#deliver(source, shown.pane, shown.event);
  }

  #deliver(source: string, pane: Pane, event: AgentEvent): void {
    const { neighbours, launches, liveness, loans, diagnostics, log } = this.#needs;
    const { sender, signal } = event;
    if (signal.type !== 'launch' && signal.type !== 'exit') loans.noteVariables(sender, event.env);
    diagnostics.foundPane(source);
    if (!hasAgent(pane, sender)) liveness.releaseIfDead(pane);
    if (signal.type === 'launch') launches.follow(pane, event, signal).catch(log.failed('follow a launch'));
    else if (signal.type === 'exit') launches.cancel(pane, event);
    else if (signal.type !== 'start' || !signal.parent) neighbours.apply(pane, event, signal);
    else neighbours.apply(pane, event, { ...signal, parent: conversationKey(event.agent, signal.parent) });
  }
}
