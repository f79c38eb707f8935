import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { UserError } from '../errors.ts';
import { packageRoot } from '../package.ts';
import type { Environment } from '../system/environment.ts';
import { isSandboxed } from '../system/namespaces.ts';
import { currentInstall, nodeOf } from '../system/paths.ts';

/** Each thread has memory of its own. V8's own flags are set later, in `watcher/load.ts`. */
const NODE_FLAGS = ['--v8-pool-size=1'];

/** Without these settings, glibc never gives back the memory that a large prompt took. */
const ALLOCATOR = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '131072' };

/** Variables that a project may set, and that would change where a watcher looks or which code it runs. */
const STEERING_VARIABLE = /^(XDG_\w+|NODE_OPTIONS|NODE_PATH|LD_PRELOAD|CHOKIDAR_\w+)$/;

interface StartOptions {
  /** False when the user asked for this watcher. It then also gets their variables, such as a provider's key. */
  neutral: boolean;
  /** For `uninstall`, which keeps hooks off and still needs a watcher's answers. */
  despiteStop?: boolean;
}

/** Starts a background watcher and waits until it listens. False when one was running already. */
export async function startWatcher({ neutral, despiteStop }: StartOptions): Promise<boolean> {
  const args = [...NODE_FLAGS, join(packageRoot, 'dist', 'daemon.js'), ...(despiteStop ? ['--despite-stop'] : [])];
  const child = spawn(nodeOf(currentInstall()), args, {
    env: { ...ALLOCATOR, ...watcherEnvironment({ neutral }) },
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [line] = await Promise.race([once(child.stdout, 'data'), once(child, 'close')]);
  child.stdout.destroy();
  child.unref();
  const outcome = Buffer.isBuffer(line)
    ? line.toString().trim()
    : 'it ended at once; run `alera-titles watch` to see why';
  if (outcome !== 'started' && outcome !== 'running') throw new UserError(`the watcher did not start: ${outcome}`);
  return outcome === 'started';
}

export function watcherEnvironment({ neutral }: StartOptions): Environment {
  const own = neutral ? [] : Object.entries(process.env).filter(([name]) => !STEERING_VARIABLE.test(name));
  return { ...Object.fromEntries(own), ...currentInstall().variables };
}

/** Whether a watcher started from here would serve all panes. If that is unclear, it may start only when `asked` for. */
export function canHostWatcher({ asked }: { asked: boolean }): boolean {
  const { namespaces } = currentInstall();
  if (asked && !namespaces) return true;
  return !(isSandboxed(namespaces) ?? !asked);
}

export function sandboxError(): UserError {
  return new UserError(
    'no watcher runs, and one started in this sandbox or container could not see your other panes; ' +
      'run `alera-titles watch --daemon` outside it, or `alera-titles setup` here if all your panes are in it',
  );
}
