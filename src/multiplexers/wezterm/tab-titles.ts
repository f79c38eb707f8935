import { MARKS, type Mark, type PaneView } from '../types.ts';
import { Claims } from './claims.ts';
import { PaneClosedError, ServerEndedError, type Cli } from './cli.ts';
import { Echoes } from './echoes.ts';
import { LabelForms, type Label } from './labels.ts';
import type { Mailbox } from './mailbox.ts';
import { findPane, listPanes, type ListedPane } from './panes.ts';
import { isDecorated, isGeneric, markedName, tabsOf, type Tab } from './tabs.ts';
import { safeText } from './text.ts';

/** Keeps each tab's title in step with the names and marks of its panes, and off the titles that the user set. */
export class TabTitles {
  readonly #cli: Cli;
  readonly #mailbox: Mailbox;
  readonly #record: Claims;
  readonly #echoes: Echoes | undefined;
  readonly #noted = new Map<string, ListedPane>();
  /** The mark of each pane with an agent, by pane id. */
  readonly #agents = new Map<string, Mark | undefined>();
  readonly #forms = new LabelForms();
  #genericNames: readonly string[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  /** False at first and after a failure, when the tabs may differ from what we remember. */
  #inStep = false;

  constructor(cli: Cli, mailbox: Mailbox, folder: string, isMuxServer: boolean) {
    this.#cli = cli;
    this.#mailbox = mailbox;
    this.#record = new Claims(folder);
    if (isMuxServer) this.#echoes = new Echoes(() => this.refresh());
  }

  show(views: ReadonlyMap<string, PaneView>): Promise<void> {
    return this.#inTurn(async () => {
      const { names } = this.#record;
      for (const [id, view] of views) {
        const name = safeText(view.name ?? '');
        const hasAgent = view.state !== null;
        const isNewsForModule = hasAgent !== this.#agents.has(id) && this.#mailbox.hasModule();
        // Even an unchanged name comes with a turn's start or end, which is a cheap moment to catch a moved pane.
        if (name || names.has(id) || view.mark !== this.#agents.get(id) || isNewsForModule) this.#inStep = false;
        if (name) names.set(id, name);
        else names.delete(id);
        if (hasAgent) this.#agents.set(id, view.mark);
        else this.#agents.delete(id);
        this.#genericNames = view.genericNames ?? this.#genericNames;
      }
      if (this.#inStep) this.#record.save();
      else await this.#update();
    });
  }

  unseenPanes(): string[] {
    return [...this.#agents].flatMap(([id, mark]) => (mark === MARKS.unseen ? id : []));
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

  reset(id: string): Promise<string | undefined> {
    return this.#inTurn(async () => {
      const panes = await listPanes(this.#cli);
      const pane = findPane(panes, id);
      const dropped = this.#manualTitleOf(pane);
      if (pane) this.#record.claims.set(pane.tab_id, { titles: [pane.tab_title] });
      await this.#update(panes);
      return dropped;
    });
  }

  async manualTitle(id: string): Promise<string | undefined> {
    return this.#manualTitleOf(findPane(await listPanes(this.#cli), id));
  }

  #manualTitleOf(pane: ListedPane | undefined): string | undefined {
    return pane && this.#isUsers(pane.tab_id, pane.tab_title) ? pane.tab_title : undefined;
  }

  /** A title with no claim on it is the user's. */
  rename(id: string, title: string): Promise<void> {
    return this.#inTurn(async () => {
      const pane = findPane(await listPanes(this.#cli), id);
      if (!pane) return;
      await this.#cli.run('set-tab-title', '--tab-id', String(pane.tab_id), '--', title);
      this.#record.claims.delete(pane.tab_id);
      await this.#update();
    });
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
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
      if (!tab) {
        this.#publishLabels(tabs);
        break;
      }
      panes = undefined;
      if (await this.#echoes?.waitFor(tab.id)) continue;
      await this.#write(tab);
      this.#publishLabels(tabs);
      if (others.length === 0) break;
      written.add(tab.id);
    }
    if (this.#cli.isRunning()) this.#record.save();
    this.#inStep = true;
  }

  /** Groups panes into tabs, forgetting closed panes and the tabs that are no longer ours. */
  #review(panes: ListedPane[]): Tab[] {
    const { names, claims } = this.#record;
    const tabs = tabsOf(panes, names, this.#agents);
    for (const tab of tabs.values()) {
      const taker = claims.get(tab.id)?.taker;
      const stays = ({ pane_id, tab_id }: ListedPane): boolean => pane_id === taker && tab_id === tab.id;
      if (taker !== undefined && !(names.has(String(taker)) && panes.some(stays))) tab.name = undefined;
    }
    const open = new Set(panes.map((pane) => String(pane.pane_id)));
    for (const known of [names, this.#noted, this.#agents]) {
      for (const id of known.keys()) if (!open.has(id)) known.delete(id);
    }
    for (const { id, title } of tabs.values()) {
      const echoed = this.#isUsers(id, title) && this.#echoes?.claimFor(id, title);
      if (echoed) claims.set(id, echoed);
      const claim = claims.get(id);
      const undecorated = this.#isUsers(id, title) && claim?.titles.find((ours) => isDecorated(title, ours));
      if (undecorated && undecorated !== claim?.userTitle) {
        claims.set(id, { ...claim, titles: [title, undecorated], undecorated });
      }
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
    const { userTitle, undecorated } = this.#record.claims.get(tab.id) ?? {};
    const title = tab.name ? markedName(tab) : (userTitle ?? markedName(tab));
    return title === undecorated && isDecorated(tab.title, title) ? tab.title : title;
  }

  #publishLabels(tabs: Tab[]): void {
    this.#mailbox.publishLabels(() => {
      const labelled = tabs.map((tab) => {
        const { id, window, workspace, title } = tab;
        return { id, window, workspace, title, label: this.#labelFor(tab) };
      });
      return labelled.some(({ label }) => label) ? this.#forms.addTo(labelled) : [];
    });
  }

  #labelFor({ id, title, name, mark, hasAgent }: Tab): Label | undefined {
    if (!hasAgent && !name) return undefined;
    if (!this.#isUsers(id, title)) return { mark, name, is_stand_in: !name };
    return { mark, name: isGeneric(title, this.#genericNames) ? name : undefined };
  }

  async #write(tab: Tab): Promise<void> {
    const { claims } = this.#record;
    const title = this.#titleFor(tab);
    const { userTitle, taker, undecorated } = claims.get(tab.id) ?? {};
    const claim = (...titles: string[]): void => {
      claims.set(tab.id, { titles: undecorated ? [...titles, undecorated] : titles, userTitle, taker, undecorated });
    };
    // Saved first, and with both titles, as the watcher may be killed on either side of the write.
    claim(tab.title, title);
    this.#record.save();
    try {
      await this.#cli.run('set-tab-title', '--tab-id', String(tab.id), '--', title);
    } catch (error) {
      if (!(error instanceof PaneClosedError || error instanceof ServerEndedError)) throw error;
    }
    this.#echoes?.wrote(tab.id, title, userTitle);
    tab.title = title;
    if (title === (userTitle ?? '') && !tab.name) claims.delete(tab.id);
    else claim(title);
  }
}
