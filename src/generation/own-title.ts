import { setTimeout as delay } from 'node:timers/promises';
import { agentNamed } from '../agents/index.ts';
import { withoutAgentSecrets } from '../secrets/shown.ts';
import { oneLine } from '../text/plain.ts';
import type { Task } from './types.ts';

const POLL_MS = 200;

/** The title that the agent made for itself. It is waited for, up to `waitMs`, as long as it is still wanted. */
export async function ownTitle(
  { owner, prompt }: Pick<Task, 'owner' | 'prompt'>,
  waitMs: number,
  isWanted: () => boolean,
): Promise<string | undefined> {
  if (!owner) return undefined;
  const agent = agentNamed(owner.agent);
  for (let waited = 0; isWanted(); waited += POLL_MS) {
    const title = owner.reportedTitle() ?? (owner.session && agent?.nativeTitle?.(owner.session));
    if (title) return oneLine(withoutAgentSecrets(title, prompt)) || undefined;
    if (waited >= waitMs) break;
    await delay(POLL_MS);
  }
  return undefined;
}
