import { Claims } from './claims.ts';
import { PaneClosedError, ServerEndedError, type Cli } from './cli.ts';
import { Echoes } from './echoes.ts';
import { findPane, listPanes, type ListedPane } from './panes.ts';

interface Tab {
  id: number;
  title: string;
  /** The active pane's name, else that of the first pane with one. */
  name?: string;
}

/** Keeps each tab's title in step with the names of its panes, and off the titles that the user set. */
export class TabTitles {
  readonly #cli: Cli;
  readonly #record: Claims;
  readonly #echoes: Echoes | undefined;
  readonly #noted = new Map<string, ListedPane>();
  #queue: Promise<unknown> = Promise.resolve();
  /** False at first and after a failure, when the tabs may differ from what we remember. */
  #inStep = false;

  constructor(cli: Cli, folder: string, isMuxServer: boolean) {
    this.#cli = cli;
    this.#record = new Claims(folder);
    if (isMuxServer) this.#echoes = new Echoes(() => this.refresh());
  }

  /** An empty name takes the pane's name away. */
  setNames(names: ReadonlyMap<string, string>): Promise<void> {
    return this.#inTurn(async () => {
      for (const [id, name] of names) {
        // Even an unchanged name comes with a turn's start or end, which is a cheap moment to catch a moved pane.
        if (!name && !this.#record.names.has(id)) continue;
        if (name) this.#record.names.set(id, name);
        else this.#record.names.delete(id);
        this.#inStep = false;
      }
      if (this.#inStep) this.#record.save();
      else await this.#update();
    });
  }

  /** Follows panes that moved, closed or became active. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#update());
  }

  note(id: string): Promise<void> {
    return this.#inTurn(async () => {
      this.#noted.delete(id);
      const pane = findPane(await listPanes(this.#cli), id);
      if (pane) this.#noted.set(id, pane);
    });
  }

  take(id: string): Promise<void> {
    return this.#inTurn(async () => {
      const noted = this.#noted.get(id);
      this.#noted.delete(id);
      const panes = await listPanes(this.#cli);
      const pane = findPane(panes, id);
      const isAsNoted = pane && pane.tab_id === noted?.tab_id && pane.tab_title === noted.tab_title;
      if (isAsNoted && this.#isUsers(pane.tab_id, pane.tab_title)) {
        const claim = { titles: [pane.tab_title], userTitle: pane.tab_title, taker: pane.pane_id };
        this.#record.claims.set(pane.tab_id, claim);
      }
      await this.#update(panes);
    });
  }

  reset(id: string): Promise<void> {
    return this.#inTurn(async () => {
      const panes = await listPanes(this.#cli);
      const pane = findPane(panes, id);
      if (pane) this.#record.claims.set(pane.tab_id, { titles: [pane.tab_title] });
      await this.#update(panes);
    });
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** WezTerm has no compare-and-set, so every write comes straight after a read of its own. */
  async #update(justListed?: ListedPane[]): Promise<void> {
    this.#inStep = false;
    const written = new Set<number>();
    let panes = justListed;
    for (;;) {
      const tabs = this.#review(panes ?? (await listPanes(this.#cli)));
      const [tab, ...others] = tabs.filter((tab) => !written.has(tab.id) && this.#titleFor(tab) !== tab.title);
      if (!tab) break;
      panes = undefined;
      if (await this.#echoes?.waitFor(tab.id)) continue;
      await this.#write(tab);
      if (others.length === 0) break;
      written.add(tab.id);
    }
    if (this.#cli.isRunning()) this.#record.save();
    this.#inStep = true;
  }

  /** Groups panes into tabs, forgetting closed panes and the tabs that are no longer ours. */
  #review(panes: ListedPane[]): Tab[] {
    const { names, claims } = this.#record;
    const tabs = new Map<number, Tab>();
    for (const pane of panes) {
      const tab = tabs.get(pane.tab_id) ?? { id: pane.tab_id, title: pane.tab_title };
      const name = names.get(String(pane.pane_id));
      if (name && (pane.is_active || !tab.name)) tab.name = name;
      tabs.set(tab.id, tab);
    }
    for (const tab of tabs.values()) {
      const taker = claims.get(tab.id)?.taker;
      const stays = ({ pane_id, tab_id }: ListedPane): boolean => pane_id === taker && tab_id === tab.id;
      if (taker !== undefined && !(names.has(String(taker)) && panes.some(stays))) tab.name = undefined;
    }
    const open = new Set(panes.map((pane) => String(pane.pane_id)));
    for (const known of [names, this.#noted]) {
      for (const id of known.keys()) if (!open.has(id)) known.delete(id);
    }
    for (const { id, title } of tabs.values()) {
      const echoed = this.#isUsers(id, title) && this.#echoes?.claimFor(id, title);
      if (echoed) claims.set(id, echoed);
    }
    for (const [id, claim] of claims) {
      const tab = tabs.get(id);
      const handedBack = !tab?.name && tab?.title === (claim.userTitle ?? '');
      if (!tab || handedBack || !claim.titles.includes(tab.title)) claims.delete(id);
    }
    return [...tabs.values()];
  }

  #isUsers(tabId: number, title: string): boolean {
    return title !== '' && !this.#record.claims.get(tabId)?.titles.includes(title);
  }

  #titleFor(tab: Tab): string {
    if (this.#isUsers(tab.id, tab.title)) return tab.title;
    return tab.name ?? this.#record.claims.get(tab.id)?.userTitle ?? '';
  }

  async #write(tab: Tab): Promise<void> {
    const { claims } = this.#record;
    const title = this.#titleFor(tab);
    const { userTitle, taker } = claims.get(tab.id) ?? {};
    // Saved first, and with both titles, as the watcher may be killed on either side of the write.
    claims.set(tab.id, { titles: [tab.title, title], userTitle, taker });
    this.#record.save();
    try {
      await this.#cli.run('set-tab-title', '--tab-id', String(tab.id), '--', title);
    } catch (error) {
      if (!(error instanceof PaneClosedError || error instanceof ServerEndedError)) throw error;
    }
    this.#echoes?.wrote(tab.id, title, userTitle);
    if (tab.name) claims.set(tab.id, { titles: [title], userTitle, taker });
    else claims.delete(tab.id);
  }
}
