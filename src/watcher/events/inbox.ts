import { readdirSync, readFileSync, statSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { causeOf, UserError } from '../../errors.ts';
import { namesIn } from '../../system/files.ts';
import type { Log } from '../log.ts';
import { LARGEST_EVENT, parseEnvelope, type Envelope } from './envelope.ts';

const OLDEST_EVENT_MS = 24 * 60 * 60 * 1000;
/** The folder in which `shell-hooks/hook.sh` writes an event, before it moves it into the inbox. */
const UNFINISHED = '.unfinished';
/** A hook that has been writing for this long was killed. */
const OLDEST_UNFINISHED_MS = 60_000;
const EVENTS_PER_TURN = 50;
/** A client waits no longer than this for a huge backlog or a stalled server, and then gets what is known. */
const LONGEST_CATCH_UP_MS = 8000;

interface Entry {
  name: string;
  at: number;
  writtenAt: number;
  size: number;
}

/** Hands over the hook's files, oldest first. Each is removed only once handled, so a crash loses none. */
export class Inbox {
  readonly #folder: string;
  readonly #log: Log;
  readonly #handle: (envelope: Envelope) => Promise<void>;
  readonly #handling = new Map<string, Promise<void>>();
  #lastPass: Promise<void> = Promise.resolve();
  #passIsQueued = false;
  #nextSweepAt = 0;

  constructor(folder: string, log: Log, handle: (envelope: Envelope) => Promise<void>) {
    this.#folder = folder;
    this.#log = log;
    this.#handle = handle;
  }

  wake(): void {
    if (this.#passIsQueued) return;
    this.#passIsQueued = true;
    this.#lastPass = this.#lastPass.then(() => this.#pass()).catch(this.#log.failed('read the inbox'));
  }

  /** Resolves once every event that was in the inbox has been handled, however many come after, or has taken too long. */
  catchUp(): Promise<void> {
    this.wake();
    const handled = this.#lastPass.then(() => Promise.all(this.#handling.values()));
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, LONGEST_CATCH_UP_MS);
      void handled.then(() => resolve(clearTimeout(timer)));
    });
  }

  async #pass(): Promise<void> {
    this.#passIsQueued = false;
    for (const [index, entry] of this.#arrivals().entries()) {
      const handled = this.#take(entry).finally(() => this.#handling.delete(entry.name));
      this.#handling.set(entry.name, handled);
      if (index % EVENTS_PER_TURN === EVENTS_PER_TURN - 1) await yieldToOthers();
    }
    this.#removeAbandoned();
  }

  /**
   * The folder is listed twice, as one listing can miss a file that arrives during it and yet show a later one. The
   * second has every file up to the newest of the first. Newer files are left to the wake-up that they cause.
   */
  #arrivals(): Entry[] {
    const entries = new Map<string, Entry>();
    const newest = this.#list(entries).reduce((latest, { at }) => Math.max(latest, at), -1);
    if (newest < 0) return [];
    // File times tick every few milliseconds; within one tick, the hooks' pids give the order.
    return this.#list(entries)
      .filter(({ at }) => at <= newest)
      .toSorted((a, b) => a.at - b.at || Number.parseInt(a.name, 10) - Number.parseInt(b.name, 10));
  }

  #list(known: Map<string, Entry>): Entry[] {
    for (const name of readdirSync(this.#folder)) {
      if (name.startsWith('.') || known.has(name) || this.#handling.has(name)) continue;
      const stats = statSync(join(this.#folder, name), { throwIfNoEntry: false });
      if (!stats?.isFile()) continue;
      known.set(name, { name, at: stats.birthtimeMs || stats.mtimeMs, writtenAt: stats.ctimeMs, size: stats.size });
    }
    return [...known.values()];
  }

  #removeAbandoned(): void {
    if (performance.now() < this.#nextSweepAt) return;
    this.#nextSweepAt = performance.now() + OLDEST_UNFINISHED_MS;
    for (const name of namesIn(join(this.#folder, UNFINISHED))) {
      const stats = statSync(join(this.#folder, UNFINISHED, name), { throwIfNoEntry: false });
      if (stats && Date.now() - stats.mtimeMs > OLDEST_UNFINISHED_MS) this.#remove(join(UNFINISHED, name));
    }
  }

  async #take(entry: Entry): Promise<void> {
    try {
      await this.#handle(this.#open(entry));
    } catch (error) {
      this.#log.write(`dropped an event: ${causeOf(error)}`);
    }
    this.#remove(entry.name);
  }

  #open({ name, at, writtenAt, size }: Entry): Envelope {
    if (size > LARGEST_EVENT) throw new UserError(`it is larger than ${LARGEST_EVENT / 1024 / 1024} MiB`);
    if (Date.now() - at > OLDEST_EVENT_MS) throw new UserError('it is older than 24 hours');
    return parseEnvelope(readFileSync(join(this.#folder, name)), { at, writtenAt });
  }

  #remove(name: string): void {
    try {
      unlinkSync(join(this.#folder, name));
    } catch (error) {
      this.#log.failed('remove an event')(error);
    }
  }
}
