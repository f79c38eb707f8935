const SLOTS = 4;

/** A few providers at a time. The user's own requests go first, and the last slot is kept for them. */
export class JobQueue {
  readonly #urgent = new Set<() => void>();
  readonly #patient = new Set<() => void>();
  #busy = 0;

  async run<Result>(urgent: boolean, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    const queue = urgent ? this.#urgent : this.#patient;
    await new Promise<void>((resolve, reject) => {
      queue.add(resolve);
      signal.addEventListener('abort', () => queue.delete(resolve) && reject(signal.reason));
      this.#admit();
    });
    try {
      return await work();
    } finally {
      this.#busy--;
      this.#admit();
    }
  }

  #admit(): void {
    for (const [queue, limit] of [
      [this.#urgent, SLOTS],
      [this.#patient, SLOTS - 1],
    ] as const) {
      for (const begin of queue) {
        if (this.#busy >= limit) break;
        queue.delete(begin);
        this.#busy++;
        begin();
      }
    }
  }
}
