import { causeOf } from '../errors.ts';
import { createProgram } from './program.ts';

// `list | head` closes the pipe early, which is no failure.
process.stdout.on('error', () => process.exit(0));

createProgram()
  .parseAsync()
  .catch((error) => process.stderr.write(`alera-titles: ${causeOf(error)}\n`, () => process.exit(1)));
