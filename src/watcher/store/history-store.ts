import { EventEmitter } from 'node:events';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import { parseObject } from '../../system/json.ts';
import type { Log } from '../log.ts';
import { addressSchema, setAside } from './format.ts';

const KEPT_ENTRIES = 5000;

/** In a full history an entry expires every few minutes, so they leave the file together, within this time. */
const EXPIRED_KEPT_MS = 60 * 60_000;

const HEADER = JSON.stringify({ version: 2 });

const text = v.string();

/** How the agent was started, as far as that decides its account. */
const accountSchema = v.object({
  command: text,
  options: v.array(text),
  folders: v.record(text, text),
  route: v.record(text, text),
  /** The name of an option that chose an account or endpoint. */
  routeOption: v.optional(text),
  profile: v.optional(v.object({ name: text, commandHash: text, skippedPermissions: v.boolean() })),
});

/** A conversation has ended while its server still ran, and it is not yet known whether the user closed it. */
const departureSchema = v.object({
  at: v.number(),
  /** Whether its pane had just read keys. Of a pane whose first process has exited, that is not known. */
  sign: v.picklist(['keys', 'no-keys', 'pane-exited']),
});

/** Where a conversation is open, or was when its server ended. */
const seatSchema = v.object({
  server: addressSchema,
  pane: v.optional(text),
  workspace: text,
  position: v.optional(text),
  /** The pane's own folder, which may not be the agent's. */
  paneFolder: text,
  since: v.number(),
  departure: v.optional(departureSchema),
  /** When we found that the server had ended. */
  endedAt: v.optional(v.number()),
});

const entrySchema = v.object({
  /** The conversation's key, under which the title store has its title. */
  id: text,
  agent: text,
  nativeId: text,
  folder: text,
  branch: text,
  lastActiveAt: v.number(),
  /** The manual name that its pane showed. */
  name: v.optional(text),
  transcript: v.optional(text),
  /** Missing where the agent's process had ended before we could look at it. */
  account: v.optional(accountSchema),
  seat: v.optional(seatSchema),
});

export type Account = v.InferOutput<typeof accountSchema>;
export type Departure = v.InferOutput<typeof departureSchema>;
export type Seat = v.InferOutput<typeof seatSchema>;
export type Entry = v.InferOutput<typeof entrySchema>;
export type SeatedEntry = Entry & { seat: Seat };

/** The conversations that can be resumed: a journal, read when it is first needed so that it delays no draft. */
export class HistoryStore extends EventEmitter<{ changed: [id: string] }> {
  readonly #file: string;
  readonly #log: Log;
  /** Least recently written first. Kept as text, which takes half the memory of objects. */
  #loaded: Map<string, string> | undefined;
  readonly #seated = new Map<string, SeatedEntry>();
  /** Lines in the file, or Infinity when it must be written anew. */
  #written = Infinity;
  /** Of each entry that is not open: when it was last active, or else when its server ended. */
  readonly #lastUses = new Map<string, number>();
  /** None of those is before this. */
  #oldest = Infinity;
  /** The earliest last use among the entries that have expired and are still in the file. */
  #oldestExpired = Infinity;

  constructor(file: string, log: Log) {
    super();
    this.#file = file;
    this.#log = log;
  }

  get(id: string): Entry | undefined {
    const line = this.#lines.get(id);
    return line === undefined ? undefined : (JSON.parse(line) as Entry);
  }

  *all(): Generator<Entry> {
    for (const line of this.#lines.values()) yield JSON.parse(line) as Entry;
  }

  seated(): SeatedEntry[] {
    return this.#lines.size > 0 ? [...this.#seated.values()] : [];
  }

  /** Throws when the disk refuses. The entry is still kept, and the next write that works saves it. */
  put(entry: Entry): void {
    const line = JSON.stringify(entry);
    if (this.#lines.get(entry.id) === line) return;
    this.#keep(entry, line);
    const written = this.#written;
    if (written >= this.#lines.size + KEPT_ENTRIES / 5 || !existsSync(this.#file)) return this.rewrite();
    this.#written = Infinity;
    appendFileSync(this.#file, `${line}\n`);
    this.#written = written + 1;
  }

  /** Writes the file anew, so that no earlier line of these entries stays on disk. */
  remove(ids: readonly string[]): void {
    for (const id of ids) this.#drop(id);
    if (ids.length > 0 || this.#oldestExpired < Infinity) this.rewrite();
  }

  /** Removes the entries that were last active, and last open, before this moment. */
  expire(before: number): void {
    if (this.#lines.size > 0 && this.#oldest < before) {
      this.#oldest = Infinity;
      this.#lastUses.forEach((lastUse, id) => {
        if (lastUse >= before) return void (this.#oldest = Math.min(this.#oldest, lastUse));
        this.#oldestExpired = Math.min(this.#oldestExpired, lastUse);
        this.#drop(id);
      });
    }
    if (this.#oldestExpired < before - EXPIRED_KEPT_MS) this.rewrite();
  }

  rewrite(): void {
    const lines = this.#lines;
    this.#written = Infinity;
    const content = [HEADER, ...lines.values(), ''].join('\n');
    writeFileAtomic.sync(this.#file, content, { mode: 0o600, fsync: lines.size > 1 });
    this.#written = lines.size;
    this.#oldestExpired = Infinity;
  }

  get #lines(): Map<string, string> {
    if (this.#loaded) return this.#loaded;
    const content = existsSync(this.#file) ? readFileSync(this.#file, 'utf8') : undefined;
    this.#loaded = new Map();
    if (content !== undefined) this.#load(content);
    return this.#loaded;
  }

  #load(content: string): void {
    const [header, ...lines] = content.split('\n');
    // A crash can cut the last line short.
    const torn = lines.pop() !== '';
    let damaged = header !== HEADER;
    for (const line of lines) {
      const entry = parseObject(line);
      // The line is made anew, as a slice would keep the whole file in memory.
      if (v.is(entrySchema, entry)) this.#keep(entry, JSON.stringify(entry));
      else damaged = true;
    }
    if (damaged) setAside(this.#file, this.#log);
    if (damaged || torn) this.rewrite();
    else this.#written = lines.length;
  }

  #keep(entry: Entry, line: string): void {
    const { id, seat, lastActiveAt } = entry;
    this.#drop(id);
    this.#lines.set(id, line);
    if (seat) this.#seated.set(id, { ...entry, seat });
    const lastUse = seat ? seat.endedAt : lastActiveAt;
    if (lastUse !== undefined) this.#lastUses.set(id, lastUse);
    this.#oldest = Math.min(this.#oldest, lastUse ?? Infinity);
    for (const oldest of this.#lines.keys()) {
      if (this.#lines.size <= KEPT_ENTRIES) break;
      if (!this.#seated.has(oldest)) this.#drop(oldest);
    }
  }

  #drop(id: string): void {
    this.emit('changed', id);
    this.#lines.delete(id);
    this.#seated.delete(id);
    this.#lastUses.delete(id);
  }
}
