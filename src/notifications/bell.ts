import { constants } from 'node:fs';
import { writeFile } from 'node:fs/promises';

/** The watcher must neither adopt the terminal nor wait for one whose output is stopped. */
export function ringBell(tty: string): Promise<void> {
  return writeFile(tty, '\x07', { flag: constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK });
}
