import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { causeOf } from '../errors.ts';
import { unprepareServer, wasPrepared } from '../multiplexers/tmux/unprepare.ts';
import { connect } from '../protocol/client.ts';
import { startWatcher } from '../protocol/start-watcher.ts';
import type { ServerInfo } from '../protocol/types.ts';
import { makePrivateFolder, managedPaths, statePaths } from '../system/paths.ts';
import { removeEmptyFolders } from './edit/user-files.ts';
import { removeManagedFiles } from './managed/scripts.ts';
import { openServer, runningServers } from './servers.ts';

const RELEASED = { title: null, name: null, state: null, holdPaneTitle: false };

/** Ends the watcher, gives every window its name back and removes our files, but for settings and stored titles. */
export async function retire(): Promise<{ failures: string[] }> {
  const servers = await stopWatcher();
  const failures: string[] = [];
  for (const server of servers) {
    await release(server).catch((error) => failures.push(`${server.address.kind} keeps our names: ${causeOf(error)}`));
  }
  // Without the hook nothing can start a watcher, so the mark of a stop goes too and a new install works at once.
  removeManagedFiles();
  const { folder, titles } = statePaths();
  for (const name of readdirSync(folder)) {
    if (join(folder, name) !== titles) rmSync(join(folder, name), { recursive: true, force: true });
  }
  removeEmptyFolders(folder, dirname(folder));
  removeEmptyFolders(join(managedPaths().folder, 'installed'), managedPaths().folder);
  return { failures };
}

async function stopWatcher(): Promise<ServerInfo[]> {
  const { folder, stopped, inbox, panes } = statePaths();
  makePrivateFolder(folder);
  writeFileSync(stopped, '', { mode: 0o600 });
  let watcher = await connect();
  if (!watcher && existsSync(panes) && readdirSync(panes).length > 0) {
    // Only a watcher can read which servers have titles. With an empty inbox it generates none.
    rmSync(inbox, { recursive: true, force: true });
    await startWatcher({ neutral: true, despiteStop: true }).catch(() => undefined);
    watcher = await connect();
  }
  const servers = await runningServers(watcher);
  await watcher?.request('watcher.stop');
  await watcher?.closed;
  return servers;
}

async function release(server: ServerInfo): Promise<void> {
  const multiplexer = openServer(server);
  if (!multiplexer || (server.address.kind === 'tmux' && !(await wasPrepared(server.address)))) return;
  await multiplexer.show(new Map((await multiplexer.panes()).map(({ id }) => [id, RELEASED])));
  if (server.address.kind === 'tmux') await unprepareServer(server.address);
}
