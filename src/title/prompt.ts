import { redact } from './redact.ts';
import { stripControls } from './text.ts';

export function retainPrompt(raw: string): string {
  const text = redact(stripControls(raw.slice(0, 8192))).replace(/<\/?pasted_content[^>]*>|\[Image #\d+\]/g, '');
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(4096)).read).trim();
}

export function saysSomething(retained: string): boolean {
  return /[\p{L}\p{N}]/u.test(retained) && !/^(?:(?:hi|hello|hey)\W*$|\/[\w:-]+$|<task-notification>)/i.test(retained);
}
