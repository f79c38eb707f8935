import { oneLine } from '../../text/plain.ts';
import { retainPrompt } from '../prompt/retain.ts';
import { readScreen } from '../screen/messages.ts';
import { readShell } from '../screen/shell-history.ts';
import { findError, titleError } from './error-line.ts';
import { firstWords, MAX_WORDS, typedTraits } from './from-prompt.ts';
import type { Line } from './pasted-lines.ts';

/** People paste a log for its error, but most output on a screen holds none. */
const LEAST_ODDS = 4;

/** Titles the user's newest request on a cleaned screen. Without one, titles a shell's error or command, or the output. */
export function phraseFromScreen(cleaned: string, draft: (prompt: string) => string | undefined): string | undefined {
  const { requests, output } = readScreen(cleaned);
  for (const message of requests) {
    const title = draft(retainPrompt(message));
    if (title !== undefined) return title;
  }

  const { command, printed } = readShell(output);
  if (command === undefined) return draft(retainPrompt(printed.join('\n')));
  const lines = printed.map((text): Line => ({ text, kind: 'code' }));
  const error = findError(lines, typedTraits([], undefined), LEAST_ODDS);
  const withoutOptions = command.slice(0, 400).replace(/(?<!\S)(?:-|\S*=)\S*/g, '');
  return oneLine((error && titleError(error, false, MAX_WORDS)) || firstWords(withoutOptions, MAX_WORDS)) || undefined;
}
