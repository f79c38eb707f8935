import type { ReactElement } from 'react';
import { causeOf } from '../../errors.ts';
import type { Tab } from '../../protocol/types.ts';
import { movement, press, type Command } from '../commands.ts';
import { HelpScreen } from '../help.tsx';
import type { Span } from '../parts/line.tsx';
import { bodyHeight, inputLine, Page, type Size } from '../parts/page.tsx';
import type { Screen, Shell } from '../screen.ts';
import type { Key } from '../terminal/keys.ts';
import { LineEditor } from '../terminal/line-editor.ts';
import { plain, plural } from '../text.ts';
import { theme } from '../theme.ts';
import { nextWaiting } from '../waiting.ts';
import { Actions } from './actions.ts';
import { details, WIDE } from './agent-row.tsx';
import { Body } from './body.tsx';
import { Selection } from './selection.ts';
import { statusLines, summary } from './status.ts';

/** A question at the foot of the list, which takes the keys until it is answered. */
interface Prompt {
  label: string;
  editor?: LineEditor;
  commands(): Command[];
  edited?(text: string): void;
}

export class ListScreen implements Screen {
  readonly #shell: Shell;
  readonly #selection: Selection;
  readonly #actions: Actions;
  readonly #body: Body;
  #prompt: Prompt | undefined;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.#selection = new Selection(shell.feed);
    this.#actions = new Actions(shell);
    this.#body = new Body(shell, this.#selection, this.#actions);
  }

  press(key: Key): void {
    const prompt = this.#prompt;
    this.#actions.notice = undefined;
    if (press(prompt?.commands() ?? this.#commands(), key) || !prompt?.editor) return;
    prompt.editor.press(key);
    prompt.edited?.(prompt.editor.text);
  }

  view(size: Size): ReactElement {
    const { feed } = this.#shell;
    const { tab, rows, index } = this.#selection;
    const prompt = this.#prompt;
    const notes = statusLines(feed, this.#actions, tab, size);
    if (prompt?.editor) notes.push(inputLine(prompt.label, prompt.editor, size.width));
    else if (prompt) notes.push([[prompt.label, theme.accent]]);
    const twoLines = this.#body.hasTwoLines({ ...size, height: bodyHeight(size.height, notes.length ? notes : ['']) });
    if (notes.length === 0) notes.push(tab && size.width < WIDE && !twoLines ? [[details(tab), theme.faint]] : []);

    const corner: Span[] = tab && !twoLines ? [[`${index + 1}/${rows.length} `, theme.faint]] : [];
    const heading = summary([...feed.tabs.values()], size.width - (corner[0]?.[0].length ?? 0));
    const hints = (prompt?.commands() ?? this.#commands()).filter(({ label }) => label);
    // Where few hints fit, the way out of a failure comes first.
    if (size.width < WIDE) hints.sort((a, b) => Number(b.label === 'Retry') - Number(a.label === 'Retry'));
    return (
      <Page {...size} heading={heading} corner={corner} notes={notes} hints={hints}>
        {this.#body.view({ ...size, height: bodyHeight(size.height, notes) }, twoLines, Date.now())}
      </Page>
    );
  }

  #commands(): Command[] {
    const shell = this.#shell;
    const { tab } = this.#selection;
    const waiting = nextWaiting(shell.feed.tabs.values(), shell.feed.here);
    const ifAny = (label: string): string => (tab ? label : '');
    return [
      ...movement((steps) => this.#selection.move(steps), this.#body.page),
      { key: 'Enter', label: ifAny('Jump'), help: 'Jump to the pane', run: () => this.#jump(tab) },
      { key: '/', label: ifAny('Search'), help: 'Search title, project, agent, workspace', run: () => this.#search() },
      {
        key: 'n',
        label: waiting ? 'Next waiting' : '',
        help: 'Jump to the agent that has waited longest',
        run: () => this.#toWaiting(waiting, true),
      },
      {
        key: 'Tab',
        label: '',
        help: 'Select the next waiting agent',
        run: () => this.#toWaiting(nextWaiting(shell.feed.tabs.values(), tab?.tabId), false),
      },
      ...(shell.feed.canTitle ? this.#titleCommands(tab) : []),
      {
        key: 'p',
        label: '',
        help: 'Show or hide the preview',
        run: () => (this.#body.showsPreview = !this.#body.showsPreview),
      },
      { key: 's', label: 'Settings', help: 'Settings', run: () => shell.holdKeys(this.#openSettings()) },
      // A stray Esc should not take away a pane that is meant to stay.
      {
        key: shell.sidebar ? 'q' : 'q Esc',
        names: shell.sidebar ? ['q'] : ['q', 'escape'],
        label: '',
        help: 'Quit',
        run: () => shell.quit(),
      },
      { key: '?', label: 'Help', run: () => shell.open(new HelpScreen(shell, this.#commands())) },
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
      { key: 'e', label: tab ? 'Rename' : '', help: 'Rename', run: () => tab && this.#rename(tab) },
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
        run: () => this.#titleAll(untitled),
      },
    ];
  }

  #jump(tab: Tab | undefined): void {
    if (!tab) return;
    this.#closePrompt();
    this.#selection.select(tab.tabId);
    void this.#actions.jump(tab);
  }

  #toWaiting(tab: Tab | undefined, jump: boolean): void {
    if (!tab) this.#actions.notice = { text: 'No agent is waiting for you.' };
    else if (jump) this.#jump(tab);
    else this.#selection.select(tab.tabId);
  }

  #search(): void {
    this.#prompt = {
      label: '/ ',
      editor: new LineEditor(),
      edited: (text) => this.#selection.search(text),
      commands: () => [
        ...movement((steps) => this.#selection.move(steps), this.#body.page, true),
        { key: 'Enter', label: 'Jump', run: () => this.#jump(this.#selection.tab) },
        this.#cancel('Back'),
      ],
    };
  }

  #rename({ tabId, title }: Tab): void {
    const editor = new LineEditor(plain(title ?? ''));
    const save = async (): Promise<void> => {
      if (await this.#actions.rename(tabId, editor.text)) this.#closePrompt();
    };
    const commands = (): Command[] => [
      { key: 'Enter', label: 'Save', run: () => this.#shell.holdKeys(save()) },
      { key: 'Ctrl-U', names: [], label: 'Clear', run: () => undefined },
      this.#cancel('Cancel'),
    ];
    this.#prompt = { label: 'Name: ', editor, commands };
  }

  /** Asks first, since each agent costs a model call. */
  #titleAll(count: number): void {
    if (count === 0) return void (this.#actions.notice = { text: 'No agent is in need of a title.' });
    const start = (): void => {
      this.#closePrompt();
      void this.#actions.titleAll();
    };
    const commands = (): Command[] => [
      { key: 'Enter', names: ['enter', 'y'], label: 'Yes', run: start },
      { ...this.#cancel('No'), names: ['escape', 'n', 'q'] },
    ];
    this.#prompt = { label: `Title ${plural(count, 'agent')}?`, commands };
  }

  #cancel(label: string): Command {
    return { key: 'Esc', names: ['escape'], label, run: () => this.#closePrompt() };
  }

  #closePrompt(): void {
    this.#prompt = undefined;
    this.#selection.search('');
  }

  async #openSettings(): Promise<void> {
    try {
      const [{ SettingsScreen }, installed] = await Promise.all([
        import('../settings/screen.tsx'),
        this.#shell.installedAgents(),
      ]);
      this.#shell.open(new SettingsScreen(this.#shell, installed, this.#selection.tab));
    } catch (error) {
      // An upgrade replaces the files that a long-running sidebar has yet to load.
      this.#actions.notice = {
        text: `Cannot open the settings (${causeOf(error)}). Start the TUI again.`,
        failed: true,
      };
    }
  }
}
