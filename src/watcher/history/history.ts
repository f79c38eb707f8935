import { basename } from 'node:path';
import fuzzysort from 'fuzzysort';
import { JSONRPCErrorException } from 'json-rpc-2.0';
import { ErrorCode, type PastEntry } from '../../protocol/types.ts';
import { oneLine } from '../../text/plain.ts';
import type { Panes } from '../panes/panes.ts';
import type { Entry, HistoryStore, SeatedEntry } from '../store/history-store.ts';
import type { TitleStore } from '../store/title-store.ts';

/** The part of a conversation's key that clients see: short enough to type, and long enough for 5,000 entries. */
const ID_LENGTH = 12;
/** The lowest score that counts as a match. */
const WEAKEST_MATCH = 0.25;
/** The list is kept this long for the next key of a search. */
const LIST_KEPT_MS = 10_000;

interface Listed extends Omit<PastEntry, 'tabId'> {
  key: string;
}

/** The history as clients see it: finds, searches and forgets entries. */
export class History {
  readonly #store: HistoryStore;
  readonly #titles: TitleStore;
  readonly #panes: Panes;
  #list: { entries: Listed[]; changes: number; timer: NodeJS.Timeout } | undefined;

  constructor(store: HistoryStore, titles: TitleStore, panes: Panes) {
    this.#store = store;
    this.#titles = titles;
    this.#panes = panes;
  }

  /** An id or a whole title first, then the best match, or with no query newest first. */
  search(query: string, limit: number | undefined): PastEntry[] {
    const entries = this.#newestFirst();
    const keys = ['title', 'project', 'branch', 'agent'];
    const found = query.trim()
      ? fuzzysort
          .go(query, entries, { keys, limit: 0, threshold: WEAKEST_MATCH })
          .toSorted((a, b) => b.score - a.score || b.obj.lastActiveAt - a.obj.lastActiveAt)
          .map(({ obj }) => obj)
      : entries;
    const meant = entries.filter(({ id, title }) => id === query || title.toLowerCase() === query.toLowerCase());
    return [...new Set([...meant, ...found])].slice(0, limit).map((entry) => this.#forClient(entry));
  }

  byId(id: string): Entry {
    const entry = this.#store.get(this.#newestFirst().find((listed) => listed.id === id)?.key ?? '');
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
      .filter((entry) => !isOutdated(entry) && this.titleOf(entry) && this.#panes.showing(entry.id).length === 0)
      .sort((a, b) => order(a).localeCompare(order(b), 'en', { numeric: true }));
  }

  describe(entry: Entry): PastEntry {
    return this.#forClient(this.#listed(entry));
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
    this.#titles.dropTitles((key) => (id === undefined || key === keys[0]) && this.#panes.showing(key).length === 0);
    return keys.length;
  }

  #newestFirst(): Listed[] {
    const changes = this.#store.changes + this.#titles.changes;
    if (this.#list?.changes === changes) {
      this.#list.timer.refresh();
      return this.#list.entries;
    }
    clearTimeout(this.#list?.timer);
    const entries = Array.from(this.#store.all(), (entry) => this.#listed(entry))
      .filter(({ title }) => title)
      .sort((a, b) => b.lastActiveAt - a.lastActiveAt);
    const release = (): void => {
      this.#list = undefined;
      fuzzysort.cleanup();
    };
    this.#list = { entries, changes, timer: setTimeout(release, LIST_KEPT_MS).unref() };
    return entries;
  }

  #listed(entry: Entry): Listed {
    const { id: key, agent, folder, branch, lastActiveAt } = entry;
    const place = { project: oneLine(basename(folder)) || null, branch: oneLine(branch) || null };
    return { key, id: key.slice(0, ID_LENGTH), title: this.titleOf(entry), agent, ...place, lastActiveAt };
  }

  #forClient({ key, id, title, agent, project, branch, lastActiveAt }: Listed): PastEntry {
    return { id, title, agent, project, branch, lastActiveAt, tabId: this.#panes.showing(key)[0]?.id ?? null };
  }
}
