import { existsSync } from 'node:fs';
import { UserError } from '../errors.ts';
import { statePaths } from '../system/paths.ts';
import { connect, type WatcherClient } from './client.ts';
import { canHostWatcher, sandboxError, startWatcher } from './start-watcher.ts';

/** Starts the watcher where there is none, unless the user has stopped it. `beforeStart` runs only then. */
export async function connectOrStart(beforeStart?: () => Promise<void>): Promise<WatcherClient> {
  const running = await connect();
  if (running) return running;
  if (existsSync(statePaths().stopped)) {
    throw new UserError('the watcher is stopped; start it with `alera-titles watch --daemon`');
  }
  if (!canHostWatcher({ asked: false })) throw sandboxError();
  await beforeStart?.();
  await startWatcher({ neutral: true });
  const started = await connect();
  if (!started) throw new UserError(`the watcher ended at once; see ${statePaths().log}`);
  return started;
}
