import { existsSync } from 'node:fs';
import type { Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { causeOf, UserError } from '../errors.ts';
import { removeAbandonedFolders } from '../generation/work-folder.ts';
import { statePaths } from '../system/paths.ts';
import { processes } from '../system/processes.ts';
import { Log } from './log.ts';
import { serveClient } from './rpc/connection.ts';
import { StateFolder } from './state-folder.ts';
import { warmUp } from './warm-up.ts';
import { wire, type Services } from './wire.ts';

export { causeOf };

/** How long the rest of the start waits for the first draft. */
const LONGEST_HEAD_START_MS = 200;
const SHUTDOWN_GRACE_MS = 1000;

interface StartOptions {
  despiteStop?: boolean;
  /** Called once the events that were waiting have been shown, also if there were none. */
  afterFirstDraft(): void;
}

/** Starts and stops the watcher. */
export class Watcher {
  readonly #paths = statePaths();
  readonly #log: Log;
  readonly #folder: StateFolder;
  readonly #inForeground: boolean;
  #services: Services | undefined;
  #stopping = false;

  constructor(inForeground: boolean) {
    this.#inForeground = inForeground;
    this.#log = new Log(this.#paths.log, inForeground);
    this.#folder = new StateFolder(this.#paths, this.#log);
  }

  /** False when another watcher runs. Otherwise the process lives until it is stopped. */
  async start({ despiteStop, afterFirstDraft }: StartOptions): Promise<boolean> {
    // The hook knows a live watcher by this name.
    process.title = 'alera-titles';
    process.chdir('/');
    const stop = (): void => void this.stop();
    // Clients can connect as soon as the socket exists, which is before the stores may be opened.
    const earlyClients: Socket[] = [];
    const hold = (client: Socket): void => void earlyClients.push(client.on('error', () => undefined));
    this.#folder.on('client', hold);
    await processes.refresh();
    try {
      if (!(await this.#folder.claim())) return false;
      this.#services = wire(this.#paths, this.#folder, this.#log, { inForeground: this.#inForeground, stop });
    } catch (error) {
      throw new UserError(`cannot use ${this.#paths.folder}: ${causeOf(error)}`);
    }
    this.#folder.off('client', hold);
    // `stop` writes its file and then looks for the socket. We go in the opposite order, so if both happen at once, at
    // least one notices the other.
    if (!despiteStop && existsSync(this.#paths.stopped)) await this.stop();
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, stop);
    process.on('unhandledRejection', this.#log.failed('finish a task'));
    process.on('uncaughtException', this.#log.failed('finish a task'));

    const { panes, servers, liveness, loans, jobs, rpc } = this.#services;
    loans.restore();
    panes.restore(servers);
    for (const pane of panes.all()) liveness.releaseIfDead(pane);
    for (const pane of panes.all()) jobs.fallBackOnOwnTitle(pane);
    servers.restore();
    removeAbandonedFolders();
    for (const client of earlyClients) serveClient(client, rpc);
    void this.#settleIn(this.#services, afterFirstDraft);
    return true;
  }

  /** The event that started the watcher gets its draft before any of this. */
  async #settleIn(
    { inbox, settings, servers, liveness, upgrade }: Services,
    afterFirstDraft: () => void,
  ): Promise<void> {
    const shown = inbox.catchUp().then(() => Promise.all(servers.all().map((server) => server.shown())));
    await Promise.race([shown, delay(LONGEST_HEAD_START_MS)]);
    if (this.#stopping) return;
    this.#folder.watch();
    settings.watch();
    upgrade.watchLauncher();
    for (const server of servers.all()) liveness.review(server);
    afterFirstDraft();
    await warmUp();
  }

  async stop(): Promise<void> {
    if (this.#stopping || !this.#services) return;
    this.#stopping = true;
    setTimeout(() => process.exit(0), SHUTDOWN_GRACE_MS);
    const { panes, servers, jobs } = this.#services;
    this.#folder.stopWatching();
    servers.stopWatching();
    await jobs.stopAll();
    if (existsSync(this.#paths.stopped)) for (const pane of panes.all()) panes.dispatch(pane, { type: 'hooks-paused' });
    await Promise.all(servers.all().map((server) => server.shown()));
    this.#folder.release();
    process.exit(0);
  }
}
