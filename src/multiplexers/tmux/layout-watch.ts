import type { ChildProcess } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { pauseAfter, retrying } from '../../system/retry.ts';
import type { ServerAddress } from '../types.ts';
import { CHANNEL, isWrapped, SHOW_FORMAT } from './prepare.ts';
import { runScript, spawnTmux } from './run.ts';

/** The first change of a burst is reported at once, and the rest together after this long. */
const SPACING_MS = 200;

/** The event that made the server known gets its draft first. */
const START_DELAY_MS = 50;

const SHOW_FORMAT_IF_FRESH = ['if', '-F', '#{@alera_stale}', 'display -p stale', SHOW_FORMAT];

interface Listener {
  changed(): void;
  /** A config reload may have put the user's formats back in place of ours. */
  formatLost(): void;
  isRunning(): boolean;
}

/**
 * A blocked `wait-for` costs nothing, is not listed as a client, and also returns when the server ends. A signal that
 * finds no waiter may be lost, so a change is reported only once the next waiter is in place.
 */
export function watchLayout(address: ServerAddress, { changed, formatLost, isRunning }: Listener): () => void {
  let waiter: ChildProcess | undefined;
  let stopped = false;

  /** Resolves with whether tmux took the command. It prints the format just before it begins to wait. */
  function wait(isWaiting: (format: string) => void): Promise<boolean> {
    const child = (waiter = spawnTmux(address, [...SHOW_FORMAT_IF_FRESH, ';', 'wait-for', CHANNEL]));
    child.stdout.setEncoding('utf8').once('data', isWaiting);
    return new Promise((resolve) =>
      child.once('error', () => resolve(false)).once('exit', (code) => resolve(code === 0)),
    );
  }

  async function watch(): Promise<void> {
    await delay(START_DELAY_MS);
    // The signal frees the waiter that a killed watcher left behind.
    await retrying(
      () => runScript(address, `wait-for -S ${CHANNEL}`),
      () => !stopped && isRunning(),
    );
    let failures = 0;
    while (!stopped && isRunning()) {
      const began = performance.now();
      const answered = await wait((format) => {
        if (!isWrapped(format)) formatLost();
        changed();
      });
      failures = answered ? 0 : failures + 1;
      await delay(answered ? Math.max(0, began + SPACING_MS - performance.now()) : pauseAfter(failures));
    }
  }

  void watch()
    .catch(() => undefined)
    .then(() => stopped || changed());
  return () => {
    stopped = true;
    waiter?.kill();
  };
}
