import { causeOf, UserError } from '../../errors.ts';
import { whereabouts, type WatcherClient } from '../../protocol/client.ts';
import type { InterruptedEntry } from '../../protocol/types.ts';
import { formatTable } from '../table.ts';
import { withWatcher } from '../with-watcher.ts';
import { confirm } from './setup/confirm.ts';

/** Agents take much processor time while they start. */
const AT_A_TIME = 3;

export function restore({ yes }: { yes?: boolean }): Promise<void> {
  return withWatcher(async (watcher) => {
    const entries = await watcher.request('history.interrupted', whereabouts());
    if (entries.length === 0)
      return console.log('Nothing to restore. `alera-titles history` lists past conversations.');
    const rows = entries.map(({ id, workspace, agent, project, title }) => [
      id,
      workspace,
      agent,
      project ?? '-',
      title,
    ]);
    console.log(formatTable([['ID', 'WORKSPACE', 'AGENT', 'PROJECT', 'TITLE'], ...rows]));
    if (!yes && !process.stdin.isTTY) throw new UserError('there is no terminal to ask on; add --yes to resume these');
    if (!yes && !(await confirm('Resume them?'))) return;

    const waiting = entries.filter(({ inOwnPane }) => !inOwnPane);
    const work = async (): Promise<void> => {
      for (let entry = waiting.shift(); entry; entry = waiting.shift()) await restoreOne(watcher, entry);
    };
    await Promise.all(Array.from({ length: AT_A_TIME }, work));
    // This pane's own conversation starts when this command has ended.
    for (const entry of entries) if (entry.inOwnPane) await restoreOne(watcher, entry);
  });
}

async function restoreOne(watcher: WatcherClient, { id, title, inOwnPane }: InterruptedEntry): Promise<void> {
  try {
    await watcher.request('history.restore', { id, ...whereabouts() });
    console.log(`${inOwnPane ? 'Resuming here' : 'Resumed'}: ${title}`);
  } catch (error) {
    console.error(`Not resumed: ${title}: ${causeOf(error)}`);
    process.exitCode = 1;
  }
}
