import { basename } from 'node:path';
import { JSONRPCErrorException } from 'json-rpc-2.0';
import { ErrorCode, type PastEntry } from '../../protocol/types.ts';
import { oneLine } from '../../text/plain.ts';
import type { Panes } from '../panes/panes.ts';
import type { Entry, HistoryStore, SeatedEntry } from '../store/history-store.ts';
import type { TitleStore } from '../store/title-store.ts';
import { bestMatches, searchTextOf, type Searchable } from './search.ts';

/** The part of a conversation's key that clients see: short enough to type, and long enough for 5,000 entries. */
const ID_LENGTH = 12;
/** After so many changes with no search, the list is dropped, as mending it would be no quicker than making it. */
const MOST_CHANGES = 5000;

interface Listed extends Searchable {
  key: string;
}

/** The history as clients see it: finds, searches and forgets entries. */
export class History {
  readonly #store: HistoryStore;
  readonly #titles: TitleStore;
  readonly #panes: Panes;
  /** Newest first. It is made at the first search, and from then on only what has changed is read again. */
  #list: Listed[] | undefined;
  readonly #changed = new Set<string>();

  constructor(store: HistoryStore, titles: TitleStore, panes: Panes) {
    this.#store = store;
    this.#titles = titles;
    this.#panes = panes;
    for (const source of [store, titles]) source.on('changed', (key: string) => this.#noteChange(key));
  }

  /** The entry with this id, or else the best matches, or with no query all, newest first. */
  async search(query: string): Promise<PastEntry[]> {
    const all = this.#newestFirst();
    const meant = query.length === ID_LENGTH ? all.find(({ entry }) => entry.id === query) : undefined;
    const found = meant ? [meant] : query.trim() ? await bestMatches(query, all) : all;
    const open = new Set(this.#panes.all().map(({ naming }) => naming.current?.id));
    return found.map(({ key, entry }) => (open.has(key) ? this.#withTab(key, entry) : entry));
  }

  byId(id: string): Entry {
    const entry = this.#store.get(this.#newestFirst().find((listed) => listed.entry.id === id)?.key ?? '');
    if (!entry) throw new JSONRPCErrorException('the history has no entry with that id', ErrorCode.notFound);
    return entry;
  }

  /** The conversations that were open when their server ended. An end that later work has followed no longer counts. */
  interrupted(): SeatedEntry[] {
    const ended = this.#store.seated().filter(({ seat }) => seat.endedAt !== undefined);
    const isOutdated = ({ seat: { server, endedAt = 0 } }: SeatedEntry): boolean =>
      ended.some(({ seat }) => seat.server.kind === server.kind && seat.since > endedAt);
    const order = ({ seat }: SeatedEntry): string => `${seat.workspace} ${seat.position ?? seat.since}`;
    return ended
      .filter((entry) => !isOutdated(entry) && this.titleOf(entry) && !this.#panes.isShowing(entry.id))
      .sort((a, b) => order(a).localeCompare(order(b), 'en', { numeric: true }));
  }

  describe(entry: Entry): PastEntry {
    return this.#withTab(entry.id, this.#pastEntryOf(entry));
  }

  titleOf({ id, name }: Entry): string {
    if (name) return name;
    const memory = this.#titles.recall(id);
    return memory?.name ?? memory?.title?.text ?? '';
  }

  /** Removes one entry or all, and the titles of conversations that are not open. Returns the number of entries. */
  forget(id: string | undefined): number {
    const keys = id === undefined ? [...this.#store.all()].map((entry) => entry.id) : [this.byId(id).id];
    this.#store.remove(keys);
    this.#titles.dropTitles((key) => (id === undefined || key === keys[0]) && !this.#panes.isShowing(key));
    return keys.length;
  }

  #noteChange(key: string): void {
    if (this.#list) this.#changed.add(key);
    if (this.#changed.size <= MOST_CHANGES) return;
    this.#list = undefined;
    this.#changed.clear();
  }

  #newestFirst(): Listed[] {
    if (this.#list && this.#changed.size === 0) return this.#list;
    const kept = this.#list?.filter(({ key }) => !this.#changed.has(key)) ?? [];
    const toRead = this.#list ? [...this.#changed].flatMap((key) => this.#store.get(key) ?? []) : this.#store.all();
    const read = Array.from(toRead, (stored) => {
      const entry = this.#pastEntryOf(stored);
      return { key: stored.id, entry, text: searchTextOf(entry) };
    });
    this.#changed.clear();
    this.#list = [...kept, ...read.filter(({ entry }) => entry.title)];
    return this.#list.sort((a, b) => b.entry.lastActiveAt - a.entry.lastActiveAt);
  }

  #pastEntryOf(stored: Entry): PastEntry {
    const { id, agent, folder, branch, lastActiveAt } = stored;
    const place = { project: oneLine(basename(folder)) || null, branch: oneLine(branch) || null };
    return { id: id.slice(0, ID_LENGTH), title: this.titleOf(stored), agent, ...place, lastActiveAt, tabId: null };
  }

  #withTab(key: string, entry: PastEntry): PastEntry {
    return { ...entry, tabId: this.#panes.showing(key)[0]?.id ?? null };
  }
}
