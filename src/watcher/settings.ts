import { EventEmitter } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { causeOf } from '../errors.ts';
import { readSettings } from '../settings/read.ts';
import { defaults, type Settings } from '../settings/schema.ts';
import { foldersUpFrom } from '../system/files.ts';
import { watchTree } from '../system/watch-tree.ts';
import type { Log } from './log.ts';

/** Many editors empty a file before they write it. We wait this long before we call it broken and cancel every job. */
const SAVE_MS = 200;

/** The settings file as it is now. While it is broken, the last good values hold with generation off. */
export class LiveSettings extends EventEmitter<{ changed: [] }> {
  values: Settings = defaults;
  error: string | null = null;
  readonly file: string;
  readonly #log: Log;
  #stamp: string | undefined;

  constructor(file: string, log: Log) {
    super();
    this.file = file;
    this.#log = log;
    this.refresh();
  }

  /** Costs one `stat`. It also runs before each event and request, as those may arrive before the file's change is reported. */
  refresh(): void {
    const stamp = this.#stampNow();
    if (stamp === this.#stamp) return;
    if (stamp === 'being saved' && this.#stamp !== undefined) return void setTimeout(() => this.refresh(), SAVE_MS);
    this.#stamp = stamp;
    try {
      this.values = readSettings(this.file);
      this.error = null;
    } catch (error) {
      this.values = { ...this.values, enabled: false };
      this.error = causeOf(error);
      this.#log.write(`generation is off: ${this.error}`);
    }
    this.emit('changed');
  }

  /** The file and its folders may not exist yet. So we watch the nearest folder that does, and only the way down from it. */
  watch(): void {
    const folders = foldersUpFrom(dirname(this.file));
    const nearest = folders.find((folder) => existsSync(folder)) ?? '/';
    watchTree(nearest, [this.file, ...folders], {
      changed: () => this.refresh(),
      polling: (cause) => this.#log.write(`the settings are checked on a timer: ${cause}`),
    });
  }

  #stampNow(): string {
    try {
      const stats = statSync(this.file, { throwIfNoEntry: false });
      if (stats?.size === 0 && Math.abs(Date.now() - stats.ctimeMs) < SAVE_MS) return 'being saved';
      return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : 'missing';
    } catch (error) {
      return causeOf(error);
    }
  }
}
