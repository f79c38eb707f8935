import { existsSync } from 'node:fs';
import { startWatcher } from '../../protocol/start-watcher.ts';
import { refreshManagedFiles } from '../../setup/managed/scripts.ts';
import { buildId } from '../../system/build-id.ts';
import { managedPaths, statePaths } from '../../system/paths.ts';

/** Run by a watcher, maybe of an older build, to learn which build is installed and to hand over to it. */
export async function refresh({ start }: { start?: boolean }): Promise<void> {
  // A `stop` or an `uninstall` may have come in between.
  if (existsSync(statePaths().stopped) || !existsSync(managedPaths().hook)) return;
  if (start) return void (await startWatcher({ neutral: false }));
  console.log(buildId());
  refreshManagedFiles();
}
