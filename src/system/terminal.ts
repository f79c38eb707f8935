import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';

/** Linux updates a terminal's modification time only every eight seconds. */
const MODIFICATION_TIME_LAG_MS = 12_000;

/** False only where nothing has been written to the terminal since then. It costs no call to a multiplexer. */
export function mayHavePrintedSince(tty: string, time: number): boolean {
  return (statSync(tty, { throwIfNoEntry: false })?.mtimeMs ?? 0) > time - MODIFICATION_TIME_LAG_MS;
}

/** Whether the program in front reads this terminal key by key, as an editor does, and not line by line. */
export function takesEachKey(tty: string): Promise<boolean> {
  const args = [process.platform === 'linux' ? '-F' : '-f', tty, '-a'];
  const options = { env: { PATH: `/bin:/usr/bin:${process.env.PATH}` }, timeout: 10_000 };
  return new Promise((resolve) => execFile('stty', args, options, (_, modes) => resolve(modes.includes('-icanon'))));
}
