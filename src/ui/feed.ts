import { causeOf } from '../errors.ts';
import { whereabouts, type WatcherClient } from '../protocol/client.ts';
import { TITLE_CAPABILITY, type Hello, type Tab, type TabChanges } from '../protocol/types.ts';

const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 3000;

/** The watcher's tabs, kept current by push. A lost connection is made again. */
export class Feed {
  /** Replaced on each change, never edited. The last known ones stay while the watcher is away. */
  tabs: ReadonlyMap<string, Tab> = new Map();
  /** The tab that the user was in at the start, or has jumped to since. */
  here: string | null = null;
  /** The terminal that a jump should move. It is noted at the start, as the watcher may be unable to tell later. */
  viewer: string | undefined;
  client: WatcherClient | undefined;
  /** Why there is no `client`. */
  problem: string | undefined = 'Connecting to the watcher…';
  onChange: () => void = () => undefined;
  /** `asked` settles once the first requests are sent, and `loaded` once they are answered or have failed. */
  readonly asked: Promise<unknown>;
  readonly loaded: Promise<void>;
  readonly #connect: () => Promise<WatcherClient>;
  #hello: Hello | undefined;
  #retryMs = FIRST_RETRY_MS;

  constructor(connect: () => Promise<WatcherClient>) {
    this.#connect = connect;
    const connecting = connect();
    this.loaded = this.#follow(connecting);
    this.asked = connecting.catch(() => undefined);
  }

  get hello(): Hello | undefined {
    return this.#hello;
  }

  get canTitle(): boolean {
    return this.#hello?.capabilities.includes(TITLE_CAPABILITY) === true;
  }

  get showsTitles(): boolean {
    return this.#hello?.settings?.showTitlesInSidebar !== false;
  }

  /** The watcher reads its settings afresh before it answers. */
  async greet(client = this.client): Promise<void> {
    this.#hello = (await client?.request('hello').catch(() => undefined)) ?? this.#hello;
    this.onChange();
  }

  async #follow(connecting: Promise<WatcherClient>): Promise<void> {
    let client: WatcherClient | undefined;
    try {
      client = await connecting;
      await this.#subscribe(client);
      this.client = client;
      this.problem = undefined;
      this.#retryMs = FIRST_RETRY_MS;
      void client.closed.then(() => this.#retry('Lost the watcher. Reconnecting…'));
      this.onChange();
    } catch (error) {
      client?.close();
      this.#retry(`Not connected: ${causeOf(error)}`);
    }
  }

  async #subscribe(client: WatcherClient): Promise<void> {
    const current = this.#hello ? undefined : client.request('tabs.current', whereabouts()).catch(() => undefined);
    const greeted = this.greet(client);
    client.onSettingsChange = () => void this.greet(client);
    // A push that arrives together with the list is handled first, so the list must not overwrite it.
    const early: TabChanges[] = [];
    client.onChanges = (changes) => early.push(changes);
    const listed = await client.request('tabs.subscribe');
    this.tabs = new Map(listed.map((tab) => [tab.tabId, tab]));
    client.onChanges = (changes) => this.#apply(changes);
    early.forEach(client.onChanges);
    this.here = (await current)?.tabId ?? this.here;
    this.viewer ??= (await current)?.client;
    await greeted;
  }

  #apply({ changed, removed }: TabChanges): void {
    const tabs = new Map(this.tabs);
    for (const tab of changed) tabs.set(tab.tabId, tab);
    for (const tabId of removed) tabs.delete(tabId);
    this.tabs = tabs;
    this.onChange();
  }

  #retry(problem: string): void {
    this.client = undefined;
    this.problem = problem;
    setTimeout(() => void this.#follow(this.#connect()), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    this.onChange();
  }
}
