import type { Cli } from './cli.ts';
import type { Mailbox } from './mailbox.ts';
import { listClients, listPanes, type ListedClient } from './panes.ts';

const POLL_MS = 2500;
/** A GUI reports a new tab before it paints it, and only the painting tells the server of the focus. */
const AFTER_REPORT_MS = 300;

/** The panes on screen in each tab that has a client's focus. */
export async function shownPanes(cli: Cli, justListed?: ListedClient[]): Promise<string[]> {
  const focused = focusedIn(justListed ?? (await listClients(cli)));
  const panes = focused.length > 0 ? await listPanes(cli) : [];
  const tabs = new Set(panes.filter(({ pane_id }) => focused.includes(pane_id)).map(({ tab_id }) => tab_id));
  const zoomedTabs = new Set(panes.filter(({ is_zoomed }) => is_zoomed).map(({ tab_id }) => tab_id));
  return panes
    .filter(({ tab_id, is_zoomed }) => tabs.has(tab_id) && (is_zoomed || !zoomedTabs.has(tab_id)))
    .map(({ pane_id }) => String(pane_id));
}

/** Notices a look at an unseen pane. It has a timer only while there is one, and polls only without the Lua module. */
export class Looks {
  readonly #cli: Cli;
  readonly #mailbox: Mailbox;
  readonly #unseen: () => string[];
  readonly #looked: () => void;
  #timer: NodeJS.Timeout | undefined;
  /** The focus at the last look. Undefined when the next one must ask, whatever the module says. */
  #focus: string | undefined;
  #followed = '';
  #isStopped = false;

  constructor(cli: Cli, mailbox: Mailbox, unseen: () => string[], looked: () => void) {
    this.#cli = cli;
    this.#mailbox = mailbox;
    this.#unseen = unseen;
    this.#looked = looked;
  }

  /** For when marks may have changed. A look may have come just before a new mark did. */
  follow(): void {
    const unseen = this.#unseen().join();
    if (unseen !== this.#followed) this.checkSoon();
    this.#followed = unseen;
  }

  checkSoon(): void {
    this.#focus = undefined;
    this.#checkAfter(AFTER_REPORT_MS);
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  #checkAfter(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#isStopped || this.#unseen().length === 0 || !this.#cli.isRunning()) return;
    const timer = setTimeout(async () => {
      await this.#check().catch(() => (this.#focus = undefined));
      if (this.#timer === timer) this.#checkAfter(POLL_MS);
    }, delay).unref();
    this.#timer = timer;
  }

  async #check(): Promise<void> {
    const before = this.#focus;
    if (this.#unseen().length === 0 || (before !== undefined && this.#mailbox.hasModule())) return;
    this.#focus = '';
    const clients = (await listClients(this.#cli)).filter((client) => client.focused_pane_id !== null);
    const focus = focusedIn(clients).join();
    if (this.#focus !== undefined) this.#focus = focus;
    // A user who types may also have unzoomed a tab, or moved a pane into it.
    if (focus === before && !clients.some(({ idle_time }) => idle_time.secs * 1000 <= POLL_MS)) return;
    const shown = await shownPanes(this.#cli, clients);
    if (this.#unseen().some((id) => shown.includes(id))) this.#looked();
  }
}

function focusedIn(clients: ListedClient[]): number[] {
  return clients.flatMap(({ focused_pane_id }) => focused_pane_id ?? []);
}
