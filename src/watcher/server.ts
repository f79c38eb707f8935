import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Multiplexer, PaneView, ServerAddress } from '../multiplexers/types.ts';
import type { Log } from './log.ts';
import { sameView } from './view.ts';

/** One multiplexer server. Views that change while it is being written to go out together, newest only. */
export class Server {
  readonly key: string;
  readonly address: ServerAddress;
  readonly multiplexer: Multiplexer;
  readonly #log: Log;
  readonly #wanted = new Map<string, PaneView>();
  #waiting = new Map<string, PaneView>();
  #lastWrite: Promise<void> = Promise.resolve();
  #prepared: Promise<void> | undefined;

  constructor(key: string, address: ServerAddress, multiplexer: Multiplexer, log: Log) {
    this.key = key;
    this.address = address;
    this.multiplexer = multiplexer;
    this.#log = log;
  }

  /** Once, unless it failed or `again` is set. */
  prepare(again = false): Promise<void> {
    if (again || !this.#prepared) {
      this.#prepared = this.multiplexer.prepare();
      this.#prepared.catch(() => (this.#prepared = undefined));
    }
    return this.#prepared;
  }

  show(pane: string, view: PaneView): void {
    const wanted = this.#wanted.get(pane);
    if (wanted && sameView(wanted, view)) return;
    this.#wanted.set(pane, view);
    if (this.#waiting.size === 0) this.#lastWrite = this.#writeAfter(this.#lastWrite);
    this.#waiting.set(pane, view);
  }

  forget(pane: string): void {
    this.#wanted.delete(pane);
  }

  /** Resolves once every view so far has been written or has failed; true if the pane's was written. */
  async shown(pane?: string): Promise<boolean> {
    await this.#lastWrite;
    return pane === undefined || this.#wanted.has(pane);
  }

  async #writeAfter(previous: Promise<void>): Promise<void> {
    // The events that came with this one, such as the prompt after a start, then share its write.
    await Promise.all([previous, nextTurn(), this.prepare().catch(this.#log.failed(`set up ${this.address.kind}`))]);
    const views = this.#waiting;
    this.#waiting = new Map();
    try {
      if (this.multiplexer.isRunning()) await this.multiplexer.show(views);
    } catch (error) {
      for (const pane of views.keys()) this.forget(pane);
      if (this.multiplexer.isRunning()) this.#log.failed('show a title')(error);
    }
  }
}
