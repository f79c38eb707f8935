import { UserError } from '../../errors.ts';
import { formatTable } from '../table.ts';
import { withWatcher } from '../with-watcher.ts';

/** More would scroll the best ones out of sight. */
const ROWS_ON_A_TERMINAL = 30;

export async function history(words: string[], { json }: { json?: boolean }): Promise<void> {
  const query = words.join(' ');
  const isCut = !json && process.stdout.isTTY;
  const limit = isCut ? ROWS_ON_A_TERMINAL + 1 : undefined;
  const entries = await withWatcher((watcher) => watcher.request('history.list', { query, limit }));
  if (json) return console.log(JSON.stringify(entries, undefined, 2));
  if (entries.length === 0) return console.log(query ? 'No conversation matches.' : 'No titled conversations yet.');

  const now = Date.now();
  const rows = entries
    .slice(0, isCut ? ROWS_ON_A_TERMINAL : undefined)
    .map(({ id, lastActiveAt, tabId, agent, project, branch, title }) => {
      return [id, tabId ? 'open' : ago(now - lastActiveAt), agent, project ?? '-', branch ?? '-', title];
    });
  console.log(formatTable([['ID', 'ACTIVE', 'AGENT', 'PROJECT', 'BRANCH', 'TITLE'], ...rows]));
  if (rows.length < entries.length) console.log('There are more: search for a word, or pipe this into a pager.');
}

export async function forget(id: string | undefined, { all }: { all?: boolean }): Promise<void> {
  if ((id === undefined) === !all) throw new UserError('give either an id from `alera-titles history`, or --all');
  const params = id === undefined ? { all: true as const } : { id };
  const { forgotten } = await withWatcher((watcher) => watcher.request('history.forget', params));
  console.log(`Forgot ${forgotten} ${forgotten === 1 ? 'conversation' : 'conversations'}.`);
}

function ago(milliseconds: number): string {
  const minutes = Math.max(0, Math.floor(milliseconds / 60_000));
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / (24 * 60))}d ago`;
}
