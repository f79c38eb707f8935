import { genericPattern } from '../../text/labels.ts';
import { MARKS, type PaneView } from '../types.ts';
import { quote } from './text.ts';

/** The options for a server as a whole: the count of agents that need the user, and the names that say nothing. */
export class LabelGlobals {
  #written = new Map<string, string>();

  /** The commands for those that have changed. */
  commands(views: Iterable<PaneView>, genericNames: readonly string[] | undefined): string[] {
    const marks = Array.from(views, ({ mark }) => mark);
    const counts = Object.values(MARKS).map((mark) => [mark, marks.filter((each) => each === mark).length] as const);
    const attention = counts.flatMap(([mark, count]) => (count > 0 ? `${mark}${count}` : [])).join(' ');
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
