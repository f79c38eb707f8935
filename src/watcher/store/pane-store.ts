import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import { parseObject } from '../../json.ts';
import type { Log } from '../log.ts';
import type { TrackedTab } from '../tab.ts';
import { addressSchema, paneSchema, rulesSchema, sessionSchema } from './schemas.ts';
import { setAside, STORE_VERSION } from './set-aside.ts';

const recordSchema = v.object({
  version: v.literal(STORE_VERSION),
  id: v.string(),
  address: addressSchema,
  pane: paneSchema,
  rules: rulesSchema,
  session: v.nullable(sessionSchema),
});

export type PaneRecord = v.InferOutput<typeof recordSchema>;

/** One file per pane, so that a change rewrites one small file and a closed pane's prompts leave the disk at once. */
export class PaneStore {
  readonly #folder: string;
  readonly #log: Log;

  constructor(folder: string, log: Log) {
    this.#folder = folder;
    this.#log = log;
  }

  load(): PaneRecord[] {
    return readdirSync(this.#folder).flatMap((name) => {
      const file = join(this.#folder, name);
      // What a write that was cut short left behind.
      if (/\.json\.\d+$/.test(name)) rmSync(file);
      if (!name.endsWith('.json')) return [];
      const record = parseObject(readFileSync(file, 'utf8'));
      if (v.is(recordSchema, record)) return [record];
      setAside(file, this.#log);
      return [];
    });
  }

  save({ id, server, pane, rules, session }: TrackedTab): void {
    // A terminal title is the user's text, and nothing reads it back.
    const place = { ...pane, terminalTitle: '' };
    const record: PaneRecord = { version: STORE_VERSION, id, address: server.address, pane: place, rules, session };
    // No flush to disk: a power cut ends the pane too.
    writeFileAtomic.sync(this.#fileOf(id), JSON.stringify(record), { mode: 0o600, fsync: false });
  }

  remove(id: string): void {
    rmSync(this.#fileOf(id), { force: true });
  }

  #fileOf(id: string): string {
    return join(this.#folder, `${id.replace(/\W+/g, '-')}.json`);
  }
}
