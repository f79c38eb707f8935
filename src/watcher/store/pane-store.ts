import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import type { Doing } from '../../conversation/state.ts';
import { amend } from '../../conversation/titling.ts';
import { readText } from '../../system/files.ts';
import { parseObject } from '../../system/json.ts';
import { makePrivateFolder } from '../../system/paths.ts';
import type { Log } from '../log.ts';
import type { Pane } from '../panes/pane.ts';
import { addressSchema, agentProcessSchema, namingSchema, paneSchema, setAside } from './format.ts';

const VERSION = 2;

/** `rules` holds the naming state, and `session` the agent's process. */
const recordSchema = v.object({
  version: v.picklist([1, VERSION]),
  id: v.string(),
  address: addressSchema,
  pane: paneSchema,
  rules: namingSchema,
  session: v.nullable(agentProcessSchema),
});

const doingSchema = v.object({
  state: v.picklist(['working', 'waiting', 'idle']),
  since: v.number(),
  unseen: v.optional(v.boolean()),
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

  load(): (PaneRecord & { savedAt: number })[] {
    return readdirSync(this.#folder).flatMap((name) => {
      const file = join(this.#folder, name);
      // A write that was cut short leaves its temporary file behind.
      if (/\.json\.\d+$/.test(name)) rmSync(file);
      if (!name.endsWith('.json')) return [];
      const record = parseObject(readFileSync(file, 'utf8'));
      if (v.is(recordSchema, record)) return [{ ...migrated(record), savedAt: Math.round(statSync(file).mtimeMs) }];
      setAside(file, this.#log);
      return [];
    });
  }

  save({ id, server, info, naming, agentProcess }: Pane): void {
    // A terminal title is the user's text, and nothing reads it back.
    const place = { ...info, terminalTitle: '' };
    const record: PaneRecord = {
      version: VERSION,
      id,
      address: server.address,
      pane: place,
      rules: naming,
      session: agentProcess,
    };
    // No flush to disk: a power cut ends the pane too.
    writeFileAtomic.sync(this.#fileOf(id), JSON.stringify(record), { mode: 0o600, fsync: false });
  }

  /** The state changes at every turn, so it has a tiny file of its own, and the prompts are not written again. */
  saveState({ id, doing }: Pane): void {
    makePrivateFolder(dirname(this.#stateFileOf(id)));
    writeFileSync(this.#stateFileOf(id), JSON.stringify(doing), { mode: 0o600 });
  }

  loadState(id: string): Doing | undefined {
    const doing = parseObject(readText(this.#stateFileOf(id)));
    return v.is(doingSchema, doing) ? doing : undefined;
  }

  remove(id: string): void {
    rmSync(this.#stateFileOf(id), { force: true });
    rmSync(this.#fileOf(id), { force: true });
  }

  #stateFileOf(id: string): string {
    return join(this.#folder, '..', 'states', basename(this.#fileOf(id)));
  }

  #fileOf(id: string): string {
    return join(this.#folder, `${id.replace(/\W+/g, '-')}.json`);
  }
}

/** In version 1, a title set with `rename` was only the pane's. Now its conversation has it too. */
function migrated(record: PaneRecord): PaneRecord {
  const { version, rules } = record;
  if (version === VERSION) return record;
  return { ...record, version: VERSION, rules: amend(rules, { name: rules.current?.name ?? rules.manual }) };
}
