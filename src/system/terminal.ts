import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';

/** Linux updates a terminal's access and modification times only every eight seconds. */
const TIME_LAG_MS = 12_000;

/** False only where nothing has been written to the terminal since then. It costs no call to a multiplexer. */
export function mayHavePrintedSince(tty: string, time: number): boolean {
  return (statSync(tty, { throwIfNoEntry: false })?.mtimeMs ?? 0) > time - TIME_LAG_MS;
}

/** False only where no program has read input from the terminal since then. */
export function mayHaveReadKeysSince(tty: string, time: number): boolean {
  return (statSync(tty, { throwIfNoEntry: false })?.atimeMs ?? Infinity) > time - TIME_LAG_MS;
}

/** Whether the program in front reads this terminal key by key, as an editor does, and not line by line. */
export function takesEachKey(tty: string): Promise<boolean> {
  const args = [process.platform === 'linux' ? '-F' : '-f', tty, '-a'];
  const options = { env: { PATH: `/bin:/usr/bin:${process.env.PATH}` }, timeout: 10_000 };
  return new Promise((resolve) => execFile('stty', args, options, (_, modes) => resolve(modes.includes('-icanon'))));
}
