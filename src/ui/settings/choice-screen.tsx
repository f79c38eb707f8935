import type { ReactElement } from 'react';
import { press, type Command } from '../key-bindings.ts';
import type { Span } from '../parts/line.tsx';
import { bodySize, Page, type Size } from '../parts/page.tsx';
import type { App, Screen } from '../screen.ts';
import type { Key } from '../terminal/keys.ts';
import { theme } from '../theme.ts';
import { Menu } from './menu.tsx';

interface Question {
  key: string;
  choices: readonly string[];
  current: string;
  noteOn(choice: string): Span;
  choose(choice: string): void;
}

export class ChoiceScreen implements Screen {
  readonly #app: App;
  readonly #question: Question;
  readonly #menu: Menu;

  constructor(app: App, question: Question) {
    this.#app = app;
    this.#question = question;
    this.#menu = new Menu(question.choices, question.current);
  }

  press(key: Key): void {
    press(this.#commands(), key);
  }

  view(size: Size): ReactElement {
    const { key, noteOn } = this.#question;
    const hints = this.#commands().filter(({ label }) => label);
    return (
      <Page {...size} heading={[['Settings', theme.strong], [` · ${key}`]]} notes={[]} hints={hints}>
        {this.#menu.view(bodySize(size, 0), noteOn)}
      </Page>
    );
  }

  #commands(): Command[] {
    const choose = (): void => {
      this.#app.back();
      this.#question.choose(this.#menu.selected);
    };
    return [
      ...this.#menu.commands(),
      { key: 'Enter', names: ['enter', ' '], label: 'Choose', run: choose },
      { key: 'Esc', names: ['escape', 'q'], label: 'Back', run: () => this.#app.back() },
    ];
  }
}
