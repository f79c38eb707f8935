import { note, ok, type Finding } from '../../findings.ts';
import {
  RELEASED_VIEW,
  type Host,
  type Multiplexer,
  type PaneInfo,
  type PaneView,
  type ServerAddress,
  type ShellControl,
} from '../types.ts';
import { Cli, PaneClosedError } from './cli.ts';
import { Looks, shownPanes } from './looks.ts';
import { Mailbox } from './mailbox.ts';
import { findPane, listPanes, toPaneInfos, type ListedPane } from './panes.ts';
import { shellControl } from './shells.ts';
import { TabTitles } from './tab-titles.ts';
import { joinWrappedRows, safeText } from './text.ts';

/** One WezTerm GUI process or mux server. What the interface calls a window is a tab here. */
export class WeztermServer implements Multiplexer {
  readonly shells: ShellControl;
  readonly #cli: Cli;
  readonly #tabs: TabTitles;
  readonly #mailbox: Mailbox;
  #looks: Looks | undefined;

  constructor(address: ServerAddress, host: Host) {
    this.#cli = new Cli(address);
    this.shells = shellControl(this.#cli);
    this.#mailbox = new Mailbox(address);
    this.#tabs = new TabTitles(this.#cli, this.#mailbox, host.folder, address.pid === undefined);
  }

  /** Only the Lua module reports them, and it is optional. */
  get reportsTerminalTitles(): boolean {
    return this.#mailbox.hasModule();
  }

  isRunning(): boolean {
    return this.#cli.isRunning();
  }

  /** Tab titles need no set-up, and keys can only come from the user's config, through the Lua module. */
  async prepare(): Promise<void> {}

  async unprepare(): Promise<void> {
    await this.show(new Map((await this.panes()).map(({ id }) => [id, RELEASED_VIEW])));
  }

  async diagnose(subject: string): Promise<Finding[]> {
    // A mux server leaves its socket behind, so only a call shows that it has ended.
    await this.panes();
    return [
      this.isRunning()
        ? ok(subject, 'it answers')
        : note(subject, 'it has ended', 'Start it again if you still need it'),
    ];
  }

  async pane(id: string): Promise<PaneInfo | undefined> {
    return (await this.panes()).find((pane) => pane.id === id);
  }

  async panes(): Promise<PaneInfo[]> {
    return toPaneInfos(await listPanes(this.#cli));
  }

  async capture(id: string, historyLines: number, styled = false): Promise<string> {
    const { size } = await this.#openPane(id);
    // The default end lies past the last row, which makes WezTerm start too early.
    const range = [`--start-line=${-historyLines}`, `--end-line=${size.rows - 1}`];
    const text = await this.#cli.run('get-text', '--pane-id', id, ...range, ...(styled ? ['--escapes'] : []));
    return joinWrappedRows(text, size.cols);
  }

  safeText(text: string): string {
    return safeText(text);
  }

  async show(views: ReadonlyMap<string, PaneView>): Promise<void> {
    try {
      await this.#tabs.show(views);
    } finally {
      this.#looks?.follow();
    }
  }

  shownPanes(): Promise<string[]> {
    return shownPanes(this.#cli);
  }

  noteWindowName(id: string): Promise<void> {
    return this.#tabs.note(id);
  }

  takeWindow(id: string): Promise<void> {
    return this.#tabs.take(id);
  }

  resetWindow(id: string): Promise<string | undefined> {
    return this.#tabs.reset(id);
  }

  manualWindowName(id: string): Promise<string | undefined> {
    return this.#tabs.manualTitle(id);
  }

  renameWindow(id: string, name: string): Promise<void> {
    return this.#tabs.rename(id, name);
  }

  async focus(id: string): Promise<void> {
    this.#mailbox.askToRaise(await this.#openPane(id));
    await this.#cli.run('activate-pane', '--pane-id', id);
    await this.#tabs.refresh();
  }

  watchLayout(changed: () => void): () => void {
    let waiting: NodeJS.Timeout | undefined;
    const looks = (this.#looks = new Looks(this.#cli, this.#mailbox, () => this.#tabs.unseenPanes(), changed));
    const stop = this.#mailbox.watchLayout(() => {
      // A held-down key sends a burst.
      waiting ??= setTimeout(() => {
        waiting = undefined;
        looks.checkSoon();
        // If this fails, the next `show` repeats it and reports the cause.
        void this.#tabs.refresh().then(changed, changed);
      }, 30);
    });
    return () => {
      clearTimeout(waiting);
      looks.stop();
      stop();
    };
  }

  async #openPane(id: string): Promise<ListedPane> {
    const pane = findPane(await listPanes(this.#cli), id);
    if (!pane) throw new PaneClosedError();
    return pane;
  }
}
