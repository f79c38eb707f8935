import { releaseClosedTerminalAtExit } from './closed-terminal.ts';
import { fail } from './fail.ts';
import { onLostOutput } from './lost-output.ts';
import { createProgram } from './program.ts';
import { checkSurroundings } from './surroundings.ts';

process.stdout.on('error', onLostOutput);
releaseClosedTerminalAtExit();

createProgram()
  .hook('preAction', (_, command) => checkSurroundings(command.name()))
  .parseAsync()
  .catch(fail);
