import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { causeOf } from '../errors.ts';
import { openMultiplexer } from '../multiplexers/index.ts';
import { connect } from '../protocol/client.ts';
import { canHostWatcher, startWatcher } from '../protocol/start-watcher.ts';
import type { ServerInfo } from '../protocol/types.ts';
import {
  assumeInstall,
  currentInstall,
  JOURNALS,
  makePrivateFolder,
  managedPaths,
  statePaths,
} from '../system/paths.ts';
import { removeEmptyFolders } from './edit/user-files.ts';
import { removeManagedFiles } from './managed/scripts.ts';
import { runningServers } from './servers.ts';

/** Ends the watcher, gives every window its name back and removes our files, but for settings, titles and history. */
export async function retire(): Promise<{ failures: string[] }> {
  const servers = await stopWatcher();
  const failures: string[] = [];
  for (const { address, key } of servers) {
    await openMultiplexer(address, key)
      ?.unprepare()
      .catch((error) => failures.push(`${address.kind} keeps our names: ${causeOf(error)}`));
  }
  const { folder } = statePaths();
  const kept = JOURNALS.map((journal) => statePaths()[journal]);
  const managed = managedPaths().folder;
  // The record is about to go, and the caller still needs the paths that it gives.
  assumeInstall(currentInstall());
  // Nothing can start a watcher once the hook is gone. So the `stopped` file can go too, and a new install works at once.
  removeManagedFiles();
  for (const name of readdirSync(folder)) {
    if (!kept.includes(join(folder, name))) rmSync(join(folder, name), { recursive: true, force: true });
  }
  removeEmptyFolders(folder, dirname(folder));
  removeEmptyFolders(join(managed, 'installed'), managed);
  return { failures };
}

async function stopWatcher(): Promise<ServerInfo[]> {
  const { folder, stopped, inbox, panes } = statePaths();
  makePrivateFolder(folder);
  writeFileSync(stopped, '', { mode: 0o600 });
  let watcher = await connect();
  if (!watcher && existsSync(panes) && readdirSync(panes).length > 0 && canHostWatcher({ asked: true })) {
    // Only a watcher can read which servers have titles. With an empty inbox it generates none.
    rmSync(inbox, { recursive: true, force: true });
    await startWatcher({ neutral: true, despiteStop: true }).catch(() => undefined);
    watcher = await connect();
  }
  const servers = await runningServers(watcher);
  await watcher?.stopWatcher();
  return servers;
}
