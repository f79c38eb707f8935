import { causeOf, errorCode, UserError } from '../errors.ts';
import { fail } from './fail.ts';

/** Handles a failed write to stdout. */
export function onLostOutput(error: unknown): void {
  // `setup | head` closes the pipe early. The command still does all its work, and its exit code says how that went.
  if (errorCode(error) === 'EPIPE') return;
  // A terminal fails once it has closed, so nobody is left to tell.
  if (process.stdout.isTTY) process.exit();
  fail(new UserError(`cannot write the output: ${causeOf(error)}`));
}
