import { existsSync, rmSync } from 'node:fs';
import { causeOf } from '../../errors.ts';
import { connect, whereabouts, type WatcherClient } from '../../protocol/client.ts';
import { startWatcher } from '../../protocol/start-watcher.ts';
import type { Tab } from '../../protocol/types.ts';
import { allReceipts } from '../../setup/edit/receipts.ts';
import { refreshManagedFiles } from '../../setup/managed/scripts.ts';
import { statePaths } from '../../system/paths.ts';

interface Options {
  daemon?: boolean;
  /** Not typed by the user, so it respects a `stop`. */
  onDemand?: boolean;
  /** From tmux.conf: sets up the server although it runs on demand. */
  attach?: boolean;
}

export async function watch({ daemon, onDemand, attach }: Options): Promise<void> {
  const { stopped } = statePaths();
  if (onDemand && existsSync(stopped)) return;
  rmSync(stopped, { force: true });
  // A hook's watcher must start even where these cannot be written; the hook that called is evidently in place.
  try {
    refreshManagedFiles();
  } catch (error) {
    console.error(`alera-titles: ${causeOf(error)}`);
  }

  let watcher = await connect();
  const started = !watcher && (daemon ? await startWatcher({ neutral: onDemand === true }) : await startHere());
  watcher ??= await connect();
  if (!watcher || (onDemand && !attach)) return watcher?.close();

  const { pid, settingsError } = await watcher.request('hello');
  await watcher
    .request('servers.attach', whereabouts())
    .catch((error) => console.error(`alera-titles: ${causeOf(error)}`));
  if (settingsError && (daemon || !started)) console.error(`alera-titles: generation is off: ${settingsError}`);
  if (!started) console.log(`The watcher is already running (pid ${pid}).`);
  else
    console.log(
      daemon
        ? `Watching in the background (pid ${pid}).`
        : 'Watching. Ctrl-C ends this watcher; `alera-titles stop` also keeps hooks from starting one.',
    );

  if (!onDemand && allReceipts().length === 0) console.error('No hooks are installed yet; run `alera-titles setup`.');

  if (started && !daemon && process.stdout.isTTY) await showChanges(watcher);
  else watcher.close();
}

async function startHere(): Promise<boolean> {
  const { Watcher } = await import('../../watcher/watcher.ts');
  return new Watcher(true).start();
}

async function showChanges(watcher: WatcherClient): Promise<void> {
  const shown = new Map<string, { pane: string; line: string }>();
  const print = (pane: string, line: string): void =>
    console.log(`${new Date().toTimeString().slice(0, 8)}  ${pane}  ${line}`);
  const show = (tab: Tab): void => {
    const line = describe(tab);
    if (shown.get(tab.tabId)?.line !== line) print(tab.pane, line);
    shown.set(tab.tabId, { pane: tab.pane, line });
  };
  watcher.onChanges = ({ changed, removed }) => {
    changed.forEach(show);
    for (const tabId of removed) {
      print(shown.get(tabId)?.pane ?? '', 'released');
      shown.delete(tabId);
    }
  };
  (await watcher.request('tabs.subscribe')).forEach(show);
}

function describe({ agent, title, source, error }: Tab): string {
  const name = title === null ? 'no title yet' : `${title} (${source})`;
  return [agent ?? '-', name, ...(error ? [error] : [])].join('  ');
}
