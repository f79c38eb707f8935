import type { ReactElement } from 'react';
import { clamp, movement, type Command } from '../key-bindings.ts';
import { Line, type Span } from '../parts/line.tsx';
import { scrolled, type Size } from '../parts/page.tsx';
import { fit } from '../text.ts';

/** Names with a value beside each, one of them selected. */
export class Menu {
  readonly #names: readonly string[];
  #index: number;
  #top = 0;
  #page = 1;

  constructor(names: readonly string[], selected?: string) {
    this.#names = names;
    this.#index = Math.max(0, names.indexOf(selected ?? ''));
  }

  get selected(): string {
    return this.#names[this.#index] ?? '';
  }

  commands(): Command[] {
    return movement((steps) => (this.#index = clamp(this.#index + steps, this.#names.length)), this.#page);
  }

  view({ width, height }: Size, valueOf: (name: string) => Span): ReactElement[] {
    const nameWidth = Math.min(Math.max(...this.#names.map(({ length }) => length)), width - 9);
    this.#page = height;
    this.#top = scrolled(this.#top, [this.#index, this.#index], height, this.#names.length);
    return this.#names.slice(this.#top, this.#top + height).map((name) => {
      const selected = name === this.selected;
      // On a narrow screen, a short name leaves its room to the value.
      const label = width < 48 && name.length < nameWidth ? name : fit(name, nameWidth);
      const [value, style] = valueOf(name);
      const room = width - label.length - 4;
      const left: Span[] = [[`${selected ? '❯' : ' '} ${label}  `]];
      const shown: Span = [fit(value, room).trimEnd(), style];
      return width < 48 ? (
        <Line key={name} width={width} left={left} right={[shown]} selected={selected} />
      ) : (
        <Line key={name} width={width} left={[...left, shown]} selected={selected} />
      );
    });
  }
}
