import { genericPattern } from '../../text/labels.ts';
import { MARKS, type PaneView } from '../types.ts';
import { quote } from './text.ts';

/** The options for a server as a whole: the count of agents that need the user, and the names that say nothing. */
export class LabelGlobals {
  readonly #panesByMark = new Map<string, Set<string>>(Object.values(MARKS).map((mark) => [mark, new Set()]));
  #written = new Map<string, string>();

  /** The commands for those that change with these panes' new views. */
  commands(views: ReadonlyMap<string, PaneView>): string[] {
    for (const [mark, panes] of this.#panesByMark) {
      for (const [id, view] of views) {
        if (view.mark === mark) panes.add(id);
        else panes.delete(id);
      }
    }
    const attention = [...this.#panesByMark]
      .flatMap(([mark, { size }]) => (size > 0 ? `${mark}${size}` : []))
      .join(' ');
    const genericNames = [...views.values()].find((view) => view.genericNames)?.genericNames;
    const before = this.#written;
    this.#written = new Map(before).set('@alera_attention', attention);
    if (genericNames) this.#written.set('@alera_generic', genericPattern(genericNames, '[^[:alnum:]]'));
    return [...this.#written].flatMap(([name, value]) =>
      before.get(name) === value ? [] : `set -g ${name} ${quote(value)}`,
    );
  }

  /** After a failed write, so that everything is sent again. */
  forget(): void {
    this.#written.clear();
  }
}
