import type { ReactElement } from 'react';
import { causeOf } from '../../errors.ts';
import type { Tab } from '../../protocol/types.ts';
import { readSettings } from '../../settings/read.ts';
import { defaults, fields, type Settings } from '../../settings/schema.ts';
import { fieldOf, parseValue, showValue } from '../../settings/validate.ts';
import { writeSettings } from '../../settings/write.ts';
import { plain } from '../../text/plain.ts';
import { HelpScreen } from '../help.tsx';
import { press, type Command } from '../key-bindings.ts';
import type { Span } from '../parts/line.tsx';
import { bodySize, inputLine, Page, paragraph, type Size } from '../parts/page.tsx';
import type { App, Screen } from '../screen.ts';
import type { Key } from '../terminal/keys.ts';
import { LineEditor } from '../terminal/line-editor.ts';
import { theme } from '../theme.ts';
import { ChoiceScreen } from './choice-screen.tsx';
import { Menu } from './menu.tsx';
import { providerNote } from './providers.ts';
import { Trial } from './trial.ts';

/** Stands for a line break while a value is edited on one line. */
const BREAK = '↵';

/** Every field of the schema. A change is written at once, and the watcher follows the file. */
export class SettingsScreen implements Screen {
  readonly #app: App;
  readonly #installed: ReadonlySet<string>;
  readonly #menu = new Menu([...fields.keys()]);
  readonly #trial: Trial;
  #settings: Settings = defaults;
  #fileError: string | undefined;
  #error: string | undefined;
  #editor: LineEditor | undefined;

  constructor(app: App, installed: readonly string[], tab: Tab | undefined) {
    this.#app = app;
    // An agent that is running counts as installed, even if the popup's PATH lacks it.
    this.#installed = new Set([...installed, ...[...app.feed.tabs.values()].flatMap(({ agent }) => agent ?? [])]);
    this.#trial = new Trial(app, tab);
  }

  press(key: Key): void {
    this.#error = undefined;
    this.#read();
    if (!press(this.#commands(), key)) this.#editor?.press(key);
  }

  view(size: Size): ReactElement {
    this.#read();
    const error = this.#error ?? this.#fileError;
    const notes: Span[][] = [
      [['─'.repeat(Math.max(0, size.width - 2)), theme.faint]],
      ...(error
        ? paragraph(error, theme.error, size)
        : paragraph(fieldOf(this.#menu.selected).description, undefined, size)),
      ...(this.#editor ? [inputLine('❯ ', this.#editor, size.width)] : this.#trial.lines(size)),
    ];
    const hints = this.#commands().filter(({ label }) => label);
    return (
      <Page {...size} heading={[['Settings', theme.strong]]} notes={notes} hints={hints}>
        {this.#menu.view(bodySize(size, notes.length), (key) => this.#shown(key))}
      </Page>
    );
  }

  #commands(): Command[] {
    const app = this.#app;
    const key = this.#menu.selected;
    const editor = this.#editor;
    if (editor) {
      return [
        {
          key: 'Enter',
          label: 'Save',
          run: () => this.#save(key, () => parseValue(key, editor.text.replaceAll(BREAK, '\n'))),
        },
        { key: 'Esc', names: ['escape'], label: 'Cancel', run: () => (this.#editor = undefined) },
      ];
    }
    const trial = this.#trial;
    const tryIt: Command = {
      key: 't',
      label: 'Try it',
      help: 'Title a sample with these settings',
      disabled: trial.running,
      run: () => trial.run(),
    };
    return [
      ...this.#menu.commands(),
      {
        key: 'Enter',
        names: ['enter', ' '],
        label: 'Change',
        help: 'Switch, choose or edit',
        run: () => this.#change(key),
      },
      ...(app.feed.canTitle ? [tryIt] : []),
      { key: 'd', label: 'Default', help: 'Go back to the default', run: () => this.#change(key, true) },
      { key: '?', label: 'Help', run: () => app.open(new HelpScreen(app, this.#commands())) },
      { key: 'Esc', names: ['escape', 'q'], label: 'Back', help: 'Back to the agents', run: () => app.back() },
    ];
  }

  /** For typed values the default is put in the editor and not yet saved, so that a wrong key loses no text. */
  #change(key: string, toDefault = false): void {
    const { kind, choices = [], initial } = fieldOf(key);
    const value = this.#valueOf(key);
    if (kind === 'switch') this.#save(key, () => (toDefault ? initial : !value));
    else if (kind !== 'choice') this.#editor = new LineEditor(editable(toDefault ? initial : value));
    else if (toDefault) this.#save(key, () => initial);
    else {
      const noteOn = (choice: string): Span =>
        key === 'provider' ? providerNote(choice, this.#settings, this.#installed) : [''];
      const choose = (choice: string): void => this.#save(key, () => choice);
      this.#app.open(new ChoiceScreen(this.#app, { key, choices, current: String(value), noteOn, choose }));
    }
  }

  #save(key: string, value: () => unknown): void {
    try {
      writeSettings([[key, value()]]);
      this.#editor = undefined;
      this.#trial.forget();
      void this.#app.feed.greet();
    } catch (error) {
      this.#error = causeOf(error);
    }
  }

  /** Reads the file each time, as another client or an editor may have changed it. */
  #read(): void {
    try {
      this.#settings = readSettings();
      this.#fileError = undefined;
    } catch (error) {
      this.#fileError = causeOf(error);
    }
  }

  #valueOf(key: string): unknown {
    return this.#settings[key as keyof Settings];
  }

  #shown(key: string): Span {
    const value = this.#valueOf(key);
    if (this.#fileError) return ['?', theme.faint];
    if (typeof value === 'boolean') return value ? ['● on', theme.good] : ['○ off', theme.faint];
    const text = editable(value);
    return text === '' || text === '{}' ? ['not set', theme.faint] : [text];
  }
}

function editable(value: unknown): string {
  return plain((Array.isArray(value) ? value.join(' ') : showValue(value)).replace(/\r?\n/g, BREAK));
}
