import { UserError } from '../errors.ts';
import { draftFromScreen, draftTitle } from '../title/draft/index.ts';
import type { Generated, Task } from './types.ts';

export function builtinTitle({ prompt, screen }: Task, source: Generated['source'] = 'generated'): Generated {
  const text = (prompt && draftTitle(prompt)) || (screen && draftFromScreen(screen));
  if (!text) throw new UserError('the text names no task');
  return { text, source, provider: 'builtin' };
}
