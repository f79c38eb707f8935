import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../errors.ts';
import { packageRoot } from '../package.ts';
import { statePaths } from '../system/paths.ts';
import { connect, type WatcherClient } from './client.ts';

/** The watcher mostly sleeps, so it trades peak speed for a small heap. */
const NODE_FLAGS = ['--max-semi-space-size=1', '--no-opt', '--v8-pool-size=1'];

/** Left to itself, glibc keeps the memory of a large prompt for good. */
const ALLOCATOR = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '131072' };

/** All that a watcher keeps of a hook's environment, which holds one agent's credentials. */
const NEUTRAL_VARIABLE = /^(PATH|HOME|USER|LOGNAME|SHELL|TMPDIR|TZ|LANG|LC_\w+|XDG_\w+|NODE_EXTRA_CA_CERTS)$/;

interface StartOptions {
  neutral: boolean;
  /** For `uninstall`, which keeps hooks off and still needs a watcher's answers. */
  despiteStop?: boolean;
}

/** Starts a background watcher and waits until it listens. False when one was running already. */
export async function startWatcher({ neutral, despiteStop }: StartOptions): Promise<boolean> {
  const args = [...NODE_FLAGS, join(packageRoot, 'dist', 'daemon.js'), ...(despiteStop ? ['--despite-stop'] : [])];
  const variables = Object.entries(process.env).filter(([name]) => !neutral || NEUTRAL_VARIABLE.test(name));
  const child = spawn(process.execPath, args, {
    env: { ...ALLOCATOR, ...Object.fromEntries(variables) },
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

/** Starts the watcher where there is none, unless the user has stopped it. `beforeStart` runs only then. */
export async function connectOrStart(beforeStart?: () => Promise<void>): Promise<WatcherClient> {
  const running = await connect();
  if (running) return running;
  if (existsSync(statePaths().stopped)) {
    throw new UserError('the watcher is stopped; start it with `alera-titles watch --daemon`');
  }
  await beforeStart?.();
  await startWatcher({ neutral: true });
  const started = await connect();
  if (!started) throw new UserError(`the watcher ended at once; see ${statePaths().log}`);
  return started;
}
