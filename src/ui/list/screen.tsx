import type { ReactElement } from 'react';
import { causeOf } from '../../errors.ts';
import { nextWaiting } from '../../protocol/next-waiting.ts';
import type { Tab } from '../../protocol/types.ts';
import { HelpScreen } from '../help.tsx';
import { movement, press, type Command } from '../key-bindings.ts';
import type { Span } from '../parts/line.tsx';
import { bodySize, inputLine, Page, type Size } from '../parts/page.tsx';
import type { App, Screen } from '../screen.ts';
import type { Key } from '../terminal/keys.ts';
import { theme } from '../theme.ts';
import { Actions } from './actions.ts';
import { details, WIDE } from './agent-row.tsx';
import { Body } from './body.tsx';
import { Prompts } from './prompts.ts';
import { Selection } from './selection.ts';
import { statusLines, summary } from './status.ts';

export class ListScreen implements Screen {
  readonly #app: App;
  readonly #selection: Selection;
  readonly #actions: Actions;
  readonly #body: Body;
  readonly #prompts: Prompts;

  constructor(app: App) {
    this.#app = app;
    this.#selection = new Selection(app.feed);
    this.#actions = new Actions(app);
    this.#body = new Body(app, this.#selection, this.#actions);
    this.#prompts = new Prompts(app, this.#selection, this.#actions);
  }

  press(key: Key): void {
    const prompt = this.#prompts.open;
    this.#actions.notice = undefined;
    if (press(prompt?.commands ?? this.#commands(), key) || !prompt?.editor) return;
    prompt.editor.press(key);
    prompt.edited?.(prompt.editor.text);
  }

  view(size: Size): ReactElement {
    const { feed } = this.#app;
    const { tab, rows, index } = this.#selection;
    const prompt = this.#prompts.open;
    const notes = statusLines(feed, this.#actions, tab, size);
    if (prompt?.editor) notes.push(inputLine(prompt.label, prompt.editor, size.width));
    else if (prompt) notes.push([[prompt.label, theme.accent]]);
    const twoLines = this.#body.hasTwoLines(bodySize(size, Math.max(1, notes.length)));
    if (notes.length === 0) notes.push(tab && size.width < WIDE && !twoLines ? [[details(tab), theme.faint]] : []);

    const corner: Span[] = tab && !twoLines ? [[`${index + 1}/${rows.length} `, theme.faint]] : [];
    const heading = summary([...feed.tabs.values()], size.width - (corner[0]?.[0].length ?? 0));
    const hints = (prompt?.commands ?? this.#commands()).filter(({ label }) => label);
    return (
      <Page {...size} heading={heading} corner={corner} notes={notes} hints={hints}>
        {this.#body.view(bodySize(size, notes.length), twoLines, Date.now())}
      </Page>
    );
  }

  /** The commands, most important first, because a narrow footer drops hints from the end. */
  #commands(): Command[] {
    const app = this.#app;
    const { feed } = app;
    const body = this.#body;
    const { tab } = this.#selection;
    const waiting = nextWaiting(feed.tabs.values(), feed.here);
    const selectWaiting = (): void => this.#toWaiting(nextWaiting(feed.tabs.values(), tab?.tabId), false);
    const search = (): void => this.#prompts.search(() => this.#jump(this.#selection.tab), body.page);
    const titleCommands = feed.canTitle ? this.#titleCommands(tab) : [];
    return [
      ...movement((steps) => this.#selection.move(steps), body.page),
      { key: 'Enter', label: tab ? 'Jump' : '', help: 'Jump to the pane', run: () => this.#jump(tab) },
      ...titleCommands.slice(0, 1),
      {
        key: 'n',
        label: waiting ? 'Next waiting' : '',
        help: 'Jump to the agent that has waited longest',
        run: () => this.#toWaiting(waiting, true),
      },
      { key: 'Tab', label: '', help: 'Select the next waiting agent', run: selectWaiting },
      { key: '/', label: tab ? 'Search' : '', help: 'Search title, project, agent, workspace', run: search },
      ...titleCommands.slice(1),
      { key: 'p', label: '', help: 'Show or hide the preview', run: () => (body.showsPreview = !body.showsPreview) },
      { key: 's', label: 'Settings', help: 'Settings', run: () => app.holdKeys(this.#openSettings()) },
      // Esc does not close the sidebar, which is meant to stay open.
      {
        key: 'q',
        names: app.sidebar ? ['q'] : ['q', 'escape'],
        label: 'Quit',
        help: 'Quit',
        run: () => app.quit(),
      },
      { key: '?', label: 'Help', run: () => app.open(new HelpScreen(app, this.#commands())) },
    ];
  }

  #titleCommands(tab: Tab | undefined): Command[] {
    const actions = this.#actions;
    const busy = tab !== undefined && actions.isBusy(tab);
    const verb = busy ? 'Generating…' : tab?.status === 'failed' ? 'Retry' : tab?.title ? 'Regenerate' : 'Generate';
    const untitled = actions.progress ? 0 : actions.untitled().length;
    return [
      {
        key: 'r',
        label: tab ? verb : '',
        help: 'Generate or regenerate the title',
        disabled: busy,
        run: () => tab && actions.generate(tab),
      },
      { key: 'e', label: tab ? 'Rename' : '', help: 'Rename', run: () => tab && this.#prompts.rename(tab) },
      {
        key: 'x',
        label: tab?.source === 'manual' ? 'Reset' : '',
        help: 'Reset: drop your own name',
        run: () => tab && actions.reset(tab),
      },
      {
        key: 'a',
        label: untitled ? 'Title all' : '',
        help: 'Title all untitled agents',
        disabled: actions.progress !== undefined,
        run: () => this.#prompts.titleAll(untitled),
      },
    ];
  }

  #jump(tab: Tab | undefined): void {
    if (!tab) return;
    this.#prompts.close();
    this.#selection.select(tab.tabId);
    void this.#actions.jump(tab);
  }

  #toWaiting(tab: Tab | undefined, jump: boolean): void {
    if (!tab) this.#actions.notice = { text: 'No agent is waiting for you.' };
    else if (jump) this.#jump(tab);
    else this.#selection.select(tab.tabId);
  }

  async #openSettings(): Promise<void> {
    try {
      const [{ SettingsScreen }, installed] = await Promise.all([
        import('../settings/screen.tsx'),
        this.#app.installedAgents(),
      ]);
      this.#app.open(new SettingsScreen(this.#app, installed, this.#selection.tab));
    } catch (error) {
      // An upgrade replaces the files that a long-running sidebar has yet to load.
      this.#actions.notice = {
        text: `Cannot open the settings (${causeOf(error)}). Start the TUI again.`,
        failed: true,
      };
    }
  }
}
