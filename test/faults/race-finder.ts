import { setTimeout as delay } from 'node:timers/promises';

/**
 * Times a rename so that it lands as close as it can to a write by the watcher, on a machine of any speed.
 * After a rename that came before the write, the next one starts later; after one that came after it, earlier.
 */
export class RaceFinder {
  /** How often a rename fell on the other side of the write from the rename before it. */
  crossings = 0;
  /** Milliseconds from the start of the watcher's work to the rename. Below zero, the rename starts first. */
  #offset = 0;
  #step = 8;
  #wasEarly: boolean | undefined;

  async race<Result>(startWork: () => unknown, rename: () => Promise<Result>) {
    const [, result] = await Promise.all([
      delay(Math.max(0, -this.#offset)).then(startWork),
      delay(Math.max(0, this.#offset)).then(rename),
    ]);
    return result;
  }

  /** The step grows while the renames stay on one side of the write, and shrinks each time that they cross it. */
  record(wasEarly: boolean) {
    const crossed = this.#wasEarly === !wasEarly;
    if (crossed) this.crossings++;
    this.#step = crossed ? Math.max(1, this.#step / 2) : Math.min(500, this.#step * 1.5);
    this.#offset += wasEarly ? this.#step : -this.#step;
    this.#wasEarly = wasEarly;
  }
}
