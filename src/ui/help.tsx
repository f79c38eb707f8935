import type { ReactElement } from 'react';
import { clamp, movement, press, type Command } from './key-bindings.ts';
import { Line, type Span } from './parts/line.tsx';
import { bodySize, Page, type Size } from './parts/page.tsx';
import type { App, Screen } from './screen.ts';
import type { Key } from './terminal/keys.ts';
import { fit, wrap } from './text.ts';
import { spinner, STATES, theme, type Style } from './theme.ts';

const KEY_WIDTH = 10;

type Item = [symbol: string, style: Style, meaning: string];

const LEGEND: Item[] = [
  [STATES.waiting.icon, theme.alert, 'Waiting for you'],
  [STATES.working.icon, STATES.working.style, 'Working'],
  [STATES.idle.icon, STATES.idle.style, 'Idle'],
  [spinner(0), theme.accent, 'A title is on its way'],
  ['✗', theme.error, 'The last title failed'],
  ['✎', theme.faint, 'Named by you'],
  ['italic', theme.draft, 'A draft title'],
  ['3m', theme.faint, 'Time in this state'],
];

export class HelpScreen implements Screen {
  readonly #app: App;
  readonly #items: Item[];
  #top = 0;
  #page = 1;

  constructor(app: App, commands: readonly Command[]) {
    this.#app = app;
    const keys = commands.flatMap(({ key, help }): Item[] => (help ? [[key, theme.accent, help]] : []));
    const blank: Item = ['', theme.faint, ''];
    this.#items = [blank, ...keys, blank, ...LEGEND];
  }

  press(key: Key): void {
    if (['escape', 'q', '?', 'enter'].includes(key.name)) this.#app.back();
    else
      press(
        movement((steps) => (this.#top = clamp(this.#top + steps, 1000)), this.#page),
        key,
      );
  }

  view({ width, height }: Size): ReactElement {
    const lines = this.#items.flatMap(([symbol, style, meaning]) =>
      wrap(meaning, width - KEY_WIDTH - 1, 4).map((text, index): Span[] => [
        [` ${fit(index ? '' : symbol, KEY_WIDTH)}`, style],
        [text],
      ]),
    );
    this.#page = bodySize({ width, height }, 0).height;
    this.#top = clamp(this.#top, lines.length - this.#page + 1);
    const hints = [
      ...(lines.length > this.#page ? [{ key: '↑↓', label: 'Scroll' }] : []),
      { key: 'Esc', label: 'Back' },
    ];
    return (
      <Page width={width} height={height} heading={[['Help', theme.strong]]} notes={[]} hints={hints}>
        {lines.slice(this.#top, this.#top + this.#page).map((spans, index) => (
          <Line key={index} width={width} left={spans} />
        ))}
      </Page>
    );
  }
}
