import { EventEmitter } from 'node:events';
import { appendFileSync, closeSync, existsSync, openSync, readFileSync, statSync, writeSync } from 'node:fs';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import { hasBeenTitled } from '../../conversation/naming.ts';
import type { Memory } from '../../conversation/types.ts';
import { parseObject } from '../../system/json.ts';
import type { Log } from '../log.ts';
import { setAside, titleSchema } from './format.ts';

const KEPT_TITLES = 5000;

const HEADER = JSON.stringify({ version: 1 });

const lineSchema = v.object({
  id: v.string(),
  title: v.nullable(titleSchema),
  name: v.nullable(v.string()),
  seenName: v.optional(v.string()),
  attempted: v.boolean(),
});

/** Titles and attempt marks by conversation: a journal, so that one change costs one appended line. */
export class TitleStore extends EventEmitter<{ changed: [id: string] }> {
  readonly #file: string;
  /** Oldest first. Kept as text, which takes half the memory of objects. */
  readonly #lines = new Map<string, string>();
  /** Where in the file each draft is, so that it can be erased when it is replaced. */
  readonly #draftOffsets = new Map<string, number>();
  /** Lines in the file, or Infinity when it must be written anew. */
  #written = Infinity;

  constructor(file: string, log: Log) {
    super();
    this.#file = file;
    if (!existsSync(file)) return;
    const [header, ...lines] = readFileSync(file, 'utf8').split('\n');
    // A crash can cut the last line short. Nothing was done on the strength of that line, so it can go.
    const torn = lines.pop() !== '';
    let damaged = header !== HEADER;
    let hasDrafts = false;
    for (const line of lines) {
      const entry = parseObject(line);
      if (v.is(lineSchema, entry)) this.#keep(entry.id, JSON.stringify(entry));
      else damaged = true;
      hasDrafts ||= isDraft(line);
    }
    if (damaged) setAside(file, log);
    if (!damaged && !torn && !hasDrafts) {
      this.#written = lines.length;
      return;
    }
    try {
      // This drops the drafts that were replaced but not erased, and finds the places of the others.
      this.rewrite();
    } catch (error) {
      log.failed('rewrite the titles')(error);
    }
  }

  recall(id: string): Memory | undefined {
    const line = this.#lines.get(id);
    if (line === undefined) return undefined;
    const { title, name, seenName, attempted } = JSON.parse(line) as Memory;
    return { title, name, seenName, attempted };
  }

  /** Throws when the disk refuses. The entry is still kept, and the next write that works saves it. */
  remember(id: string, memory: Memory): void {
    const line = JSON.stringify({ id, ...memory });
    const previous = this.#lines.get(id);
    this.#keep(id, line);
    const written = this.#written;
    if (written >= 2 * KEPT_TITLES || !existsSync(this.#file)) return this.rewrite();
    this.#written = Infinity;
    const offset = statSync(this.#file).size;
    appendFileSync(this.#file, `${line}\n`);
    if (previous !== undefined) this.#eraseDraft(id, previous);
    if (isDraft(line)) this.#draftOffsets.set(id, offset);
    this.#written = written + 1;
  }

  /** Takes the titles and names of these conversations off the disk. Their attempt marks stay. */
  dropTitles(isMeant: (id: string) => boolean): void {
    for (const id of [...this.#lines.keys()].filter(isMeant)) {
      const attempted = hasBeenTitled(this.recall(id));
      this.#lines.set(id, JSON.stringify({ id, title: null, name: null, attempted }));
      this.emit('changed', id);
    }
    this.rewrite();
  }

  rewrite(): void {
    this.#written = Infinity;
    const content = [HEADER, ...this.#lines.values(), ''].join('\n');
    // A flush matters only where a power cut could cost more than the line that is being added.
    writeFileAtomic.sync(this.#file, content, { mode: 0o600, fsync: this.#lines.size > 1 });
    this.#written = this.#lines.size;
    this.#draftOffsets.clear();
    let offset = Buffer.byteLength(HEADER) + 1;
    for (const [id, line] of this.#lines) {
      if (isDraft(line)) this.#draftOffsets.set(id, offset);
      offset += Buffer.byteLength(line) + 1;
    }
  }

  /** A draft is the user's own words, so it is not kept once replaced. Its line is overwritten at the same length. */
  #eraseDraft(id: string, line: string): void {
    const offset = this.#draftOffsets.get(id);
    if (offset === undefined) return;
    this.#draftOffsets.delete(id);
    const erased = Buffer.alloc(Buffer.byteLength(line), ' ');
    erased.write(JSON.stringify({ ...JSON.parse(line), title: null }));
    const descriptor = openSync(this.#file, 'r+');
    try {
      writeSync(descriptor, erased, 0, erased.length, offset);
    } finally {
      closeSync(descriptor);
    }
  }

  #keep(id: string, line: string): void {
    this.#lines.delete(id);
    this.#lines.set(id, line);
    this.emit('changed', id);
    if (this.#lines.size <= KEPT_TITLES) return;
    const [oldest = ''] = this.#lines.keys();
    this.#lines.delete(oldest);
    this.emit('changed', oldest);
  }
}

function isDraft(line: string): boolean {
  return line.includes('"source":"draft"');
}
