import type { Unplaced } from '../protocol/types.ts';
import type { Envelope } from './envelope.ts';
import type { LiveSettings } from './live-settings.ts';
import type { Liveness } from './liveness.ts';
import type { Log } from './log.ts';
import { noticeFrom, type Notice } from './notice.ts';
import { senderOf, type Placement } from './placement.ts';
import type { Sessions } from './sessions.ts';

const KEPT_UNPLACED = 20;

/** From an inbox file to its pane. One terminal's events keep their order, and a slow server holds up no other's. */
export class Intake {
  readonly lastEventAt: Record<string, number> = {};
  readonly #parts: { settings: LiveSettings; placement: Placement; sessions: Sessions; liveness: Liveness; log: Log };
  readonly #lanes = new Map<string, Promise<void>>();
  readonly #unplaced = new Map<string, Unplaced>();

  constructor(parts: {
    settings: LiveSettings;
    placement: Placement;
    sessions: Sessions;
    liveness: Liveness;
    log: Log;
  }) {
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
    this.lastEventAt[notice.agent] = Math.round(notice.at);
    return this.#enqueue(notice);
  }

  #enqueue(notice: Notice): Promise<void> {
    const { tty } = notice.sender;
    const handle = (): Promise<void> => this.#handle(notice);
    const handled = (this.#lanes.get(tty)?.then(handle, handle) ?? handle()).finally(() => {
      if (this.#lanes.get(tty) === handled) this.#lanes.delete(tty);
    });
    this.#lanes.set(tty, handled);
    return handled;
  }

  async #handle(notice: Notice): Promise<void> {
    const { placement, sessions, liveness, log } = this.#parts;
    const { agent, sender, signal, child, at } = notice;
    const key = `${sender.pid} ${sender.started}`;
    // Mere activity is not worth asking the multiplexer again about a process that had no pane.
    const hopeless = child || (signal.type === 'activity' && this.#unplaced.has(key));
    const tab = placement.known(sender) ?? (hopeless ? undefined : await placement.find(sender, notice.env));
    if (tab === undefined) return;

    this.#unplaced.delete(key);
    if (typeof tab === 'string') {
      this.#unplaced.set(key, { agent, reason: tab, at: Math.round(at) });
      if (this.#unplaced.size > KEPT_UNPLACED) this.#unplaced.delete(this.#unplaced.keys().next().value ?? '');
      return log.write(`found no pane for ${agent}: ${tab}`);
    }
    if (tab.session?.pid !== sender.pid || tab.session.started !== sender.started) liveness.releaseIfDead(tab);
    sessions.apply(tab, notice);
  }
}
