import { fitLabels, NARROWEST_LABEL } from '../../text/labels.ts';
import { displayWidth } from '../../text/width.ts';
import type { PaneView } from '../types.ts';
import { dropCachedList } from './label-cache.ts';
import { FIT_OPTION } from './label-copies.ts';
import { MOST_FITTED_WINDOWS } from './label-formats.ts';
import type { Scripts } from './run.ts';
import { quote, safeText } from './text.ts';

/** A name's shortened forms follow it after this long, so that they never delay a draft. */
const DELAY_MS = 40;

/** By pane, its name at each width that it exceeds, from the narrowest on. */
type Fits = Map<string, string[]>;

/** Keeps the shortened forms of each pane's name in its options. `@alera_fits` counts them, for the next watcher. */
export class LabelFits {
  readonly #server: Scripts;
  readonly #views: ReadonlyMap<string, PaneView>;
  /** Undefined until tmux has been asked, and after a failed write. */
  #written: Fits | undefined;
  #writtenNames = '';
  #timer: NodeJS.Timeout | undefined;
  #lastWrite: Promise<void> = Promise.resolve();

  constructor(server: Scripts, views: ReadonlyMap<string, PaneView>) {
    this.#server = server;
    this.#views = views;
  }

  writeSoon(): void {
    this.#timer ??= setTimeout(() => void this.writeNow(), DELAY_MS).unref();
  }

  writeNow(): Promise<void> {
    this.cancel();
    this.#lastWrite = this.#lastWrite.then(() => this.#write()).catch(() => (this.#written = undefined));
    return this.#lastWrite;
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** All names are fitted anew, since one new name can change what tells another from its neighbours. */
  async #write(): Promise<void> {
    const named = [...this.#views].flatMap(([pane, { name, workspace }]) => (name ? { pane, name, workspace } : []));
    const names = JSON.stringify(named.sort((a, b) => (a.pane < b.pane ? -1 : 1)));
    if (this.#written && names === this.#writtenNames) return;
    const before = this.#written ?? (await this.#leftOver());
    const after: Fits = new Map();
    for (const workspace of new Set(named.map((each) => each.workspace))) {
      const neighbours = named.filter((each) => each.workspace === workspace);
      if (neighbours.length > MOST_FITTED_WINDOWS) continue;
      const fitters = fitLabels(neighbours.map(({ name }) => name));
      for (const [index, { pane, name }] of neighbours.entries())
        after.set(pane, fitsOf(name, fitters[index] ?? String));
    }
    const lines = [...new Set([...before.keys(), ...after.keys()])].flatMap((pane) => {
      const commands = changeFits(pane, before.get(pane) ?? [], after.get(pane) ?? []);
      return commands.length > 0 ? this.#server.inPane(pane, [...commands, dropCachedList(pane)].join(' ; ')) : [];
    });
    if (lines.length > 0) await this.#server.run(lines.join('\n'));
    this.#written = after;
    this.#writtenNames = names;
  }

  /** What an earlier watcher has written. Only the count is known, so each text is taken to differ from ours. */
  async #leftOver(): Promise<Fits> {
    const rows = (await this.#server.run(`list-panes -a -F '#{pane_id} #{@alera_fits}'`)).matchAll(
      /^(%\d+) (\d\d?\d?)$/gm,
    );
    return new Map(Array.from(rows, ([, pane = '', count]) => [pane, Array<string>(Number(count)).fill('')]));
  }
}

function fitsOf(name: string, fit: (width: number) => string): string[] {
  // A cut can leave a `#` at the end, where it would join the theme's next style.
  return Array.from({ length: displayWidth(name) - NARROWEST_LABEL }, (_, index) =>
    safeText(fit(NARROWEST_LABEL + index)),
  );
}

function changeFits(pane: string, before: readonly string[], after: readonly string[]): string[] {
  const change = (option: string, old: string | undefined, value: string | undefined): string[] => {
    if (old === value) return [];
    return [value === undefined ? `set -pu -t ${pane} ${option}` : `set -p -t ${pane} ${option} ${quote(value)}`];
  };
  const count = ({ length }: readonly string[]): string | undefined => (length > 0 ? `${length}` : undefined);
  const longer = before.length > after.length ? before : after;
  return [
    ...change('@alera_fits', count(before), count(after)),
    ...longer.flatMap((_, index) => change(`${FIT_OPTION}${NARROWEST_LABEL + index}`, before[index], after[index])),
  ];
}
