import { existsSync, rmSync } from 'node:fs';
import { causeOf } from '../../errors.ts';
import { connect, whereabouts, type WatcherClient } from '../../protocol/client.ts';
import { canHostWatcher, sandboxError, startWatcher, watcherEnvironment } from '../../protocol/start-watcher.ts';
import type { Tab } from '../../protocol/types.ts';
import { statePaths } from '../../system/paths.ts';
import { mayStartOnDemand, startForHook } from '../on-demand.ts';
import { refreshFiles } from '../refresh-files.ts';

interface Options {
  daemon?: boolean;
  /** Set when a hook or a multiplexer runs this command, which must then not undo the user's `stop`. */
  onDemand?: boolean;
  /** Set by a multiplexer's config, so that its server is set up even with `onDemand`. */
  attach?: boolean;
}

export async function watch({ daemon, onDemand, attach }: Options): Promise<void> {
  if (onDemand && daemon && !attach) return startForHook();
  if (onDemand && !mayStartOnDemand({ asked: attach === true })) return;
  const { stopped } = statePaths();
  const canHost = onDemand || canHostWatcher({ asked: true });
  if (canHost) {
    if (existsSync(stopped)) rmSync(stopped, { force: true });
    await refreshFiles();
  }

  let watcher = await connect();
  if (!watcher && !canHost) throw sandboxError();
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

  const { allReceipts } = await import('../../setup/edit/receipts.ts');
  if (!onDemand && allReceipts().length === 0) console.error('No hooks are installed yet; run `alera-titles setup`.');

  if (started && !daemon && process.stdout.isTTY) await showChanges(watcher);
  else watcher.close();
}

async function startHere(): Promise<boolean> {
  process.env = { ...watcherEnvironment({ neutral: false }) };
  return (await import('../../watcher/load.ts')).runWatcher({ inForeground: true });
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
