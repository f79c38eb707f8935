import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { LastingError } from '../../errors.ts';
import type { Multiplexer, PaneView, ServerAddress } from '../../multiplexers/types.ts';
import { pauseAfter } from '../../system/retry.ts';
import { AGENT_TITLES } from '../locate/far-titles.ts';
import type { Log } from '../log.ts';

/** One multiplexer server. Views that change while it is being written to go out together, newest only. */
export class ServerLink {
  readonly key: string;
  readonly address: ServerAddress;
  readonly multiplexer: Multiplexer;
  readonly #log: Log;
  readonly #wanted = new Map<string, PaneView>();
  #waiting = new Map<string, PaneView>();
  #lastWrite: Promise<void> = Promise.resolve();
  #failures = 0;
  #prepared: Promise<void> | undefined;

  constructor(key: string, address: ServerAddress, multiplexer: Multiplexer, log: Log) {
    this.key = key;
    this.address = address;
    this.multiplexer = multiplexer;
    this.#log = log;
  }

  /** Sets the server up once, unless that failed or `again` is set. */
  prepare(again = false): Promise<void> {
    if (again || !this.#prepared) {
      this.#prepared = this.multiplexer.prepare().then(() => this.multiplexer.listenForAgentTitles?.(AGENT_TITLES));
      this.#prepared.catch(() => (this.#prepared = undefined));
    }
    return this.#prepared;
  }

  show(paneId: string, view: PaneView): void {
    const wanted = this.#wanted.get(paneId);
    if (isDeepStrictEqual(wanted, view)) return;
    this.#wanted.set(paneId, view);
    if (this.#waiting.size === 0) this.#lastWrite = this.#writeAfter(this.#lastWrite);
    this.#waiting.set(paneId, view);
  }

  forget(paneId: string): void {
    this.#wanted.delete(paneId);
  }

  /** Resolves once every view so far has been written or has failed; true if the pane's was written. */
  async shown(paneId?: string): Promise<boolean> {
    await this.#lastWrite;
    return paneId === undefined || this.#wanted.has(paneId);
  }

  async #writeAfter(previous: Promise<void>): Promise<void> {
    // The events that came with this one, such as the prompt after a start, then share its write.
    await Promise.all([previous, nextTurn()]);
    const views = this.#waiting;
    this.#waiting = new Map();
    try {
      if (this.multiplexer.isRunning()) await this.multiplexer.show(views);
      this.#failures = 0;
      // Our keys can wait until the first title is on screen.
      this.prepare().catch(this.#log.failed(`set up ${this.address.kind}`));
    } catch (error) {
      if (!this.multiplexer.isRunning()) return;
      this.#log.failed('show a title')(error);
      for (const paneId of views.keys()) if (!this.#waiting.has(paneId)) this.forget(paneId);
      if (!(error instanceof LastingError)) setTimeout(() => this.#retry(views), pauseAfter(this.#failures++));
    }
  }

  /** Writes failed views again, as no later event may come to do it. A pane that has a newer view is left out. */
  #retry(views: ReadonlyMap<string, PaneView>): void {
    for (const [paneId, view] of views) if (!this.#wanted.has(paneId)) this.show(paneId, view);
  }
}
