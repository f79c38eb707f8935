import { UserError } from '../../errors.ts';
import { age } from '../../text/age.ts';
import { memoized } from '../../text/lazy.ts';
import { formatColumns } from '../table.ts';
import { withWatcher } from '../with-watcher.ts';

/** More would scroll the best ones out of sight. */
const ROWS_ON_A_TERMINAL = 30;

/** Thousands of rows share a few ages. */
const ago: (age: string) => string = memoized((text: string) => text.replace(/^\d.*/, '$& ago'));

export async function history(words: string[], { json }: { json?: boolean }): Promise<void> {
  const query = words.join(' ');
  if (json) {
    const entries = await withWatcher((watcher) => watcher.request('history.list', { query }));
    return printLong(JSON.stringify(entries, undefined, 2));
  }
  const limit = process.stdout.isTTY ? ROWS_ON_A_TERMINAL : undefined;
  const { columns, total } = await withWatcher((watcher) => watcher.request('history.columns', { query, limit }));
  if (total === 0) return console.log(query ? 'No conversation matches.' : 'No titled conversations yet.');

  const { id, lastActiveAt, tabId, agent, project, branch, title } = columns;
  const now = Date.now();
  const orDash = (name: string | null): string => name ?? '-';
  printLong(
    formatColumns([
      ['ID'].concat(id),
      ['ACTIVE'].concat(lastActiveAt.map((time, row) => (tabId[row] ? 'open' : ago(age(now - time))))),
      ['AGENT'].concat(agent),
      ['PROJECT'].concat(project.map(orDash)),
      ['BRANCH'].concat(branch.map(orDash)),
      ['TITLE'].concat(title),
    ]),
  );
  if (id.length < total) console.log('There are more: search for a word, or pipe this into a pager.');
}

export async function forget(id: string | undefined, { all }: { all?: boolean }): Promise<void> {
  if ((id === undefined) === !all) throw new UserError('give either an id from `alera-titles history`, or --all');
  const params = id === undefined ? { all: true as const } : { id };
  const { forgotten } = await withWatcher((watcher) => watcher.request('history.forget', params));
  console.log(`Forgot ${forgotten} ${forgotten === 1 ? 'conversation' : 'conversations'}.`);
}

/** `console.log` would also copy the text for the inspector, which is slow for thousands of rows. */
function printLong(text: string): void {
  process.stdout.write(`${text}\n`);
}
