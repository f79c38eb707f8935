import { oneLine } from '../../text/plain.ts';
import { retainPrompt } from '../prompt/retain.ts';
import { USER_MARK } from '../screen/clean.ts';
import { dropStartUpText, readMessages } from '../screen/messages.ts';
import { shellCommand } from '../screen/shell-history.ts';
import { findError, titleError } from './error-line.ts';
import { firstWords, MAX_WORDS, typedTraits } from './from-prompt.ts';
import type { Line } from './pasted-lines.ts';

const MAX_MESSAGES = 10;
const MAX_OUTPUT_LINES = 200;
/** People paste a log for its error, but most output on a screen holds none. */
const LEAST_ODDS = 4;
/** A message such as "now do it again", which makes no sense without an earlier one. */
const FOLLOW_UP =
  /^(?:\S+ ?){1,2}$|^(?:now|also|and|then|ok(?:ay)?|yes|no|thanks|again|still)\b|\b(?:it|that|them|again|too)\W*$/i;
const ROUTINE_COMMAND =
  /^(?:cd|ls|ll|la|pwd|clear|exit|cat|echo|history|which|export|source|git (?:status|diff|log))\b/;

/** Titles the user's newest request on a cleaned screen. Without one, titles a shell's error or command, or the output. */
export function phraseFromScreen(cleaned: string, draft: (prompt: string) => string | undefined): string | undefined {
  const lines = dropStartUpText(cleaned.split('\n').filter((line) => line.trim() !== ''));
  const messages = readMessages(lines);
  const requests = messages.slice(-MAX_MESSAGES).filter((message) => !FOLLOW_UP.test(message.slice(0, 200)));
  for (const message of [...requests.toReversed(), ...messages.slice(0, MAX_MESSAGES)]) {
    const title = draft(retainPrompt(message));
    if (title !== undefined) return title;
  }

  const output = lines.filter((line) => !line.startsWith(USER_MARK)).slice(-MAX_OUTPUT_LINES);
  const last = output.findLastIndex((line) => !ROUTINE_COMMAND.test(shellCommand(line) ?? 'ls'));
  if (last !== -1) return titleCommand(shellCommand(output[last] ?? '') ?? '', output.slice(last + 1));
  const printed = output.filter((line) => shellCommand(line) === undefined && !/[$%#]$/.test(line));
  return draft(retainPrompt(printed.join('\n')));
}

function titleCommand(command: string, output: string[]): string | undefined {
  const lines = output.map((text): Line => ({ text, kind: 'code' }));
  const error = findError(lines, typedTraits([], undefined), LEAST_ODDS);
  const withoutOptions = command.slice(0, 400).replace(/(?<!\S)(?:-|\S*=)\S*/g, '');
  return oneLine((error && titleError(error, false, MAX_WORDS)) || firstWords(withoutOptions, MAX_WORDS)) || undefined;
}
