import { setTimeout as delay } from 'node:timers/promises';
import { NoAnswerError } from '../../errors.ts';
import type { Unplaced } from '../../protocol/types.ts';
import type { PromptLocator } from '../locate/by-prompt.ts';
import type { TerminalLocator } from '../locate/by-terminal.ts';
import type { Log } from '../log.ts';
import { digest } from '../panes/keys.ts';
import type { Liveness } from '../panes/liveness.ts';
import type { Pane } from '../panes/pane.ts';
import type { LiveSettings } from '../settings.ts';
import { LONGEST_ACTIVITY, noticeFrom, safeLine, senderOf, type AgentEvent } from './agent-event.ts';
import type { Conversations } from './conversations.ts';
import type { Envelope } from './envelope.ts';

const KEPT_UNPLACED = 20;
const PANE_LOOKUPS = 12;
const SAVED_REPLY_PAUSES_MS = [250, 1000, 4000];

interface IntakeParts {
  settings: LiveSettings;
  byTerminal: TerminalLocator;
  byPrompt: PromptLocator;
  conversations: Conversations;
  liveness: Liveness;
  log: Log;
}

/** From an inbox file to its pane. One terminal's events keep their order, and a slow server holds up no other's. */
export class Router {
  readonly lastEventAt: Record<string, number> = {};
  readonly #services: IntakeParts;
  readonly #lanes = new Map<string, Promise<void>>();
  readonly #unplaced = new Map<string, Unplaced>();

  constructor(services: IntakeParts) {
    this.#services = services;
  }

  get unplaced(): Unplaced[] {
    return [...this.#unplaced.values()];
  }

  /** Not `async`, which would keep the whole payload in memory while the event waits for its turn. */
  accept(envelope: Envelope): Promise<void> {
    const { settings } = this.#services;
    settings.refresh();
    // An agent that has exited since has nothing left to name.
    const sender = senderOf(envelope);
    const event = sender && noticeFrom(envelope, sender);
    if (!event || settings.values[`agents.${event.agent}.hooks`] === false) return Promise.resolve();
    // The shell's reports say nothing of whether the agent's own hooks work.
    if (event.signal.type !== 'launch' && event.signal.type !== 'exit')
      this.lastEventAt[event.agent] = Math.round(event.at);
    return this.#enqueue(event);
  }

  #enqueue(event: AgentEvent): Promise<void> {
    // A shared server has no terminal, so each of its conversations stands for one.
    const lane = event.shared ? digest(24, event.agent, event.id ?? '') : event.sender.tty;
    const handle = (): Promise<void> => (event.shared ? this.#handleShared(event, lane) : this.#handle(event));
    const handled = (this.#lanes.get(lane)?.then(handle, handle) ?? handle()).finally(() => {
      if (this.#lanes.get(lane) === handled) this.#lanes.delete(lane);
    });
    this.#lanes.set(lane, handled);
    return handled;
  }

  async #handle(event: AgentEvent): Promise<void> {
    const { byTerminal } = this.#services;
    const { sender, signal, child } = event;
    const key = `${sender.pid} ${sender.started}`;
    // Mere activity is not worth asking the multiplexer again about a process that had no pane.
    const hopeless = child || (signal.type === 'activity' && this.#unplaced.has(key));
    const pane = byTerminal.known(sender) ?? (hopeless ? undefined : await this.#findPane(event));
    if (typeof pane === 'string') this.#noteUnplaced(key, event, pane);
    else if (pane) this.#deliver(key, pane, event);
  }

  /** A start or a prompt is worth waiting for a stalled server; without it the conversation would get no title. */
  async #findPane({ sender, env, signal }: AgentEvent): Promise<Pane | string> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#services.byTerminal.find(sender, env);
      } catch (error) {
        if (!(error instanceof NoAnswerError) || signal.type === 'activity' || attempt === PANE_LOOKUPS) throw error;
        this.#services.log.failed('find a pane yet')(error);
      }
    }
  }

  async #handleShared(event: AgentEvent, key: string): Promise<void> {
    const placed = await this.#services.byPrompt.find(event);
    if (typeof placed === 'string') this.#noteUnplaced(key, event, placed);
    else if (placed) for (const each of placed.events) this.#deliver(key, placed.pane, each);
  }

  #deliver(key: string, pane: Pane, event: AgentEvent): void {
    const { pid, started } = event.sender;
    this.#unplaced.delete(key);
    if (pane.agentProcess?.pid !== pid || pane.agentProcess.started !== started)
      this.#services.liveness.releaseIfDead(pane);
    this.#services.conversations.apply(pane, event);
    if (event.savedReply) void this.#showSavedReply(pane, event).catch(this.#services.log.failed('read a reply'));
  }

  async #showSavedReply(pane: Pane, event: AgentEvent): Promise<void> {
    const { since } = pane.live;
    for (const pause of SAVED_REPLY_PAUSES_MS) {
      await delay(pause);
      if (pane.agentProcess?.id !== event.id || pane.live.since !== since) return;
      const activity = safeLine(event.savedReply?.(), LONGEST_ACTIVITY);
      if (activity) return this.#services.conversations.apply(pane, { ...event, child: true, activity });
    }
  }

  #noteUnplaced(key: string, { agent, at, signal, shared }: AgentEvent, reason: string): void {
    // An agent that ends because its pane has closed is nothing for `doctor` to report.
    if (signal.type === 'end' || signal.type === 'exit') return;
    this.#unplaced.delete(key);
    this.#unplaced.set(key, { agent, reason, fix: shared?.fix, at: Math.round(at) });
    if (this.#unplaced.size > KEPT_UNPLACED) this.#unplaced.delete(this.#unplaced.keys().next().value ?? '');
    this.#services.log.write(`found no pane for ${agent}: ${reason}`);
  }
}
