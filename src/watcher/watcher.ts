import { chmodSync, existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import type { FSWatcher } from 'chokidar';
import type { JSONRPCServer } from 'json-rpc-2.0';
import { causeOf, UserError } from '../errors.ts';
import { removeAbandonedFolders } from '../generation/work-folder.ts';
import { readText } from '../system/files.ts';
import { makePrivateFolder, managedPaths, statePaths } from '../system/paths.ts';
import { Log } from './log.ts';
import { serveClient } from './rpc/connection.ts';
import { createMethods } from './rpc/methods.ts';
import { Subscribers } from './rpc/subscribers.ts';
import { watchSettings } from './settings.ts';
import { claimSocket, watchState } from './state-folder.ts';
import { Upgrade } from './upgrade.ts';
import { warmUp } from './warm-up.ts';
import { assemble, type Services } from './wire.ts';

/** Long enough for an `rm -r` of the state folder to finish, and shorter than a rival's start-up. */
const RECOVERY_DELAY_MS = 50;
/** The event that started the watcher goes first. */
const WARM_UP_DELAY_MS = 60;
const SHUTDOWN_GRACE_MS = 1000;

/** The watcher's life: it claims the state folder, follows its files, recovers it when deleted, and ends. */
export class Watcher {
  readonly #paths = statePaths();
  readonly #log: Log;
  readonly #inForeground: boolean;
  #services: Services | undefined;
  #rpc: JSONRPCServer<Socket> | undefined;
  #files: FSWatcher[] = [];
  #socketInode: number | undefined;
  #recoveryTimer: NodeJS.Timeout | undefined;
  #recovery: Promise<void> = Promise.resolve();
  #stopping = false;

  constructor(inForeground: boolean) {
    this.#inForeground = inForeground;
    this.#log = new Log(this.#paths.log, inForeground);
  }

  /** False when another watcher runs. Otherwise the process lives until it is stopped. */
  async start({ despiteStop = false } = {}): Promise<boolean> {
    // The hook knows a live watcher by this name.
    process.title = 'alera-titles';
    process.chdir('/');
    const early: Socket[] = [];
    try {
      if (!(await this.#claim((client) => early.push(client.on('error', () => undefined))))) return false;
      this.#services = assemble(this.#paths, this.#log);
    } catch (error) {
      throw new UserError(`cannot use ${this.#paths.folder}: ${causeOf(error)}`);
    }
    // `stop` leaves its mark and then looks for a watcher, so one of us sees the other.
    if (!despiteStop && existsSync(this.#paths.stopped)) await this.stop();
    const { panes, servers, liveness } = this.#services;
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => void this.stop());
    process.on('unhandledRejection', this.#log.failed('finish a task'));
    process.on('uncaughtException', this.#log.failed('finish a task'));

    panes.restore(servers);
    for (const pane of panes.all()) liveness.releaseIfDead(pane);
    servers.removeUnknownFolders();
    removeAbandonedFolders();
    this.#rpc = createMethods(this.#services, new Subscribers(panes), () => void this.stop());
    for (const client of early) serveClient(client, this.#rpc);
    this.#followFiles(this.#services);
    for (const server of servers.all()) liveness.review(server);
    setTimeout(() => void warmUp(), WARM_UP_DELAY_MS);
    new Upgrade(this.#services, this.#log, this.#inForeground ? undefined : () => void this.stop()).start();
    return true;
  }

  async stop(): Promise<void> {
    if (this.#stopping) return;
    this.#stopping = true;
    setTimeout(() => process.exit(0), SHUTDOWN_GRACE_MS);
    for (const files of this.#files) void files.close();
    this.#services?.servers.stopWatching();
    await this.#services?.jobs.stopAll();
    const paused = existsSync(this.#paths.stopped) ? this.#services?.panes : undefined;
    for (const pane of paused?.all() ?? []) paused?.dispatch(pane, { type: 'hooks-paused' });
    await Promise.all(this.#services?.servers.all().map((server) => server.shown()) ?? []);
    if (this.#ownsSocket()) for (const file of [this.#paths.pid, this.#paths.socket]) rmSync(file, { force: true });
    process.exit(0);
  }

  async #claim(hold: (client: Socket) => void = () => undefined): Promise<boolean> {
    const paths = this.#paths;
    for (const folder of [paths.inbox, paths.panes, paths.servers]) makePrivateFolder(folder);
    chmodSync(paths.folder, 0o700);
    this.#socketInode = await claimSocket(paths.socket, (client) =>
      this.#rpc ? serveClient(client, this.#rpc) : hold(client),
    );
    this.#writePid();
    return this.#socketInode !== undefined;
  }

  /** Also over the pid of a rival that has lost the socket to us. */
  #writePid(): void {
    const line = `${process.pid}\n`;
    try {
      if (this.#ownsSocket() && readText(this.#paths.pid) !== line)
        writeFileSync(this.#paths.pid, line, { mode: 0o600 });
    } catch (error) {
      this.#log.failed('write the pid file')(error);
    }
  }

  #followFiles({ inbox, settings }: Services): void {
    for (const files of this.#files) void files.close();
    const takeEvents = (): void => (this.#ownsSocket() ? inbox.wake() : this.#recoverSoon());
    const state = watchState(this.#paths, takeEvents, () => this.#recoverSoon()).on('ready', () => this.#writePid());
    const config = watchSettings(settings.file, () => settings.refresh());
    this.#files = [state, config].map((files) => files.on('error', this.#log.failed('watch a folder')));
    takeEvents();
  }

  #recoverSoon(): void {
    clearTimeout(this.#recoveryTimer);
    this.#recoveryTimer = setTimeout(() => {
      this.#recovery = this.#recovery.then(() => this.#recover()).catch(this.#log.failed('restore the state folder'));
    }, RECOVERY_DELAY_MS);
  }

  /** All the state is in memory too, so a deleted folder is simply written again. */
  async #recover(): Promise<void> {
    const { inbox, pid, panes, socket } = this.#paths;
    if (this.#stopping || !this.#services) return;
    const intact = this.#ownsSocket() && [inbox, pid, panes].every((path) => existsSync(path));
    if (!intact) {
      if (this.#ownsSocket()) rmSync(socket);
      // Without the hook we have been uninstalled; with a rival at the socket we are not needed.
      if (!existsSync(managedPaths().hook) || !(await this.#claim())) return this.stop();
      this.#services.panes.saveAll();
      for (const { multiplexer } of this.#services.servers.all()) multiplexer.saveAgain?.();
      this.#log.write('the state folder was deleted, and has been written again');
    }
    this.#followFiles(this.#services);
  }

  #ownsSocket(): boolean {
    const inode = statSync(this.#paths.socket, { throwIfNoEntry: false })?.ino;
    return inode !== undefined && inode === this.#socketInode;
  }
}
