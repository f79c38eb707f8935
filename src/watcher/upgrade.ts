import { execFile, spawn } from 'node:child_process';
import { statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { statusOf } from '../conversation/naming.ts';
import { packageRoot } from '../package.ts';
import { buildId } from '../system/build-id.ts';
import { managedPaths } from '../system/paths.ts';
import type { Log } from './log.ts';
import { Panes } from './panes/panes.ts';
import { LiveSettings } from './settings.ts';

/** The pause before a check, in which a package manager can finish and a draft can be shown. */
const SETTLE_MS = 1000;
const REFRESH_TIMEOUT_MS = 20_000;

/**
 * After an upgrade or a change of `agentCommands`, asks the installed build to refresh the managed files. If that build
 * is not this one, its watcher takes over. It checks only after something has happened, so an idle watcher has no timer.
 */
export class Upgrade {
  readonly #panes: Panes;
  readonly #settings: LiveSettings;
  readonly #log: Log;
  readonly #stop: (() => void) | undefined;
  readonly #build = buildId();
  #seen: string;
  #timer: NodeJS.Timeout | undefined;

  /** `stop` ends this watcher. One that runs at the user's terminal passes none, and is not replaced. */
  constructor(panes: Panes, settings: LiveSettings, log: Log, stop: (() => void) | undefined) {
    this.#panes = panes;
    this.#settings = settings;
    this.#log = log;
    this.#stop = stop;
    this.#seen = this.#stamp();
  }

  /** An install by another build rewrites the launcher. */
  watchLauncher(): void {
    try {
      watch(managedPaths().folder, { persistent: false }, () => this.checkSoon()).on('error', () => undefined);
    } catch {
      // Without the watch, the upgrade is noticed at the next event.
    }
  }

  checkSoon(): void {
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#check();
    }, SETTLE_MS).unref();
  }

  #check(): void {
    const stamp = this.#stamp();
    if (stamp === this.#seen || this.#isBusy()) return;
    this.#seen = stamp;
    execFile(managedPaths().launcher, ['refresh'], { timeout: REFRESH_TIMEOUT_MS }, (_, stdout) => {
      const installed = /^[\da-f]+$/m.exec(stdout)?.[0];
      if (installed && installed !== this.#build) this.#giveWay();
    });
  }

  #giveWay(): void {
    if (!this.#stop) return this.#log.write('another build is installed; restart this watcher to use it');
    if (this.#isBusy()) {
      this.#seen = '';
      return;
    }
    // The new watcher starts as we exit, when the socket is free. It gets our environment, which may hold the key of provider http.
    process.once('exit', () => {
      spawn(managedPaths().launcher, ['refresh', '--start'], { detached: true, stdio: 'ignore' });
    });
    this.#stop();
  }

  /** To stop during a job would waste that conversation's only automatic attempt. We check again when the job ends. */
  #isBusy(): boolean {
    return this.#panes.all().some(({ naming }) => statusOf(naming) === 'generating');
  }

  #stamp(): string {
    const files = [join(packageRoot, 'dist', 'daemon.js'), managedPaths().launcher];
    const times = files.map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs);
    return [...times, ...this.#settings.values.agentCommands].join(' ');
  }
}
