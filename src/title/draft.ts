import { saysSomething } from './prompt.ts';
import { oneLine } from './text.ts';

export function draftTitle(retained: string): string | undefined {
  return saysSomething(retained) ? oneLine(retained.trim().split(/\s+/, 7).join(' ')) : undefined;
}

export function draftFromScreen(cleanedScreen: string): string | undefined {
  return draftTitle(/^[>❯›] (.+)/m.exec(cleanedScreen)?.[1] ?? cleanedScreen);
}
