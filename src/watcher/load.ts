import { setFlagsFromString } from 'node:v8';
import { UserError } from '../errors.ts';
import { requireBuilt } from '../system/code-cache.ts';
import { compilePatternsOnce } from '../system/patterns.ts';
import type * as Bundle from './watcher.ts';

/**
 * Starts a watcher in this process. False when another one runs. Its code is one file, so that an upgrade cannot delete
 * a part that it has yet to load.
 */
export async function runWatcher(options: { inForeground: boolean; despiteStop?: boolean }): Promise<boolean> {
  const { Watcher, causeOf } = requireBuilt('watcher.js', { renewsCache: true }) as typeof Bundle;
  // The watcher mostly sleeps, so it trades peak speed for a small heap. On the command line, these flags would make
  // Node compile its own modules anew, which delays the start.
  setFlagsFromString('--no-opt --no-sparkplug --semi-space-growth-factor=1 --heap-growing-percent=10');
  compilePatternsOnce();
  try {
    return await new Watcher(options.inForeground).start(options);
  } catch (error) {
    // The bundle has error classes of its own, which only its own `causeOf` knows.
    throw new UserError(causeOf(error));
  }
}
