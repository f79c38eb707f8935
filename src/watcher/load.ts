import { setFlagsFromString } from 'node:v8';
import { UserError } from '../errors.ts';
import { requireBuilt } from '../system/code-cache.ts';
import { compilePatternsOnce } from '../system/patterns.ts';
import type * as Bundle from './watcher.ts';

/** The larger of Node's modules that the watcher needs for its first draft. */
const NODE_MODULES = [
  'assert',
  'child_process',
  'crypto',
  'fs/promises',
  'perf_hooks',
  'timers/promises',
  'worker_threads',
];

/**
 * Starts a watcher in this process. False when another one runs. Its code is one file, so that an upgrade cannot delete
 * a part that it has yet to load.
 */
export async function runWatcher(options: { inForeground: boolean; despiteStop?: boolean }): Promise<boolean> {
  // Cached code fits only the flags that it was saved under. So Node's modules load before ours are set, and our code after.
  for (const name of NODE_MODULES) process.getBuiltinModule(name);
  // The watcher mostly sleeps, so it trades peak speed for a small heap.
  setFlagsFromString('--no-opt --no-sparkplug --semi-space-growth-factor=1 --heap-growing-percent=10');
  compilePatternsOnce();
  const { exports, saveCache } = requireBuilt('watcher.js');
  const { Watcher, causeOf } = exports as typeof Bundle;
  try {
    return await new Watcher(options.inForeground).start({ ...options, afterFirstDraft: saveCache });
  } catch (error) {
    // The bundle has error classes of its own, which only its own `causeOf` knows.
    throw new UserError(causeOf(error));
  }
}
