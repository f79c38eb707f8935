import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { FileSite } from '../../agents/types.ts';
import { settingsOrDefaults } from '../../settings/read.ts';
import { isSameFile, readText } from '../../system/files.ts';
import { portablePath } from '../../system/home-path.ts';
import { configHome, homeFolder, managedPaths } from '../../system/paths.ts';
import type { LineSite } from '../edit/site.ts';
import { fillTemplate } from '../managed/templates.ts';
import { shellSyntax, sourceCommand } from './shell-syntax.ts';
import type { Target } from './types.ts';

export const shells: readonly Target[] = [
  shell('bash', { loadsFrom: bashFiles, checkOptions: ['-O', 'extglob', '-n'] }),
  shell('zsh', { loadsFrom: () => [join(zshFolder(), '.zshrc')], checkOptions: ['-f', '-n'] }),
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

/** How a shell comes to load our script. */
interface StartUp {
  /** The user's start-up files that get a line. */
  loadsFrom?(): string[];
  /** The options that make the shell check a script's syntax without running it. */
  checkOptions?: string[];
  /** Start-up files of our own. `script` is the path of our script, as one shell word. */
  files?(script: string): FileSite[];
}

function shell(name: string, { loadsFrom, checkOptions = [], files }: StartUp): Target {
  const script = (): string => join(managedPaths().folder, `shell.${name}`);
  const ownFiles = (): FileSite[] => {
    const values = { HOOK: managedPaths().hook, AGENT_COMMANDS: settingsOrDefaults().agentCommands.join(' ') };
    const content = fillTemplate(`shell.${name}`, values);
    return [{ type: 'file', file: script(), content }, ...(files?.(portablePath(script())) ?? [])];
  };
  const lineSyntax = shellSyntax(name, checkOptions);
  const sourceLine = (file: string): LineSite => {
    const line = sourceCommand(name, portablePath(script()));
    return { type: 'line', file, program: name, line, syntax: lineSyntax };
  };
  return {
    name,
    label: name,
    kind: 'shell',
    commands: [name],
    ownFiles,
    lineSyntax,
    sites: () => [...ownFiles(), ...(loadsFrom?.() ?? []).map(sourceLine)],
    lossWithout: 'agents without hooks get no title',
    nextStep: () => 'It takes effect in new shells.',
  };
}

/** tmux and macOS terminals start login shells, which read .bashrc only if their own file says so. */
function bashFiles(): string[] {
  const [rc = '', ...profiles] = ['.bashrc', '.bash_profile', '.bash_login', '.profile'].map((name) =>
    join(homeFolder(), name),
  );
  // A new .bash_profile would hide a .profile that the user makes later.
  const profile = profiles.find((file) => existsSync(file)) ?? join(homeFolder(), '.profile');
  return isSameFile(rc, profile) || /^[^#\n]*(\.|source)\s+\S*bashrc/m.test(readText(profile)) ? [rc] : [rc, profile];
}

/** ZDOTDIR is often set in ~/.zshenv without being exported, and then only zsh knows it. */
function zshFolder(): string {
  if (process.env.ZDOTDIR) return process.env.ZDOTDIR;
  if (!readText(join(homeFolder(), '.zshenv')).includes('ZDOTDIR')) return homeFolder();
  const { stdout } = spawnSync('zsh', ['-c', 'print -rn -- $\'\\n\'"$ZDOTDIR"'], { encoding: 'utf8', timeout: 3000 });
  const folder = stdout?.split('\n').at(-1) ?? '';
  return isAbsolute(folder) ? folder : homeFolder();
}
