import type { Log } from '../log.ts';
import { paneKey } from '../panes/keys.ts';
import type { Pane } from '../panes/pane.ts';
import type { Panes } from '../panes/panes.ts';
import type { ServerLink } from '../servers/link.ts';
import type { History } from './history.ts';
import type { Recorder } from './recorder.ts';

/** A layout is restored in a burst of changes, and a draft must not wait for the history to be read. */
const GATHER_MS = 300;

/** Finds the pane that tmux-resurrect has put in the place of each interrupted conversation, and shows its title there. */
export class RestoredPanes {
  readonly #history: History;
  readonly #recorder: Recorder;
  readonly #panes: Panes;
  readonly #log: Log;
  /** By the conversation's key. */
  readonly #places = new Map<string, Pane>();
  readonly #due = new Set<ServerLink>();
  readonly #met = new WeakSet<ServerLink>();

  constructor(history: History, recorder: Recorder, panes: Panes, log: Log) {
    this.#history = history;
    this.#recorder = recorder;
    this.#panes = panes;
    this.#log = log;
  }

  placeOf(id: string): Pane | undefined {
    return this.#places.get(id);
  }

  lookSoon(server: ServerLink): void {
    if (this.#due.has(server)) return;
    this.#due.add(server);
    setTimeout(() => {
      this.#due.delete(server);
      if (server.multiplexer.isRunning()) this.look(server).catch(this.#log.failed('look for restored panes'));
    }, GATHER_MS).unref();
  }

  async look(server: ServerLink): Promise<void> {
    if (!this.#met.has(server)) await this.#recorder.catchUp();
    this.#met.add(server);
    this.dropOutdated();
    if (this.#history.interrupted().every(({ id }) => this.#places.has(id))) return;
    const restored = (await server.multiplexer.shells.restoredPanes?.()) ?? [];

    for (const entry of this.#history.interrupted()) {
      const { workspace, position, paneFolder } = entry.seat;
      const info = restored.find((pane) => pane.workspace === workspace && pane.position === position);
      if (!info || this.#places.has(entry.id) || ![paneFolder, entry.folder].includes(info.cwd)) continue;
      const known = this.#panes.get(paneKey(server.key, info.id));
      if (known?.naming.revision || known?.live.awaitedTitle) continue;
      const pane = this.#panes.track(server, info);
      this.#places.set(entry.id, pane);
      pane.live.awaitedTitle = this.#history.titleOf(entry);
      this.#panes.refresh(pane);
    }
  }

  /** Takes the title off a pane whose conversation was resumed or forgotten, and lets go of one that is in other use. */
  dropOutdated(): void {
    if (this.#places.size === 0) return;
    const awaited = new Set(this.#history.interrupted().map(({ id }) => id));
    for (const [id, pane] of this.#places) {
      const isOpen = this.#panes.get(pane.id) === pane;
      if (awaited.has(id) && isOpen && pane.live.awaitedTitle) continue;
      this.#places.delete(id);
      pane.live.awaitedTitle = undefined;
      if (isOpen) this.#panes.refresh(pane);
    }
  }
}
