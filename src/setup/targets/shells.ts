import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { readText } from '../../agents/files.ts';
import { configHome, homeFolder, managedPaths } from '../../paths.ts';
import { readSettings } from '../../settings/read.ts';
import { defaults } from '../../settings/schema.ts';
import type { Site } from '../sites/types.ts';
import { fillTemplate } from '../templates.ts';
import { portablePath } from './portable-path.ts';
import type { Target } from './types.ts';

export const shells: readonly Target[] = [
  shell('bash', (script) => {
    const line = `if [ -n "\${BASH_VERSION-}" ] && [ -r ${script} ]; then . ${script}; fi`;
    return bashFiles().map((file) => ({ type: 'line', file, line }));
  }),
  shell('zsh', (script) => [
    { type: 'line', file: join(zshFolder(), '.zshrc'), line: `if [ -r ${script} ]; then . ${script}; fi` },
  ]),
  shell('fish', (script) => [
    {
      type: 'file',
      file: join(configHome(), 'fish', 'conf.d', 'alera-titles.fish'),
      content: `# alera-titles shell hook. Managed file; edits are overwritten.\nif test -r ${script}\n    source ${script}\nend\n`,
    },
  ]),
];

function shell(name: string, startUpSites: (script: string) => Site[]): Target {
  return {
    name,
    label: name,
    kind: 'shell',
    commands: [name],
    sites() {
      const { folder, hook } = managedPaths();
      const file = join(folder, `shell.${name}`);
      const content = fillTemplate(`shell.${name}`, { HOOK: hook, AGENT_COMMANDS: agentCommands().join(' ') });
      return [{ type: 'file', file, content }, ...startUpSites(portablePath(file))];
    },
    nextStep: () => 'It takes effect in new shells.',
  };
}

/** A broken settings file must not stand in the way of `uninstall`. */
function agentCommands(): string[] {
  try {
    return readSettings().agentCommands;
  } catch {
    return defaults.agentCommands;
  }
}

/** tmux and macOS terminals start login shells, which read .bashrc only if their own file says so. */
function bashFiles(): string[] {
  const [rc = '', ...profiles] = ['.bashrc', '.bash_profile', '.bash_login', '.profile'].map((name) =>
    join(homeFolder(), name),
  );
  // A new .bash_profile would hide a .profile that the user makes later.
  const profile = profiles.find((file) => existsSync(file)) ?? join(homeFolder(), '.profile');
  return /^[^#\n]*(\.|source)\s+\S*bashrc/m.test(readText(profile)) ? [rc] : [rc, profile];
}

/** ZDOTDIR is often set in ~/.zshenv without being exported, and then only zsh knows it. */
function zshFolder(): string {
  if (process.env.ZDOTDIR) return process.env.ZDOTDIR;
  if (!readText(join(homeFolder(), '.zshenv')).includes('ZDOTDIR')) return homeFolder();
  const { stdout } = spawnSync('zsh', ['-c', 'print -rn -- $\'\\n\'"$ZDOTDIR"'], { encoding: 'utf8', timeout: 3000 });
  const folder = stdout?.split('\n').at(-1) ?? '';
  return isAbsolute(folder) ? folder : homeFolder();
}
