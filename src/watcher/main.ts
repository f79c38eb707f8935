import { causeOf } from '../errors.ts';
import { runWatcher } from './load.ts';

// The background watcher. Its one line of output tells the command that started it how that went.
runWatcher({ inForeground: false, despiteStop: process.argv.includes('--despite-stop') }).then(
  (started) => process.stdout.on('error', () => undefined).write(started ? 'started\n' : 'running\n'),
  (error) => process.stdout.write(`${causeOf(error)}\n`, () => process.exit(1)),
);
