import { EventEmitter } from 'node:events';
import { chmodSync, existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { basename, join } from 'node:path';
import { watchTargets } from '../system/file-changes.ts';
import { readText } from '../system/files.ts';
import { namespacesOf } from '../system/namespaces.ts';
import { makePrivateFolder, managedPaths, statePaths, type StatePaths } from '../system/paths.ts';
import { processes } from '../system/processes.ts';
import { Log } from './log.ts';
import { claimSocket } from './rpc/listen.ts';

/** Long enough for an `rm -r` of the state folder to finish, and shorter than another watcher's start-up. */
const RECOVERY_DELAY_MS = 50;

interface StateFolderEvents {
  client: [Socket];
  'event-arrived': [];
  /** The folder was deleted and has been made again, empty. */
  recreated: [];
  /** We have been uninstalled or moved, or another watcher has the socket. */
  lost: [];
}

/** Holds the state folder for this watcher: claims its socket, watches its inbox, and makes it again when deleted. */
export class StateFolder extends EventEmitter<StateFolderEvents> {
  readonly #paths: StatePaths;
  readonly #log: Log;
  #unwatch: (() => void) | undefined;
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
    this.#unwatch?.();
    const { folder, inbox, socket, pid, identity, panes } = this.#paths;
    const vital = new Set([folder, inbox, socket, pid, identity, panes].map((path) => basename(path)));
    let isPolling = false;
    const changed = (name?: string): void => {
      if (name && vital.has(name)) return this.#recoverSoon();
      // The names of events start with the hook's pid.
      if (name && !/^\d/.test(name)) return;
      // Our own removal of an event is reported too.
      if (name && !existsSync(join(inbox, name))) return;
      if (!(isPolling ? this.#isIntact() : this.#ownsSocket())) return this.#recoverSoon();
      if (!name) this.#writePid();
      this.emit('event-arrived');
    };
    const polling = (cause: string): void => {
      isPolling = true;
      this.#log.write(`the inbox is checked on a timer: ${cause}`);
    };
    this.#unwatch = watchTargets([{ path: folder }, { path: inbox }], { changed, polling });
    changed();
  }

  stopWatching(): void {
    this.#closed = true;
    this.#unwatch?.();
  }

  release(): void {
    const { pid, identity, socket } = this.#paths;
    if (this.#ownsSocket()) for (const file of [pid, identity, socket]) rmSync(file, { force: true });
  }

  /** Also overwrites the files of another watcher that started at the same moment and lost the socket to us. */
  #writePid(): void {
    // The identity tells this watcher from a later process that gets the same pid.
    const identity = `${processes.inspect(process.pid)?.started}\n${namespacesOf('self')?.pid ?? ''}\n`;
    const files = { [this.#paths.identity]: identity, [this.#paths.pid]: `${process.pid}\n` };
    try {
      for (const [file, text] of Object.entries(files)) {
        if (this.#ownsSocket() && readText(file) !== text) writeFileSync(file, text, { mode: 0o600 });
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
    if (!this.#isIntact()) {
      if (this.#ownsSocket()) rmSync(this.#paths.socket);
      const isStillOurs = existsSync(managedPaths().hook) && statePaths().folder === this.#paths.folder;
      if (!isStillOurs || !(await this.claim())) return void this.emit('lost');
      this.emit('recreated');
      this.#log.write('the state folder was deleted, and has been written again');
    }
    this.watch();
  }

  #isIntact(): boolean {
    const { inbox, pid, panes } = this.#paths;
    return this.#ownsSocket() && [inbox, pid, panes].every((path) => existsSync(path));
  }

  #ownsSocket(): boolean {
    const inode = statSync(this.#paths.socket, { throwIfNoEntry: false })?.ino;
    return inode !== undefined && inode === this.#socketInode;
  }
}
