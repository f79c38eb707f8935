import { setTimeout as delay } from 'node:timers/promises';
import { NoAnswerError } from '../errors.ts';
import type { Unplaced } from '../protocol/types.ts';
import { digest } from './digest.ts';
import type { Envelope } from './envelope.ts';
import type { LiveSettings } from './live-settings.ts';
import type { Liveness } from './liveness.ts';
import type { Log } from './log.ts';
import { LONGEST_ACTIVITY, noticeFrom, safeLine, type Notice } from './notice.ts';
import { senderOf, type Placement } from './placement.ts';
import type { Sessions } from './sessions.ts';
import type { SharedPlacement } from './shared-placement.ts';
import type { TrackedTab } from './tab.ts';

const KEPT_UNPLACED = 20;
const PANE_LOOKUPS = 12;
const SAVED_REPLY_PAUSES_MS = [250, 1000, 4000];

interface IntakeParts {
  settings: LiveSettings;
  placement: Placement;
  sharedPlacement: SharedPlacement;
  sessions: Sessions;
  liveness: Liveness;
  log: Log;
}

/** From an inbox file to its pane. One terminal's events keep their order, and a slow server holds up no other's. */
export class Intake {
  readonly lastEventAt: Record<string, number> = {};
  readonly #parts: IntakeParts;
  readonly #lanes = new Map<string, Promise<void>>();
  readonly #unplaced = new Map<string, Unplaced>();

  constructor(parts: IntakeParts) {
    this.#parts = parts;
  }

  get unplaced(): Unplaced[] {
    return [...this.#unplaced.values()];
  }

  /** Not `async`, which would keep the whole payload in memory while the event waits for its turn. */
  accept(envelope: Envelope): Promise<void> {
    const { settings } = this.#parts;
    settings.refresh();
    // An agent that has exited since has nothing left to name.
    const sender = senderOf(envelope);
    const notice = sender && noticeFrom(envelope, sender);
    if (!notice || settings.values[`agents.${notice.agent}.hooks`] === false) return Promise.resolve();
    // The shell's reports say nothing of whether the agent's own hooks work.
    if (notice.signal.type !== 'launch' && notice.signal.type !== 'exit')
      this.lastEventAt[notice.agent] = Math.round(notice.at);
    return this.#enqueue(notice);
  }

  #enqueue(notice: Notice): Promise<void> {
    // A shared server has no terminal, so each of its conversations stands for one.
    const lane = notice.shared ? digest(24, notice.agent, notice.id ?? '') : notice.sender.tty;
    const handle = (): Promise<void> => (notice.shared ? this.#handleShared(notice, lane) : this.#handle(notice));
    const handled = (this.#lanes.get(lane)?.then(handle, handle) ?? handle()).finally(() => {
      if (this.#lanes.get(lane) === handled) this.#lanes.delete(lane);
    });
    this.#lanes.set(lane, handled);
    return handled;
  }

  async #handle(notice: Notice): Promise<void> {
    const { placement } = this.#parts;
    const { sender, signal, child } = notice;
    const key = `${sender.pid} ${sender.started}`;
    // Mere activity is not worth asking the multiplexer again about a process that had no pane.
    const hopeless = child || (signal.type === 'activity' && this.#unplaced.has(key));
    const tab = placement.known(sender) ?? (hopeless ? undefined : await this.#findPane(notice));
    if (typeof tab === 'string') this.#noteUnplaced(key, notice, tab);
    else if (tab) this.#deliver(key, tab, notice);
  }

  /** A start or a prompt is worth waiting for a stalled server; without it the conversation would get no title. */
  async #findPane({ sender, env, signal }: Notice): Promise<TrackedTab | string> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#parts.placement.find(sender, env);
      } catch (error) {
        if (!(error instanceof NoAnswerError) || signal.type === 'activity' || attempt === PANE_LOOKUPS) throw error;
        this.#parts.log.failed('find a pane yet')(error);
      }
    }
  }

  async #handleShared(notice: Notice, key: string): Promise<void> {
    const placed = await this.#parts.sharedPlacement.find(notice);
    if (typeof placed === 'string') this.#noteUnplaced(key, notice, placed);
    else if (placed) for (const each of placed.notices) this.#deliver(key, placed.tab, each);
  }

  #deliver(key: string, tab: TrackedTab, notice: Notice): void {
    const { pid, started } = notice.sender;
    this.#unplaced.delete(key);
    if (tab.session?.pid !== pid || tab.session.started !== started) this.#parts.liveness.releaseIfDead(tab);
    this.#parts.sessions.apply(tab, notice);
    if (notice.savedReply) void this.#showSavedReply(tab, notice).catch(this.#parts.log.failed('read a reply'));
  }

  async #showSavedReply(tab: TrackedTab, notice: Notice): Promise<void> {
    const { since } = tab.live;
    for (const pause of SAVED_REPLY_PAUSES_MS) {
      await delay(pause);
      if (tab.session?.id !== notice.id || tab.live.since !== since) return;
      const activity = safeLine(notice.savedReply?.(), LONGEST_ACTIVITY);
      if (activity) return this.#parts.sessions.apply(tab, { ...notice, child: true, activity });
    }
  }

  #noteUnplaced(key: string, { agent, at, signal, shared }: Notice, reason: string): void {
    // An agent that ends because its pane has closed is nothing for `doctor` to report.
    if (signal.type === 'end' || signal.type === 'exit') return;
    this.#unplaced.delete(key);
    this.#unplaced.set(key, { agent, reason, fix: shared?.fix, at: Math.round(at) });
    if (this.#unplaced.size > KEPT_UNPLACED) this.#unplaced.delete(this.#unplaced.keys().next().value ?? '');
    this.#parts.log.write(`found no pane for ${agent}: ${reason}`);
  }
}
