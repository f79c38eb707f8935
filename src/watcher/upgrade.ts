import { execFile, spawn } from 'node:child_process';
import { statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { statusOf } from '../conversation/naming.ts';
import { packageRoot } from '../package.ts';
import { buildId } from '../system/build-id.ts';
import { managedPaths } from '../system/paths.ts';
import type { Log } from './log.ts';
import type { Services } from './wire.ts';

/** Lets a package manager finish, and keeps all this off the path to a draft. */
const SETTLE_MS = 1000;
const REFRESH_TIMEOUT_MS = 20_000;

/**
 * Has the installed build refresh the managed files after an upgrade or a change of `agentCommands`, and gives way
 * to that build if it is another. It looks only after something has happened, so an idle watcher has no timer.
 */
export class Upgrade {
  readonly #services: Services;
  readonly #log: Log;
  readonly #stop: (() => void) | undefined;
  readonly #build = buildId();
  #seen: string;
  #timer: NodeJS.Timeout | undefined;

  /** Without `stop`, as at the user's terminal, the watcher stays. */
  constructor(services: Services, log: Log, stop: (() => void) | undefined) {
    this.#services = services;
    this.#log = log;
    this.#stop = stop;
    this.#seen = this.#stamp();
  }

  start(): void {
    const soon = (): void => this.#checkSoon();
    this.#services.panes.on('changed', soon).on('closed', soon);
    this.#services.settings.listeners.push(soon);
    try {
      watch(managedPaths().folder, { persistent: false }, soon).on('error', () => undefined);
    } catch {
      // The next event does as well.
    }
  }

  #checkSoon(): void {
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
    // By then the socket is free. The successor gets our environment, which may hold the key of provider http.
    process.once('exit', () => {
      spawn(managedPaths().launcher, ['refresh', '--start'], { detached: true, stdio: 'ignore' });
    });
    this.#stop();
  }

  /** A stopped job would spend its conversation's one automatic attempt. Its end brings another check. */
  #isBusy(): boolean {
    return this.#services.panes.all().some(({ naming }) => statusOf(naming) === 'generating');
  }

  #stamp(): string {
    const files = [join(packageRoot, 'dist', 'daemon.js'), managedPaths().launcher];
    const times = files.map((file) => statSync(file, { throwIfNoEntry: false })?.ctimeMs);
    return [...times, ...this.#services.settings.values.agentCommands].join(' ');
  }
}
