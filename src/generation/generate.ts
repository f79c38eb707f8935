import { UserError } from '../errors.ts';
import type { Settings } from '../settings/schema.ts';
import { builtinTitle } from './builtin.ts';
import type { Generated, Owner, Task } from './types.ts';

/** Text in, title out. Rejects with a `UserError` that names the cause, or with `cancel`'s reason. */
export async function generateTitle(task: Task, settings: Settings, cancel?: AbortSignal): Promise<Generated> {
  if (task.owner?.place === 'far') return farTitle(task.owner);
  if (!task.prompt && !task.latestPrompts?.length && !task.screen) throw new UserError('there is nothing to title yet');
  if (settings.provider === 'builtin' || (settings.provider === 'auto' && !task.owner)) return builtinTitle(task);
  return (await import('./providers.ts')).askProvider(task, settings, cancel);
}

/** No provider here is known to share an account with an agent on another machine, so none is asked. */
function farTitle(owner: Owner): Generated {
  const text = owner.reportedTitle();
  if (!text) throw new UserError('the agent runs on another machine or in a container, and shows no title of its own');
  return { text, source: 'generated', provider: 'native' };
}
