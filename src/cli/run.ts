import { releaseClosedTerminalAtExit } from './closed-terminal.ts';
import { fail } from './fail.ts';
import { createProgram } from './program.ts';
import { checkSurroundings } from './surroundings.ts';

// `list | head` closes the pipe early, which is no failure.
process.stdout.on('error', () => process.exit(0));
releaseClosedTerminalAtExit();

createProgram()
  .hook('preAction', (_, command) => checkSurroundings(command.name()))
  .parseAsync()
  .catch(fail);
