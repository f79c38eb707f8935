import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { errorCode } from '../../errors.ts';
import { parseAssignments, type Environment } from '../../system/environment.ts';
import { pidExists } from '../../system/processes.ts';

const LONGEST_WAIT_MS = 5000;
const LONGEST_PAUSE_MS = 50;
/** Each variable ends in NUL, and one more NUL shows that none is missing. */
const END = '\0\0';

/**
 * Reads the environment that a hook's helper writes into a named pipe, so that it never touches a disk. Undefined
 * unless all of it has come. The pipe is polled, as macOS does not reliably report events on one.
 */
export async function readHandover(pipe: string, helper: number): Promise<Environment | undefined> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK);
    if (!fstatSync(descriptor).isFIFO()) return undefined;
    const space = Buffer.allocUnsafe(16 * 1024);
    let received = Buffer.alloc(0);
    for (let waited = 0, pause = 1; waited < LONGEST_WAIT_MS; waited += pause) {
      const mayWrite = pidExists(helper);
      const chunk = readAvailable(descriptor, space);
      if (chunk.length > 0) received = Buffer.concat([received, chunk]);
      if (received.includes(END)) return parseAssignments(received.toString().split('\0'));
      if (!mayWrite && chunk.length === 0) break;
      pause = chunk.length > 0 ? 1 : Math.min(Math.ceil((waited + 1) / 8), LONGEST_PAUSE_MS);
      await delay(pause);
    }
  } catch (error) {
    // The helper removes its pipe when no watcher comes in time.
    if (errorCode(error) !== 'ENOENT') throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  return undefined;
}

function readAvailable(descriptor: number, buffer: Buffer): Buffer {
  try {
    return buffer.subarray(0, readSync(descriptor, buffer));
  } catch (error) {
    if (errorCode(error) === 'EAGAIN') return buffer.subarray(0, 0);
    throw error;
  }
}
