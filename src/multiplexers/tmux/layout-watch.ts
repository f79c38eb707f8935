import { setTimeout as delay } from 'node:timers/promises';
import { retrying } from '../../system/retry.ts';
import type { ServerAddress } from '../types.ts';
import { CHANNEL } from './prepare.ts';
import { runScript, spawnTmux } from './run.ts';

/** The first change of a burst is reported at once, and the rest together after this long. */
const SETTLE_MS = 100;

interface Listener {
  changed(): void;
  /** Runs after each burst of changes. Rejects where the server does not answer. */
  recheck(): Promise<void>;
  isRunning(): boolean;
}

/** A blocked `wait-for` costs nothing, is not listed as a client, and also returns when the server ends. */
export function watchLayout(address: ServerAddress, { changed, recheck, isRunning }: Listener): () => void {
  const stop = new AbortController();
  const goesOn = (): boolean => !stop.signal.aborted && isRunning();
  const nextSignal = (): Promise<unknown> =>
    new Promise((resolve) => {
      const waiter = spawnTmux(address, ['wait-for', CHANNEL]);
      const end = (): void => void waiter.kill();
      stop.signal.addEventListener('abort', end);
      waiter.once('error', resolve).once('exit', resolve);
      waiter.once('close', () => stop.signal.removeEventListener('abort', end));
    });

  async function watch(): Promise<void> {
    // The signal frees the waiter that a killed watcher left behind.
    await retrying(() => runScript(address, `wait-for -S ${CHANNEL}`), goesOn);
    for (let signal = goesOn() && nextSignal(); signal;) {
      await signal;
      if (stop.signal.aborted) return;
      changed();
      await delay(SETTLE_MS);
      await retrying(recheck, goesOn);
      // The next waiter is in place before the listener looks, so that no change falls between the two.
      signal = goesOn() && nextSignal();
      if (signal) changed();
    }
  }

  void watch()
    .catch(() => undefined)
    .then(() => stop.signal.aborted || changed());
  return () => stop.abort();
}
