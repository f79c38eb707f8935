import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { canHostWatcher, startWatcher } from '../protocol/start-watcher.ts';
import { areSame, namespacesOf } from '../system/namespaces.ts';
import { currentInstall, managedPaths, statePaths } from '../system/paths.ts';
import { refreshFiles } from './refresh-files.ts';

/** The exit code that tells `shell-hooks/hook.sh` not to try again at once from the same sandbox. */
const SANDBOXED = 3;

/** A new watcher has shown its first draft by then, and until then needs the processor. */
const DRAFT_MS = 150;

/** False after the user's `stop`, and in a sandbox, for which it also sets the exit code. */
export function mayStartOnDemand({ asked }: { asked: boolean }): boolean {
  if (existsSync(statePaths().stopped)) return false;
  if (canHostWatcher({ asked })) return true;
  process.exitCode = SANDBOXED;
  return false;
}

/** A prompt is waiting for its draft, so the watcher comes first. */
export async function startForHook(): Promise<void> {
  if (!mayStartOnDemand({ asked: false })) return;
  // Other hooks go by the recorded namespaces, so those cannot wait.
  if (!areSame(currentInstall().namespaces, namespacesOf('self'))) await refreshFiles();
  await startWatcher({ neutral: true });
  await delay(DRAFT_MS);
  // An `uninstall` may have come meanwhile.
  if (!existsSync(statePaths().stopped) && existsSync(managedPaths().hook)) await refreshFiles();
}
