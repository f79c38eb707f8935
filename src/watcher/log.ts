import { appendFileSync, renameSync, statSync } from 'node:fs';
import { causeOf } from '../errors.ts';

const LARGEST_LOG = 256 * 1024;

/** One line per problem. Callers pass our own words only: no prompt, pane text, title or native id. */
export class Log {
  readonly #file: string;
  readonly #echo: boolean;
  #previous = '';

  constructor(file: string, echo: boolean) {
    this.#file = file;
    this.#echo = echo;
  }

  write(message: string): void {
    if (message === this.#previous) return;
    this.#previous = message;
    const line = `${new Date().toISOString()} ${message}\n`;
    if (this.#echo) process.stderr.write(line);
    try {
      appendFileSync(this.#file, line, { mode: 0o600 });
      if (statSync(this.#file).size > LARGEST_LOG) renameSync(this.#file, `${this.#file}.old`);
    } catch {
      // With a full disk, only the pane's status can report the problem.
    }
  }

  /** A rejection handler for work that nobody waits for. */
  failed(action: string): (error: unknown) => void {
    return (error) => this.write(`cannot ${action}: ${causeOf(error)}`);
  }
}
