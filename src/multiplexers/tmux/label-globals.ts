import { countEach } from '../../text/count.ts';
import { genericPattern } from '../../text/labels.ts';
import { MARKS, type PaneView } from '../types.ts';
import { quote } from './text.ts';

/** The options for a server as a whole: the count of agents that need the user, and the names that say nothing. */
export class LabelGlobals {
  #written = new Map<string, string>();

  /** The commands for those that have changed. */
  commands(views: Iterable<PaneView>, genericNames: readonly string[] | undefined): string[] {
    const counts = countEach(Array.from(views, ({ mark }) => mark));
    const attention = Object.values(MARKS)
      .flatMap((mark) => (counts.has(mark) ? `${mark}${counts.get(mark)}` : []))
      .join(' ');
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
