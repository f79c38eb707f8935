import { hasSubstance, USER_MARK } from './clean.ts';
import type { ScreenStyle } from './style.ts';

/** Output that keeps changing is not waited out for longer than this many looks. */
const BUSY_LOOKS = 8;
/** A pause in a slow start-up, or in typing under a completion menu, must not pass for the end of some work. */
const STILL_LOOKS = 3;
const LONGEST_BANNER_LINES = 30;
/** An input prompt, after which the user's messages will be marked, or a question. */
const AWAITS_INPUT = /^ *[>❯›]( |$)|[[(]y\/n[)\]]\W*$/i;

export interface Look {
  /** As `cleanScreen` returns it. */
  screen: string;
  lastRow: string;
  /** The agent has said that a turn is over, so what shows is no mere banner. */
  hasWorked: boolean;
}

/** Tells, from one look at a pane after another, when its output has become more than a start-up banner. */
export class OutputWatch {
  readonly #habits: ScreenStyle['habits'];
  #previous: string | undefined;
  #banner: Set<string> | undefined;
  #marksMessages = false;
  #stillLooks = 0;
  #busyLooks = 0;

  constructor({ habits }: ScreenStyle) {
    this.#habits = habits;
  }

  isReady({ screen, lastRow, hasWorked }: Look): boolean {
    this.#stillLooks = screen === this.#previous ? this.#stillLooks + 1 : 0;
    this.#previous = screen;
    const lines = screen.split('\n');
    // The user's own messages, where they can be told, need no guess at where the banner ends.
    const isUnderWay = hasWorked || lines.some((line, index) => isMessage(lines[index - 1]) && !isMessage(line));
    this.#marksMessages ||= this.#habits.some(({ slowStart }) => slowStart && screen.includes(slowStart));
    const awaitsInput =
      AWAITS_INPUT.test(lastRow) || this.#habits.some(({ messageMark }) => messageMark?.test(lastRow));
    if (!isUnderWay && (this.#marksMessages || awaitsInput)) {
      this.#banner = new Set(lines);
      return false;
    }

    const added = isUnderWay ? lines : this.#beyondBanner(lines);
    // One line may be a message that is still being typed.
    if (added.length > 1 && hasSubstance(added.join('\n'))) {
      return this.#stillLooks >= (hasWorked ? 1 : STILL_LOOKS) || ++this.#busyLooks >= BUSY_LOOKS;
    }
    if (this.#stillLooks > 0 && screen) this.#banner ??= new Set(lines);
    return false;
  }

  /** The banner is the first output that stands still. */
  #beyondBanner(lines: string[]): string[] {
    const banner = this.#banner;
    return banner ? lines.filter((line) => !banner.has(line)) : lines.slice(LONGEST_BANNER_LINES);
  }
}

function isMessage(line: string | undefined): boolean {
  return line?.startsWith(USER_MARK) ?? false;
}
