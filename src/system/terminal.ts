import { statSync } from 'node:fs';

/** Linux updates a terminal's modification time only every eight seconds. */
const MODIFICATION_TIME_LAG_MS = 12_000;

/** False only where nothing has been written to the terminal since then. It costs no call to a multiplexer. */
export function mayHavePrintedSince(tty: string, time: number): boolean {
  return (statSync(tty, { throwIfNoEntry: false })?.mtimeMs ?? 0) > time - MODIFICATION_TIME_LAG_MS;
}
