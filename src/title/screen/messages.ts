import { USER_MARK } from './clean.ts';
import { isStartUpText } from './furniture.ts';
import { shellCommand } from './shell-history.ts';

const MAX_BANNER_LINES = 15;
const MAX_MESSAGES = 10;
const MAX_OUTPUT_LINES = 200;
/** A message such as "now do it again", which makes no sense without an earlier one. */
const FOLLOW_UP =
  /^(?:\S+ ?){1,2}$|^(?:now|also|and|then|ok(?:ay)?|yes|no|thanks|again|still)\b|\b(?:it|that|them|again|too)\W*$/i;

/** Splits a cleaned screen into the user's messages, with the newest that makes sense alone first, and all other lines. */
export function readScreen(cleaned: string): { requests: string[]; output: string[] } {
  const lines = dropStartUpText(cleaned.split('\n').filter((line) => line.trim() !== ''));
  const messages = readMessages(lines);
  const complete = messages.slice(-MAX_MESSAGES).filter((message) => !FOLLOW_UP.test(message.slice(0, 200)));
  const output = lines.filter((line) => !line.startsWith(USER_MARK)).slice(-MAX_OUTPUT_LINES);
  return { requests: [...complete.toReversed(), ...messages.slice(0, MAX_MESSAGES)], output };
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
