import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';

/**
 * Node restores its terminal's modes as it exits. If the terminal has closed with its pane, older versions abort there
 * and can leave a core dump (nodejs/node#51519). They skip a descriptor that the program has closed.
 */
export function releaseClosedTerminalAtExit(): void {
  const terminals = [0, 1, 2].filter(isatty);
  process.once('exit', () => {
    for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
  });
}
