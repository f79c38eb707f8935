import { mkdirSync, rmSync, statSync, watch, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { ServerAddress } from '../types.ts';
import { hasSuccessor } from './address.ts';
import type { ListedPane } from './panes.ts';

/** The module gives a sign of life about every two seconds. */
const LONGEST_SILENCE_MS = 6000;
const NO_LABELS = '[]';

/**
 * Files shared with shell-hooks/wezterm-mailbox.lua, for what `wezterm cli` cannot do. The module touches `layout` to
 * report a change and `alive` while it runs; we write `labels` and `jump`. They lie beside the socket, which is the one
 * path that both sides know. Titles work without them, so a folder that cannot be written is no error.
 */
export class Mailbox {
  readonly #address: ServerAddress;
  readonly #folder: string;
  #hasHeard = false;
  #labels = NO_LABELS;

  constructor(address: ServerAddress) {
    const { socket } = address;
    this.#address = address;
    this.#folder = join(dirname(socket), `alera-titles-${basename(socket)}`);
  }

  /** Whether a GUI has reported since `watchLayout`, and still runs the module. */
  hasModule(): boolean {
    try {
      const { size, mtimeMs } = statSync(join(this.#folder, 'alive'));
      return this.#hasHeard && size > 0 && Date.now() - mtimeMs < LONGEST_SILENCE_MS;
    } catch {
      return false;
    }
  }

  watchLayout(changed: () => void): () => void {
    const create = (name: string, text = ''): void => writeFileSync(join(this.#folder, name), text, { mode: 0o600 });
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      create('layout');
      create('labels', NO_LABELS);
      const watcher = watch(join(this.#folder, 'layout'), { persistent: false }, () => {
        this.#hasHeard = true;
        changed();
      }).on('error', () => stopHearing());
      const stopHearing = (): void => {
        this.#hasHeard = false;
        watcher.close();
      };
      // Last, as the module answers an empty one with a report.
      create('alive');
      return () => {
        stopHearing();
        if (!hasSuccessor(this.#address)) rmSync(this.#folder, { recursive: true, force: true });
      };
    } catch {
      return () => {};
    }
  }

  /** Until a module has reported, labels are neither worked out nor written. */
  publishLabels(labels: () => unknown[]): void {
    if (!this.#hasHeard) return;
    const text = JSON.stringify(labels());
    if (text !== this.#labels && this.#write('labels', text)) this.#labels = text;
  }

  askToRaise({ pane_id, workspace }: ListedPane): void {
    this.#write('jump', JSON.stringify({ pane: pane_id, workspace, time: Math.floor(Date.now() / 1000) }));
  }

  #write(name: string, text: string): boolean {
    if (hasSuccessor(this.#address)) return false;
    try {
      writeFileAtomic.sync(join(this.#folder, name), text, { mode: 0o600, fsync: false });
      return true;
    } catch {
      return false;
    }
  }
}
