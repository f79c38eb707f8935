import { oneLine } from '../../text/plain.ts';
import { retainPrompt } from '../prompt/retain.ts';
import { USER_MARK } from '../screen/clean.ts';
import { isStartUpText } from '../screen/furniture.ts';
import { shellCommand } from '../screen/shell-history.ts';
import { findError, titleError } from './error-line.ts';
import { firstWords, MAX_WORDS, typedTraits } from './from-prompt.ts';
import type { Line } from './pasted-lines.ts';

const MAX_MESSAGES = 10;
const MAX_BANNER_LINES = 15;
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

/** Removes the agent's start-up banner, with any unknown lines between the ones that we recognise. */
function dropStartUpText(lines: string[]): string[] {
  const firstMessage = lines.findIndex((line) => line.startsWith(USER_MARK) || shellCommand(line) !== undefined);
  const top = lines.slice(0, firstMessage === -1 ? MAX_BANNER_LINES : Math.min(firstMessage, MAX_BANNER_LINES));
  const bannerEnd = top.filter(isStartUpText).length > 1 ? top.findLastIndex(isStartUpText) : -1;
  const isWrapped = /^.{60,}[^.!?]$/.test(lines[bannerEnd] ?? '') && /^[a-z~]/.test(lines[bannerEnd + 1]?.trim() ?? '');
  return lines.slice(bannerEnd + (isWrapped ? 2 : 1)).filter((line) => !isStartUpText(line));
}

/** Joins adjacent typed lines into one message, leaving out the agent's own commands such as `/add`. */
function readMessages(lines: string[]): string[] {
  const marked = lines.map((line) => (line.startsWith(USER_MARK) ? line.slice(USER_MARK.length) : ''));
  const text = marked.join('\n').replace(/^\/(?:(?:ask|code|architect|plan) |[a-z-]+(?: .*)?$)/gm, '');
  return text.split(/\n{2,}/).flatMap((message) => message.trim() || []);
}

function titleCommand(command: string, output: string[]): string | undefined {
  const lines = output.map((text): Line => ({ text, kind: 'code' }));
  const error = findError(lines, typedTraits([], undefined), LEAST_ODDS);
  const withoutOptions = command.slice(0, 400).replace(/(?<!\S)(?:-|\S*=)\S*/g, '');
  return oneLine((error && titleError(error, false, MAX_WORDS)) || firstWords(withoutOptions, MAX_WORDS)) || undefined;
}
