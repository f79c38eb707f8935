import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { causeOf } from '../errors.ts';
import { packageRoot } from '../package.ts';
import { requireCached } from '../system/code-cache.ts';
import { managedPaths } from '../system/paths.ts';
import { compilePatternsOnce } from '../system/patterns.ts';

const bundle = join(packageRoot, 'dist', 'watcher.js');
const { Watcher } = requireCached(bundle, managedPaths().codeCache) as typeof import('./watcher.ts');

// The watcher mostly sleeps, so it trades peak speed for a small heap. On the command line, these flags would make Node
// compile its own modules anew, which delays the start.
setFlagsFromString('--no-opt --no-sparkplug --semi-space-growth-factor=1 --heap-growing-percent=10');
compilePatternsOnce();

// The background watcher. Its one line of output tells the command that started it how that went.
new Watcher(false).start({ despiteStop: process.argv.includes('--despite-stop') }).then(
  (started) => process.stdout.on('error', () => undefined).write(started ? 'started\n' : 'running\n'),
  (error) => process.stdout.write(`${causeOf(error)}\n`, () => process.exit(1)),
);
