import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../agents/files.ts';
import { configHome, homeFolder, managedPaths } from '../../paths.ts';
import { fillTemplate, luaString } from '../templates.ts';
import { portablePath } from './portable-path.ts';
import type { Target } from './types.ts';

export const tmuxTarget: Target = {
  name: 'tmux',
  label: 'tmux',
  kind: 'multiplexer',
  commands: ['tmux'],
  sites() {
    // Any output or failure would cover the first pane, and a plain `watch` would undo a `stop`.
    const command = `${portablePath(managedPaths().launcher)} watch --daemon --on-demand --attach >/dev/null 2>&1 || true`;
    const escaped = command.replaceAll('#', '##').replace(/^~|["$\\]/g, '\\$&');
    const line = `run-shell -b ${/['#]/.test(command) ? `"${escaped}"` : `'${command}'`}`;
    return [{ type: 'line', file: tmuxConfig(), line }];
  },
};

export const weztermTarget: Target = {
  name: 'wezterm',
  label: 'WezTerm',
  kind: 'multiplexer',
  commands: ['wezterm'],
  sites: () => [
    {
      type: 'file',
      file: weztermModule(),
      content: fillTemplate('wezterm.lua', { LAUNCHER: managedPaths().launcher }),
    },
  ],
  nextStep: () =>
    weztermConfigUsingUs()
      ? undefined
      : `For its keys, add this to your WezTerm config, before \`return config\`:\n${weztermLine()}`,
};

export function weztermModule(): string {
  return join(managedPaths().folder, 'wezterm.lua');
}

export function weztermLine(): string {
  return `dofile(${luaString(weztermModule())}).apply_to_config(config)`;
}

export function weztermConfigUsingUs(): string | undefined {
  const files = [join(configHome(), 'wezterm', 'wezterm.lua'), join(homeFolder(), '.wezterm.lua')];
  return [process.env.WEZTERM_CONFIG_FILE ?? '', ...files].find((file) =>
    /^(?!\s*--).*alera-titles\/wezterm\.lua/m.test(readText(file)),
  );
}

/** With none yet, the one in the home folder: an XDG one would move TPM's plugin folder. */
function tmuxConfig(): string {
  const classic = join(homeFolder(), '.tmux.conf');
  const files = [classic, join(configHome(), 'tmux', 'tmux.conf'), join(homeFolder(), '.config', 'tmux', 'tmux.conf')];
  return files.find((file) => existsSync(file)) ?? classic;
}
