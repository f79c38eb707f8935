import { causeOf, UserError } from '../errors.ts';
import { whereabouts, type WatcherClient } from '../protocol/client.ts';
import { TITLE_CAPABILITY, type Hello, type InFront, type Tab, type TabChanges } from '../protocol/types.ts';

const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 3000;

export interface FeedState {
  /** The last known ones stay while the watcher is away. */
  tabs: readonly Tab[];
  hello?: Hello;
  /** Where the user was at the start. It is noted then, as the watcher may be unable to tell later. */
  start?: InFront;
  client?: WatcherClient;
  /** Why there is no `client`. */
  problem?: string;
  /** The first attempt to get the list has neither succeeded nor failed yet. */
  isStarting: boolean;
}

/**
 * The watcher's tabs, kept current by push. A lost connection is made again. This store is outside React, so that it can
 * ask the watcher while Ink is still loading; components read it with `useFeed`.
 */
export class Feed {
  /** `asked` settles once the first requests are sent, and `loaded` once they are answered or have failed. */
  readonly asked: Promise<unknown>;
  readonly loaded: Promise<void>;
  readonly #connect: () => Promise<WatcherClient>;
  readonly #listeners = new Set<() => void>();
  #state: FeedState = { tabs: [], problem: 'Connecting to the watcher…', isStarting: true };
  #retryMs = FIRST_RETRY_MS;

  constructor(connect: () => Promise<WatcherClient>) {
    this.#connect = connect;
    const connecting = connect();
    this.loaded = this.#follow(connecting);
    this.asked = connecting.catch(() => undefined);
  }

  readonly getState = (): FeedState => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** The watcher reads its settings afresh before it answers. */
  async greet(client = this.#state.client): Promise<void> {
    const hello = await client?.request('hello').catch(() => undefined);
    if (hello) this.#update({ hello });
  }

  async #follow(connecting: Promise<WatcherClient>): Promise<void> {
    let client: WatcherClient | undefined;
    try {
      client = await connecting;
      await this.#load(client);
      this.#retryMs = FIRST_RETRY_MS;
      void client.closed.then(() => this.#retry('Lost the watcher. Reconnecting…'));
    } catch (error) {
      client?.close();
      this.#retry(`Not connected: ${causeOf(error)}`);
    }
  }

  async #load(client: WatcherClient): Promise<void> {
    // Pushes may arrive before all the answers have, and are applied on top of the list.
    const early: TabChanges[] = [];
    client.onChanges = (changes) => early.push(changes);
    client.onSettingsChange = () => void this.greet(client);
    const [start, listed] = await Promise.all([
      this.#state.start ?? client.request('tabs.current', { ...whereabouts(), beside: true }).catch(() => undefined),
      client.request('tabs.subscribe'),
      this.greet(client),
    ]);
    client.onChanges = (changes) => this.#update({ tabs: withChanges(this.#state.tabs, changes) });
    this.#update({ tabs: early.reduce(withChanges, listed), start, client, problem: undefined, isStarting: false });
  }

  #retry(problem: string): void {
    setTimeout(() => void this.#follow(this.#connect()), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    this.#update({ client: undefined, problem, isStarting: false });
  }

  #update(change: Partial<FeedState>): void {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
  }
}

export function canTitle({ hello }: FeedState): boolean {
  return hello?.capabilities.includes(TITLE_CAPABILITY) === true;
}

export function showsTitles({ hello }: FeedState): boolean {
  return hello?.settings?.showTitlesInSidebar !== false;
}

export function clientOf({ client }: FeedState): WatcherClient {
  if (!client) throw new UserError('the watcher is not connected');
  return client;
}

function withChanges(tabs: readonly Tab[], { changed, removed }: TabChanges): Tab[] {
  const byId = new Map([...tabs, ...changed].map((tab) => [tab.tabId, tab]));
  for (const tabId of removed) byId.delete(tabId);
  return [...byId.values()];
}
