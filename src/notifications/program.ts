import { UserError } from '../errors.ts';
import type { Settings } from '../settings/schema.ts';
import type { Environment } from '../system/environment.ts';
import { findProgram } from '../system/find-program.ts';

const APPLE_SCRIPT = ['on run argv', 'display notification (item 1 of argv) with title "alera-titles"', 'end run'];

/**
 * The program and arguments that deliver a message under `notify desktop` or `notify command`. The message is always an
 * argument of its own and never part of a script. The user's command gets it on stdin.
 */
export function notifyingProgram(settings: Settings, message: string, env: Environment): [string, string[]] {
  if (settings.notify === 'command') {
    if (!settings.notifyCommand.trim()) throw new UserError('notifyCommand is empty');
    return ['/bin/sh', ['-c', settings.notifyCommand]];
  }
  const osascript = findProgram('osascript', env);
  if (osascript) return [osascript, [...APPLE_SCRIPT.flatMap((line) => ['-e', line]), '--', message]];
  // A notification's summary is plain text, while its body would be read as markup.
  const notifySend = findProgram('notify-send', env);
  if (notifySend) return [notifySend, ['--app-name=alera-titles', '--', message]];
  throw new UserError('neither notify-send nor osascript is on the PATH');
}
