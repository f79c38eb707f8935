import { renameSync } from 'node:fs';
import { basename } from 'node:path';
import type { Log } from '../log.ts';

export const STORE_VERSION = 1;

/** Keeps a file that cannot be read whole, under a name that is never opened again. */
export function setAside(file: string, log: Log): void {
  const aside = `${file}.corrupt-${Date.now()}`;
  renameSync(file, aside);
  log.write(`${basename(file)} is damaged or from a newer version; it was set aside as ${aside}`);
}
