import type { Tab } from '../../protocol/types.ts';
import { plain } from '../../text/plain.ts';
import { movement, type Command } from '../key-bindings.ts';
import type { App } from '../screen.ts';
import { LineEditor } from '../terminal/line-editor.ts';
import { plural } from '../text.ts';
import type { Actions } from './actions.ts';
import type { Selection } from './selection.ts';

interface Prompt {
  label: string;
  editor?: LineEditor;
  commands: Command[];
  edited?(text: string): void;
}

/** The questions at the foot of the list. An open one takes the keys until it is answered. */
export class Prompts {
  open: Prompt | undefined;
  readonly #app: App;
  readonly #selection: Selection;
  readonly #actions: Actions;

  constructor(app: App, selection: Selection, actions: Actions) {
    this.#app = app;
    this.#selection = selection;
    this.#actions = actions;
  }

  search(jump: () => void, page: number): void {
    this.open = {
      label: '/ ',
      editor: new LineEditor(),
      edited: (text) => this.#selection.search(text),
      commands: [
        ...movement((steps) => this.#selection.move(steps), page, true),
        { key: 'Enter', label: 'Jump', run: jump },
        this.#cancel('Back'),
      ],
    };
  }

  rename({ tabId, title }: Tab): void {
    const editor = new LineEditor(plain(title ?? ''));
    const save = async (): Promise<void> => {
      if (await this.#actions.rename(tabId, editor.text)) this.close();
    };
    const commands = [
      { key: 'Enter', label: 'Save', run: () => this.#app.holdKeys(save()) },
      { key: 'Ctrl-U', names: ['ctrl+u'], label: 'Clear', run: () => editor.clear() },
      this.#cancel('Cancel'),
    ];
    this.open = { label: 'Name: ', editor, commands };
  }

  /** Asks first, since each agent costs a model call. */
  titleAll(count: number): void {
    if (count === 0) {
      this.#actions.notice = { text: 'No agent is in need of a title.' };
      return;
    }
    const start = (): void => {
      this.close();
      void this.#actions.titleAll();
    };
    const commands = [
      { key: 'Enter', names: ['enter', 'y'], label: 'Yes', run: start },
      { ...this.#cancel('No'), names: ['escape', 'n', 'q'] },
    ];
    this.open = { label: `Title ${plural(count, 'agent')}?`, commands };
  }

  close(): void {
    this.open = undefined;
    this.#selection.search('');
  }

  #cancel(label: string): Command {
    return { key: 'Esc', names: ['escape'], label, run: () => this.close() };
  }
}
