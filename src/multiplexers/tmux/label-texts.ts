import { fitLabels, genericPattern } from '../../text/labels.ts';
import { MARKS, type PaneView } from '../types.ts';
import { fitsOf, MOST_FITTED_WINDOWS } from './label-formats.ts';
import { quote } from './text.ts';

/** Works out what labels need beyond each pane's own view, and remembers what tmux has been told of that. */
export class LabelTexts {
  #globals = new Map<string, string>();
  #fits = new Map<string, string>();
  #fittedNames = '';

  /** The commands for the server as a whole: the count of agents that need the user, and the names that say nothing. */
  globalCommands(views: Iterable<PaneView>, genericNames: readonly string[] | undefined): string[] {
    const marks = Array.from(views, ({ mark }) => mark);
    const counts = Object.values(MARKS).map((mark) => [mark, marks.filter((each) => each === mark).length] as const);
    const attention = counts.flatMap(([mark, count]) => (count > 0 ? `${mark}${count}` : [])).join(' ');
    const before = this.#globals;
    this.#globals = new Map(before).set('@alera_attention', attention);
    if (genericNames) this.#globals.set('@alera_generic', genericPattern(genericNames, '[^[:alnum:]]'));
    return [...this.#globals].flatMap(([name, value]) =>
      before.get(name) === value ? [] : `set -g ${name} ${quote(value)}`,
    );
  }

  /** The panes whose shortened names have changed. One new name can change what tells another from its neighbours. */
  changedFits(views: ReadonlyMap<string, PaneView>): [pane: string, fits: string][] {
    const named = [...views].flatMap(([pane, { name, workspace }]) => (name ? { pane, name, workspace } : []));
    const names = JSON.stringify(named.sort((a, b) => (a.pane < b.pane ? -1 : 1)));
    if (names === this.#fittedNames) return [];
    this.#fittedNames = names;

    const before = this.#fits;
    this.#fits = new Map();
    for (const workspace of new Set(named.map((each) => each.workspace))) {
      const neighbours = named.filter((each) => each.workspace === workspace);
      if (neighbours.length > MOST_FITTED_WINDOWS) continue;
      const fitters = fitLabels(neighbours.map(({ name }) => name));
      for (const [index, { pane, name }] of neighbours.entries())
        this.#fits.set(pane, fitsOf(name, fitters[index] ?? String));
    }
    const panes = new Set([...before.keys(), ...this.#fits.keys()]);
    return [...panes].flatMap((pane) =>
      before.get(pane) === this.#fits.get(pane) ? [] : [[pane, this.#fits.get(pane) ?? '']],
    );
  }

  /** A pane that loses its name loses the shortened forms with it. */
  forgetPane(id: string): void {
    if (this.#fits.delete(id)) this.#fittedNames = '';
  }

  /** After a failed write, so that everything is sent again. */
  forget(): void {
    this.#globals.clear();
    this.#fits.clear();
    this.#fittedNames = '';
  }
}
