import { EventEmitter } from 'node:events';
import { chmodSync, existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { basename } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { readText } from '../system/files.ts';
import { makePrivateFolder, managedPaths, type StatePaths } from '../system/paths.ts';
import { Log } from './log.ts';
import { claimSocket } from './rpc/listen.ts';

/** Long enough for an `rm -r` of the state folder to finish, and shorter than another watcher's start-up. */
const RECOVERY_DELAY_MS = 50;

interface StateFolderEvents {
  client: [Socket];
  'event-arrived': [];
  /** The folder was deleted and has been made again, empty. */
  recreated: [];
  /** We have been uninstalled, or another watcher has the socket. */
  lost: [];
}

/** Holds the state folder for this watcher: claims its socket, watches its inbox, and makes it again when deleted. */
export class StateFolder extends EventEmitter<StateFolderEvents> {
  readonly #paths: StatePaths;
  readonly #log: Log;
  #files: FSWatcher | undefined;
  #socketInode: number | undefined;
  #recoveryTimer: NodeJS.Timeout | undefined;
  #recovery: Promise<void> = Promise.resolve();
  #closed = false;

  constructor(paths: StatePaths, log: Log) {
    super();
    this.#paths = paths;
    this.#log = log;
  }

  /** False when another watcher has it. */
  async claim(): Promise<boolean> {
    const paths = this.#paths;
    for (const folder of [paths.inbox, paths.panes, paths.servers]) makePrivateFolder(folder);
    chmodSync(paths.folder, 0o700);
    this.#socketInode = await claimSocket(paths.socket, (client) => this.emit('client', client));
    this.#writePid();
    return this.#socketInode !== undefined;
  }

  watch(): void {
    void this.#files?.close();
    const { folder, inbox, socket, pid, panes } = this.#paths;
    const folders = [folder, inbox];
    const vital = new Set([...folders, socket, pid, panes].map((path) => basename(path)));
    const announce = (): void => void (this.#ownsSocket() ? this.emit('event-arrived') : this.#recoverSoon());
    // chokidar's raw events come at once. Its others wait for a listing, and need a watch on each short-lived file.
    this.#files = watch(folders, { depth: 0, ignoreInitial: true, ignored: (path) => !folders.includes(path) })
      .on('raw', (_, name) => {
        if (name && vital.has(name)) this.#recoverSoon();
        else if (!name || /^\d/.test(name)) announce();
      })
      .on('ready', announce)
      .on('ready', () => this.#writePid())
      .on('error', this.#log.failed('watch a folder'));
    announce();
  }

  stopWatching(): void {
    this.#closed = true;
    void this.#files?.close();
  }

  release(): void {
    if (this.#ownsSocket()) for (const file of [this.#paths.pid, this.#paths.socket]) rmSync(file, { force: true });
  }

  /** Also replaces the pid of a watcher that has lost the socket to us. */
  #writePid(): void {
    const line = `${process.pid}\n`;
    try {
      if (this.#ownsSocket() && readText(this.#paths.pid) !== line) {
        writeFileSync(this.#paths.pid, line, { mode: 0o600 });
      }
    } catch (error) {
      this.#log.failed('write the pid file')(error);
    }
  }

  #recoverSoon(): void {
    clearTimeout(this.#recoveryTimer);
    this.#recoveryTimer = setTimeout(() => {
      this.#recovery = this.#recovery.then(() => this.#recover()).catch(this.#log.failed('restore the state folder'));
    }, RECOVERY_DELAY_MS);
  }

  async #recover(): Promise<void> {
    if (this.#closed) return;
    const { inbox, pid, panes, socket } = this.#paths;
    const isIntact = this.#ownsSocket() && [inbox, pid, panes].every((path) => existsSync(path));
    if (!isIntact) {
      if (this.#ownsSocket()) rmSync(socket);
      if (!existsSync(managedPaths().hook) || !(await this.claim())) return void this.emit('lost');
      this.emit('recreated');
      this.#log.write('the state folder was deleted, and has been written again');
    }
    this.watch();
  }

  #ownsSocket(): boolean {
    const inode = statSync(this.#paths.socket, { throwIfNoEntry: false })?.ino;
    return inode !== undefined && inode === this.#socketInode;
  }
}
