import { USER_MARK } from './clean.ts';
import { isStartUpText } from './furniture.ts';
import { shellCommand } from './shell-history.ts';

const MAX_BANNER_LINES = 15;

/** Removes the agent's start-up banner, with any unknown lines between the ones that we recognise. */
export function dropStartUpText(lines: string[]): string[] {
  const firstMessage = lines.findIndex((line) => line.startsWith(USER_MARK) || shellCommand(line) !== undefined);
  const top = lines.slice(0, firstMessage === -1 ? MAX_BANNER_LINES : Math.min(firstMessage, MAX_BANNER_LINES));
  const bannerEnd = top.filter(isStartUpText).length > 1 ? top.findLastIndex(isStartUpText) : -1;
  const isWrapped = /^.{60,}[^.!?]$/.test(lines[bannerEnd] ?? '') && /^[a-z~]/.test(lines[bannerEnd + 1]?.trim() ?? '');
  return lines.slice(bannerEnd + (isWrapped ? 2 : 1)).filter((line) => !isStartUpText(line));
}

/** Joins adjacent typed lines into one message, leaving out the agent's own commands such as `/add`. */
export function readMessages(lines: string[]): string[] {
  const marked = lines.map((line) => (line.startsWith(USER_MARK) ? line.slice(USER_MARK.length) : ''));
  const text = marked.join('\n').replace(/^\/(?:(?:ask|code|architect|plan) |[a-z-]+(?: .*)?$)/gm, '');
  return text.split(/\n{2,}/).flatMap((message) => message.trim() || []);
}
