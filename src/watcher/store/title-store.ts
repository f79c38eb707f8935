import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import type { Memory } from '../../conversation/types.ts';
import { parseObject } from '../../system/json.ts';
import type { Log } from '../log.ts';
import { setAside, STORE_VERSION, titleSchema } from './format.ts';

const KEPT_TITLES = 5000;

const HEADER = JSON.stringify({ version: STORE_VERSION });

const lineSchema = v.object({
  id: v.string(),
  title: v.nullable(titleSchema),
  name: v.nullable(v.string()),
  seenName: v.optional(v.string()),
  attempted: v.boolean(),
});

/** Titles and attempt marks by conversation: a journal, so that one change costs one appended line. */
export class TitleStore {
  readonly #file: string;
  /** Oldest first. Kept as text, which takes half the memory of objects. */
  readonly #lines = new Map<string, string>();
  /** Lines in the file, or Infinity when it must be written anew. */
  #written = Infinity;

  constructor(file: string, log: Log) {
    this.#file = file;
    if (!existsSync(file)) return;
    const [header, ...lines] = readFileSync(file, 'utf8').split('\n');
    // A crash can cut the last line short. Nothing was done on the strength of that line, so it can go.
    const torn = lines.pop() !== '';
    let damaged = header !== HEADER;
    for (const line of lines) {
      const entry = parseObject(line);
      if (v.is(lineSchema, entry)) this.#keep(entry.id, JSON.stringify(entry));
      else damaged = true;
    }
    if (!damaged && !torn) this.#written = lines.length;
    if (!damaged) return;
    setAside(file, log);
    this.rewrite();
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
    this.#keep(id, line);
    const written = this.#written;
    if (written >= 2 * KEPT_TITLES || !existsSync(this.#file)) return this.rewrite();
    this.#written = Infinity;
    appendFileSync(this.#file, `${line}\n`);
    this.#written = written + 1;
  }

  rewrite(): void {
    this.#written = Infinity;
    const content = [HEADER, ...this.#lines.values(), ''].join('\n');
    // A flush matters only where a power cut could cost more than the line that is being added.
    writeFileAtomic.sync(this.#file, content, { mode: 0o600, fsync: this.#lines.size > 1 });
    this.#written = this.#lines.size;
  }

  #keep(id: string, line: string): void {
    this.#lines.delete(id);
    this.#lines.set(id, line);
    if (this.#lines.size > KEPT_TITLES) this.#lines.delete(this.#lines.keys().next().value ?? '');
  }
}
