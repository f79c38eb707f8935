import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import type { ServerAddress } from '../../multiplexers/types.ts';
import { namesIn, readText } from '../../system/files.ts';
import { parseObject } from '../../system/json.ts';
import { makePrivateFolder } from '../../system/paths.ts';
import { addressSchema } from './format.ts';

const VERSION = 1;
const ADDRESS_FILE = 'address.json';

const recordSchema = v.object({ version: v.literal(VERSION), address: addressSchema });

/** One folder per server, with its address and whatever its adapter keeps. The next watcher finds the server by it. */
export class ServerStore {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  keys(): string[] {
    return namesIn(this.#folder);
  }

  addressOf(key: string): ServerAddress | undefined {
    const record = parseObject(readText(join(this.#folder, key, ADDRESS_FILE)));
    return v.is(recordSchema, record) ? record.address : undefined;
  }

  save(key: string, address: ServerAddress): void {
    makePrivateFolder(join(this.#folder, key));
    writeFileSync(join(this.#folder, key, ADDRESS_FILE), JSON.stringify({ version: VERSION, address }), {
      mode: 0o600,
    });
  }

  remove(key: string): void {
    rmSync(join(this.#folder, key), { recursive: true, force: true });
  }
}
