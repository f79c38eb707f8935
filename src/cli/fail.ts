import { causeOf } from '../errors.ts';

/** Prints the cause, and ends the command with 1. */
export function fail(error: unknown): void {
  process.stderr.write(`alera-titles: ${causeOf(error)}\n`, () => process.exit(1));
}
