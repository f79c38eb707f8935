import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../../system/environment.ts';
import { runScript } from './run.ts';

/** The value of `$TMUX` for each server in the user's socket folder. Dead servers leave their sockets behind. */
export async function serversInSocketFolder(env: Environment): Promise<Record<string, string>[]> {
  const folder = join(env.TMUX_TMPDIR || '/tmp', `tmux-${process.getuid?.()}`);
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const answers = await Promise.allSettled(
    entries
      .filter((entry) => entry.isSocket())
      .map(({ name }) =>
        runScript({ kind: 'tmux', socket: join(folder, name), instance: '' }, `display -p '#{socket_path},#{pid},0'`),
      ),
  );
  return answers.flatMap((answer) => (answer.status === 'fulfilled' ? [{ TMUX: answer.value.trim() }] : []));
}
