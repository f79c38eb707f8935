import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import { parseObject } from '../../system/json.ts';
import type { Log } from '../log.ts';
import type { Pane } from '../panes/pane.ts';
import { addressSchema, agentProcessSchema, namingSchema, paneSchema, setAside, STORE_VERSION } from './format.ts';

/** The keys are those of format version 1: `rules` holds the naming state, and `session` the agent's process. */
const recordSchema = v.object({
  version: v.literal(STORE_VERSION),
  id: v.string(),
  address: addressSchema,
  pane: paneSchema,
  rules: namingSchema,
  session: v.nullable(agentProcessSchema),
  doing: v.optional(v.object({ state: v.picklist(['working', 'waiting', 'idle']), since: v.number() })),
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
      // A write that was cut short leaves its temporary file behind.
      if (/\.json\.\d+$/.test(name)) rmSync(file);
      if (!name.endsWith('.json')) return [];
      const record = parseObject(readFileSync(file, 'utf8'));
      if (v.is(recordSchema, record)) return [record];
      setAside(file, this.#log);
      return [];
    });
  }

  save({ id, server, info, naming, agentProcess, doing }: Pane): void {
    // A terminal title is the user's text, and nothing reads it back.
    const place = { ...info, terminalTitle: '' };
    const record: PaneRecord = {
      version: STORE_VERSION,
      id,
      address: server.address,
      pane: place,
      rules: naming,
      session: agentProcess,
      doing,
    };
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
