import { UserError } from '../../errors.ts';
import { whereabouts } from '../../protocol/client.ts';
import { withWatcher } from '../with-watcher.ts';

export function resume(words: string[]): Promise<void> {
  const query = words.join(' ');
  return withWatcher(async (watcher) => {
    const [entry] = query.trim() ? await watcher.request('history.list', { query, limit: 1 }) : [];
    if (!entry) throw new UserError('no conversation matches; see `alera-titles history`');
    console.log(entry.title);
    await watcher.request('history.resume', { id: entry.id, ...whereabouts(), wait: true });
  });
}

/** What the watcher has a shell run before it resumes a conversation there. */
export async function checkShell(ticket: string): Promise<void> {
  const env = process.env as Record<string, string>;
  await withWatcher((watcher) => watcher.request('history.shellReady', { ticket, pid: process.pid, env }));
}
