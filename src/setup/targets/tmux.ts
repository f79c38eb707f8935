import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../system/files.ts';
import { portablePath } from '../../system/home-path.ts';
import { configHome, homeFolder, managedPaths } from '../../system/paths.ts';
import type { LineSyntax } from '../edit/site.ts';
import type { Target } from './types.ts';

const STARTS_WATCHER = String.raw`alera-titles/launcher'?\s+watch\s+--daemon\s+--on-demand`;
const IN_DOUBLE_QUOTES = String.raw`(?:\\.|[^"\\\n])*`;

const syntax: LineSyntax = {
  command: new RegExp(
    String.raw`\brun(?:-shell)?\s+-b\s+('[^'\n]*${STARTS_WATCHER}[^'\n]*'|"${IN_DOUBLE_QUOTES}${STARTS_WATCHER}${IN_DOUBLE_QUOTES}")`,
  ),
  noOp: 'run-shell -b true',
  insertAt: endOfTmuxPart,
};

export const tmuxTarget: Target = {
  name: 'tmux',
  label: 'tmux',
  kind: 'multiplexer',
  commands: ['tmux'],
  lineSyntax: syntax,
  ownFiles: () => [],
  lossWithout: 'a new server has our keys only after its first agent',
  alsoChanges: [
    "tmux's status line will draw each agent's window with a label, in your own theme:",
    '  before  1:claude  2:node  3:zsh',
    '  after   1:◆ Login redirect loop  2:✓ CSV export  3:zsh',
    'To keep it as it is, add to your tmux config: set -g @alera-labels off',
  ].join('\n'),
  closingWords: {
    install: 'For a tmux server that is running already, reload its config.',
    uninstall: 'Panes still get titles; to end that, run `alera-titles uninstall` alone.',
    setup: [
      'In tmux, `prefix ?` lists our keys with the others.',
      'For titles on pane borders too, add to your tmux config: set -g @alera-pane-borders top',
    ].join('\n'),
  },
  sites() {
    const file = tmuxConfig();
    // Where TPM loads us as a plugin, alera-titles.tmux does the work of this line.
    if (/^[^#\n]*@plugin\s.*alera-titles/m.test(readText(file))) return [];
    // tmux would show any output or failure over the first pane. `--on-demand` respects an earlier `stop`.
    const command = `${portablePath(managedPaths().launcher)} watch --daemon --on-demand --attach >/dev/null 2>&1 || true`;
    const escaped = command.replaceAll('#', '##').replace(/^~|["$\\]/g, '\\$&');
    const line = `run-shell -b ${/['#]/.test(command) ? `"${escaped}"` : `'${command}'`}`;
    return [{ type: 'line', file, program: 'tmux', line, syntax }];
  },
};

/** Oh my tmux! also runs its config files as shell scripts. The part for tmux ends at the line `# EOF`. */
function endOfTmuxPart(text: string): number {
  const end = /^# : ?<< ?'?EOF/m.test(text) ? text.search(/^# EOF\s*$/m) : -1;
  return end < 0 ? text.length : end;
}

/** A new config file goes in the home folder, since one in the XDG folder would make TPM move its plugins. */
function tmuxConfig(): string {
  const classic = join(homeFolder(), '.tmux.conf');
  const files = [classic, join(configHome(), 'tmux', 'tmux.conf'), join(homeFolder(), '.config', 'tmux', 'tmux.conf')];
  const main = files.find((file) => existsSync(file)) ?? classic;
  // Oh my tmux! keeps its main file in its own repository, and the user's part beside it.
  const text = readText(main);
  return endOfTmuxPart(text) < text.length && existsSync(`${main}.local`) ? `${main}.local` : main;
}
