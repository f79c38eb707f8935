import { existsSync } from 'node:fs';
import { buildId } from '../../build-id.ts';
import { statePaths } from '../../paths.ts';
import { startWatcher } from '../../protocol/start.ts';
import { refreshManagedFiles } from '../../setup/managed-files.ts';

/** Run by a watcher, maybe of an older build, to learn which build is installed and to hand over to it. */
export async function refresh({ start }: { start?: boolean }): Promise<void> {
  if (start) {
    if (!existsSync(statePaths().stopped)) await startWatcher({ neutral: false });
    return;
  }
  console.log(buildId());
  refreshManagedFiles();
}
