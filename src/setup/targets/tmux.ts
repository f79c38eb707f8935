import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../system/files.ts';
import { configHome, homeFolder, managedPaths } from '../../system/paths.ts';
import { endOfTmuxPart } from '../edit/line.ts';
import { portablePath } from '../managed/templates.ts';
import type { Target } from './types.ts';

export const tmuxTarget: Target = {
  name: 'tmux',
  label: 'tmux',
  kind: 'multiplexer',
  commands: ['tmux'],
  ownFiles: () => [],
  lossWithout: 'a new server has our keys only after its first agent',
  closingWords: {
    install: 'For a tmux server that is running already, reload its config.',
    uninstall: 'Panes still get titles; to end that, run `alera-titles uninstall` alone.',
    setup: [
      'In tmux, prefix T makes a new title and prefix A shows all agents.',
      'For titles on pane borders too, add to your tmux config: set -g @alera-pane-borders top',
    ].join('\n'),
  },
  sites() {
    const file = tmuxConfig();
    // As a TPM plugin, alera-titles.tmux does the same as our line.
    if (/^[^#\n]*@plugin\s.*alera-titles/m.test(readText(file))) return [];
    // Any output or failure would cover the first pane, and a plain `watch` would undo a `stop`.
    const command = `${portablePath(managedPaths().launcher)} watch --daemon --on-demand --attach >/dev/null 2>&1 || true`;
    const escaped = command.replaceAll('#', '##').replace(/^~|["$\\]/g, '\\$&');
    const line = `run-shell -b ${/['#]/.test(command) ? `"${escaped}"` : `'${command}'`}`;
    return [{ type: 'line', file, program: 'tmux', line }];
  },
};

/** With none yet, the one in the home folder: an XDG one would move TPM's plugin folder. */
function tmuxConfig(): string {
  const classic = join(homeFolder(), '.tmux.conf');
  const files = [classic, join(configHome(), 'tmux', 'tmux.conf'), join(homeFolder(), '.config', 'tmux', 'tmux.conf')];
  const main = files.find((file) => existsSync(file)) ?? classic;
  // Oh my tmux! keeps its main file in its own repository, and the user's part beside it.
  const text = readText(main);
  return endOfTmuxPart(text) < text.length && existsSync(`${main}.local`) ? `${main}.local` : main;
}
