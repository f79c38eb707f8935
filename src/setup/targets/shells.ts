import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { settingsOrDefaults } from '../../settings/read.ts';
import { readText } from '../../system/files.ts';
import { configHome, homeFolder, managedPaths } from '../../system/paths.ts';
import type { FileSite, LineSite } from '../edit/site.ts';
import { fillTemplate, portablePath } from '../managed/templates.ts';
import type { Target } from './types.ts';

export const shells: readonly Target[] = [
  shell('bash', { lines: (script) => bashFiles().map((file) => sourceLine('bash', file, script)) }),
  shell('zsh', { lines: (script) => [sourceLine('zsh', join(zshFolder(), '.zshrc'), script)] }),
  shell('fish', {
    files: (script) => [
      {
        type: 'file',
        file: join(configHome(), 'fish', 'conf.d', 'alera-titles.fish'),
        content: `# alera-titles shell hook. Managed file; edits are overwritten.\nif test -r ${script}\n    source ${script}\nend\n`,
      },
    ],
  }),
];

/** How a shell comes to load our script, whose path is given as one shell word. */
interface StartUp {
  lines?(script: string): LineSite[];
  files?(script: string): FileSite[];
}

function shell(name: string, { lines, files }: StartUp): Target {
  const script = (): string => join(managedPaths().folder, `shell.${name}`);
  const ownFiles = (): FileSite[] => {
    const values = { HOOK: managedPaths().hook, AGENT_COMMANDS: settingsOrDefaults().agentCommands.join(' ') };
    const content = fillTemplate(`shell.${name}`, values);
    return [{ type: 'file', file: script(), content }, ...(files?.(portablePath(script())) ?? [])];
  };
  return {
    name,
    label: name,
    kind: 'shell',
    commands: [name],
    ownFiles,
    sites: () => [...ownFiles(), ...(lines?.(portablePath(script())) ?? [])],
    lossWithout: 'agents without hooks get no title',
    nextStep: () => 'It takes effect in new shells.',
  };
}

/** Other shells may read the same file. */
function sourceLine(program: string, file: string, script: string): LineSite {
  const isThatShell = `[ -n "\${${program.toUpperCase()}_VERSION-}" ]`;
  return { type: 'line', file, program, line: `if ${isThatShell} && [ -r ${script} ]; then . ${script}; fi` };
}

/** tmux and macOS terminals start login shells, which read .bashrc only if their own file says so. */
function bashFiles(): string[] {
  const [rc = '', ...profiles] = ['.bashrc', '.bash_profile', '.bash_login', '.profile'].map((name) =>
    join(homeFolder(), name),
  );
  // A new .bash_profile would hide a .profile that the user makes later.
  const profile = profiles.find((file) => existsSync(file)) ?? join(homeFolder(), '.profile');
  const isRc = existsSync(rc) && existsSync(profile) && realpathSync(rc) === realpathSync(profile);
  return isRc || /^[^#\n]*(\.|source)\s+\S*bashrc/m.test(readText(profile)) ? [rc] : [rc, profile];
}

/** ZDOTDIR is often set in ~/.zshenv without being exported, and then only zsh knows it. */
function zshFolder(): string {
  if (process.env.ZDOTDIR) return process.env.ZDOTDIR;
  if (!readText(join(homeFolder(), '.zshenv')).includes('ZDOTDIR')) return homeFolder();
  const { stdout } = spawnSync('zsh', ['-c', 'print -rn -- $\'\\n\'"$ZDOTDIR"'], { encoding: 'utf8', timeout: 3000 });
  const folder = stdout?.split('\n').at(-1) ?? '';
  return isAbsolute(folder) ? folder : homeFolder();
}
