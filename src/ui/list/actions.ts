import { causeOf, UserError } from '../../errors.ts';
import { WatcherError, type WatcherClient } from '../../protocol/client.ts';
import { ErrorCode, type Tab } from '../../protocol/types.ts';
import type { App } from '../screen.ts';
import { plural } from '../text.ts';

/** These errors mean that another client acted first. The row already shows that, so they need no message. */
const OVERTAKEN: readonly number[] = [ErrorCode.busy, ErrorCode.stale, ErrorCode.skipped, ErrorCode.cancelled];

const NOTICE_MS = 10_000;

export interface Notice {
  text: string;
  failed?: boolean;
}

export interface Progress {
  total: number;
  titled: number;
  failed: number;
  skipped: number;
}

/** What the list asks of the watcher. Results come back by push, as they do for every other client. */
export class Actions {
  progress: Progress | undefined;
  readonly #app: App;
  readonly #asked = new Set<string>();
  #notice: (Notice & { until: number }) | undefined;

  constructor(app: App) {
    this.#app = app;
  }

  /** Shown until the next key, or for a few seconds: a sidebar may see no key for hours. */
  get notice(): Notice | undefined {
    const left = (this.#notice?.until ?? 0) - performance.now();
    if (left <= 0) return undefined;
    this.#app.redrawIn(left);
    return this.#notice;
  }

  set notice(notice: Notice | undefined) {
    this.#notice = notice && { ...notice, until: performance.now() + NOTICE_MS };
  }

  isBusy({ tabId, status }: Tab): boolean {
    return this.#app.feed.client !== undefined && (status === 'generating' || this.#asked.has(tabId));
  }

  /** Agents with no title, or only the draft that a failure left. */
  untitled(): Tab[] {
    return [...this.#app.feed.tabs.values()].filter(
      (tab) => tab.agent && !this.isBusy(tab) && (!tab.title || (tab.source === 'draft' && tab.status === 'failed')),
    );
  }

  jump({ tabId }: Tab): Promise<boolean> {
    return this.#attempt('jump', async (client) => {
      this.#app.feed.here = tabId;
      await client.request('tabs.focus', { tabId, client: this.#app.feed.viewer });
      if (!this.#app.sidebar) this.#app.quit();
    });
  }

  rename(tabId: string, title: string): Promise<boolean> {
    return this.#attempt('rename', (client) => client.request('aiText.agentTitle.rename', { tabId, title }));
  }

  reset({ tabId, title, source }: Tab): Promise<boolean> {
    return this.#attempt('reset', async (client) => {
      await client.request('aiText.agentTitle.reset', { tabId });
      this.notice = { text: source === 'manual' ? `Dropped the name “${title}”.` : 'The window follows titles.' };
    });
  }

  generate(tab: Tab): Promise<boolean> {
    return this.#attempt('generate', (client) =>
      this.#ask(client, tab, false).catch((error) => {
        if (!isOvertaken(error)) throw error;
      }),
    );
  }

  /** The watcher queues the jobs, so they go on when the TUI closes. */
  titleAll(): Promise<boolean> {
    return this.#attempt('generate', async (client) => {
      const tabs = this.untitled();
      const progress = (this.progress = { total: tabs.length, titled: 0, failed: 0, skipped: 0 });
      let cause = '';
      const titleOne = async (tab: Tab): Promise<void> => {
        try {
          await this.#ask(client, tab, true);
          progress.titled++;
        } catch (error) {
          progress[isOvertaken(error) ? 'skipped' : 'failed']++;
          if (!isOvertaken(error)) cause = causeOf(error);
        }
      };
      await Promise.all(tabs.map(titleOne));
      this.progress = undefined;
      const summary = `Titled ${progress.titled} of ${plural(progress.total, 'agent')}.`;
      const failed = progress.failed > 0;
      this.notice = { text: failed ? `${summary} ${progress.failed} failed: ${cause}` : summary, failed };
    });
  }

  async #ask(client: WatcherClient, tab: Tab, bulk: boolean): Promise<void> {
    this.#asked.add(tab.tabId);
    await client.generate(tab, { bulk }).finally(() => {
      this.#asked.delete(tab.tabId);
      this.#app.redraw();
    });
  }

  async #attempt(verb: string, work: (client: WatcherClient) => Promise<unknown>): Promise<boolean> {
    const { client } = this.#app.feed;
    try {
      if (!client) throw new UserError('the watcher is not connected');
      await work(client);
      return true;
    } catch (error) {
      this.notice = { text: `Cannot ${verb}: ${causeOf(error)}`, failed: true };
      return false;
    } finally {
      this.#app.redraw();
    }
  }
}

function isOvertaken(error: unknown): boolean {
  return error instanceof WatcherError && OVERTAKEN.includes(error.code);
}
