import type { ServerAddress } from '../types.ts';
import { CHANNEL } from './prepare.ts';
import { runScript, spawnTmux } from './run.ts';

/** The first change of a burst is reported at once, and the rest together after this long. */
const SETTLE_MS = 100;

interface Listener {
  changed(): void;
  /** Runs after each burst of changes. Rejects where the server does not answer. */
  recheck(): Promise<void>;
}

/** A blocked `wait-for` costs nothing, is not listed as a client, and also returns when the server ends. */
export function watchLayout(address: ServerAddress, { changed, recheck }: Listener): () => void {
  let stopped = false;
  let waiter: ReturnType<typeof spawnTmux> | undefined;
  const settle = async (): Promise<void> => {
    await recheck().then(wait, () => undefined);
    if (!stopped) changed();
  };
  const wait = (): void => {
    if (stopped) return;
    waiter = spawnTmux(address, ['wait-for', CHANNEL]);
    waiter
      .once('error', () => undefined)
      .once('exit', () => {
        if (stopped) return;
        changed();
        setTimeout(() => void settle(), SETTLE_MS);
      });
  };
  // The signal frees the waiter that a killed watcher left behind.
  void runScript(address, `wait-for -S ${CHANNEL}`).then(wait, changed);
  return () => {
    stopped = true;
    waiter?.kill();
  };
}
