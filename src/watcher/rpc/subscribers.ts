import type { Socket } from 'node:net';
import type { Tab, TabChanges } from '../../protocol/types.ts';
import type { Pane } from '../panes/pane.ts';
import { isListed, publicTab } from '../panes/present.ts';
import { send } from './connection.ts';

/** About one frame: a burst of events reaches clients as one notification. */
const BATCH_MS = 15;

/** Pushes what changed to the clients that asked. With none, it does no work. */
export class Subscribers {
  /** Each client, with the tabs as it was last told of them. */
  readonly #clients = new Map<Socket, Map<string, string>>();
  readonly #touched = new Set<Pane>();

  paneChanged(pane: Pane): void {
    if (this.#clients.size === 0) return;
    if (this.#touched.size === 0) setTimeout(() => this.#push(), BATCH_MS);
    this.#touched.add(pane);
  }

  add(client: Socket, known: Tab[]): void {
    if (client.destroyed) return;
    if (!this.#clients.has(client)) client.once('close', () => this.#clients.delete(client));
    this.#clients.set(client, new Map(known.map((pane) => [pane.tabId, JSON.stringify(pane)])));
  }

  settingsChanged(): void {
    for (const client of this.#clients.keys()) send(client, { jsonrpc: '2.0', method: 'settings.changed' });
  }

  #push(): void {
    const listed = [...this.#touched].filter(isListed).map(publicTab);
    const unlisted = [...this.#touched].filter((pane) => !isListed(pane)).map(({ id }) => id);
    this.#touched.clear();
    for (const [client, told] of this.#clients) {
      const params: TabChanges = {
        changed: listed.filter((pane) => told.get(pane.tabId) !== JSON.stringify(pane)),
        removed: unlisted.filter((id) => told.delete(id)),
      };
      for (const pane of params.changed) told.set(pane.tabId, JSON.stringify(pane));
      if (params.changed.length + params.removed.length > 0)
        send(client, { jsonrpc: '2.0', method: 'tabs.changed', params });
    }
  }
}
