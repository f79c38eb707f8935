import { UserError } from '../errors.ts';
import type { Settings } from '../settings/schema.ts';
import { builtinTitle } from './builtin.ts';
import type { Generated, Task } from './types.ts';

/** Text in, title out. Rejects with a `UserError` that names the cause, or with `cancel`'s reason. */
export async function generateTitle(task: Task, settings: Settings, cancel?: AbortSignal): Promise<Generated> {
  if (!task.prompt && !task.latestPrompts?.length && !task.screen) throw new UserError('there is nothing to title yet');
  if (settings.provider === 'builtin' || (settings.provider === 'auto' && !task.owner)) return builtinTitle(task);
  return (await loadProviders()).askProvider(task, settings, cancel);
}

/** The providers load on demand, because loading them takes longer than `builtin` takes to answer. */
export function loadProviders(): Promise<typeof import('./providers.ts')> {
  return import('./providers.ts');
}
