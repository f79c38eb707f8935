import { pidExists, type ProcessIdentity } from './process-table.ts';

/** A value for each process, which a later process with the same pid does not inherit. */
export class ByProcess<Value> {
  readonly #entries = new Map<number, { started: string; value: Value }>();

  has(pid: number): boolean {
    return this.#entries.has(pid);
  }

  get(process: ProcessIdentity | undefined): Value | undefined {
    const entry = process && this.#entries.get(process.pid);
    return entry?.started === process?.started ? entry?.value : undefined;
  }

  set({ pid, started }: ProcessIdentity, value: Value): void {
    this.#entries.set(pid, { started, value });
  }

  /** Returns the pids that it has dropped. */
  dropEnded(): number[] {
    return [...this.#entries.keys()].filter((pid) => !pidExists(pid) && this.#entries.delete(pid));
  }
}
