import { UserError } from '../errors.ts';
import { draftFromScreen, draftTitle } from '../title/draft/index.ts';
import { newTopic } from '../title/topic.ts';
import type { Generated, Task } from './types.ts';

export function builtinTitle(task: Task, source: Generated['source'] = 'generated'): Generated {
  const { prompt, latestPrompts = [], screen } = task;
  const text =
    draftOfLatestTopic(prompt ? [prompt, ...latestPrompts] : latestPrompts) || (screen && draftFromScreen(screen));
  if (!text) throw new UserError('the text names no task');
  return { text, source, provider: 'builtin' };
}

/** The draft of the prompt that opened the latest topic. */
function draftOfLatestTopic([first, ...later]: string[]): string | undefined {
  const draft = first && draftTitle(first);
  const topic = draft ? newTopic([draft], later) : later;
  return (topic?.length && draftOfLatestTopic(topic)) || draft;
}
