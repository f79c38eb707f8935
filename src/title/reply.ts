import { oneLine } from './text.ts';

export function cleanReply(raw: string): string | undefined {
  const title = oneLine(raw, 81).replace(/^"(.*)"$/, '$1');
  return title === '' || title.length > 80 || /^(?:Error:|I'm sorry)/.test(title) ? undefined : title;
}
