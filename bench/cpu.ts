import { readdirSync, readFileSync } from 'node:fs';
import { readText } from '../src/system/files.ts';

/** Both read `/proc`, so the rows that use them are for Linux only. */

const TICK_MS = 10;

/** Milliseconds of CPU that a process and its children have used. */
export function cpuTime(pid: number): number {
  const threads = readdirSync(`/proc/${pid}/task`).map((thread) => `/proc/${pid}/task/${thread}`);
  const own = threads.reduce((sum, thread) => sum + Number(readText(`${thread}/schedstat`).split(' ')[0]) / 1e6, 0);
  const [user, system] = statOf(pid).slice(13, 15).map(Number);
  const children = readdirSync('/proc')
    .map(Number)
    .filter((other) => other > 0 && Number(statOf(other)[1]) === pid);
  const running = children.reduce(
    (sum, child) => sum + Number(readText(`/proc/${child}/schedstat`).split(' ')[0]) / 1e6,
    0,
  );
  return own + (user! + system!) * TICK_MS + running;
}

/** How often the main thread has been woken. */
export function wakeUps(pid: number) {
  return Number(readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ')[2]);
}

function statOf(pid: number) {
  return readText(`/proc/${pid}/stat`).replace(/.*\) /s, '').split(' ');
}
