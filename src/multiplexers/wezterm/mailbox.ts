import { mkdirSync, rmSync, watch, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { ServerAddress } from '../types.ts';
import { hasSuccessor } from './address.ts';
import type { ListedPane } from './panes.ts';

/**
 * Two files shared with shell-hooks/wezterm.lua, for what `wezterm cli` cannot do: report a change of layout, and
 * raise a window or workspace. They lie beside the socket, which is the one path that both sides know. Titles work
 * without them, so a folder that cannot be written is no error.
 */
export class Mailbox {
  readonly #address: ServerAddress;
  readonly #folder: string;

  constructor(address: ServerAddress) {
    const { socket } = address;
    this.#address = address;
    this.#folder = join(dirname(socket), `alera-titles-${basename(socket)}`);
  }

  watchLayout(changed: () => void): () => void {
    const file = join(this.#folder, 'layout');
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(file, '', { mode: 0o600 });
      const watcher = watch(file, { persistent: false }, changed).on('error', () => watcher.close());
      return () => {
        watcher.close();
        if (!hasSuccessor(this.#address)) rmSync(this.#folder, { recursive: true, force: true });
      };
    } catch {
      return () => {};
    }
  }

  async askToRaise(pane: ListedPane): Promise<void> {
    const request = { pane: pane.pane_id, workspace: pane.workspace, time: Math.floor(Date.now() / 1000) };
    await writeFileAtomic(join(this.#folder, 'jump'), JSON.stringify(request), { mode: 0o600, fsync: false }).catch(
      () => {},
    );
  }
}
