import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Sandbox } from '../helpers/sandbox.ts';
import { createSandbox } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';
import { execa } from 'execa';
import { read } from './helpers.ts';

const AWKWARD = `my data's "#1" $dir é`;

function sandboxWithData(folder: string) {
  const sandbox = createSandbox();
  if (folder) sandbox.env.XDG_DATA_HOME = join(sandbox.home, folder);
  return sandbox;
}

/** What a real shell prints as it starts, with our script swapped for one that says so. */
async function startUp(sandbox: Sandbox, shell: string, ...flags: string[]) {
  sandbox.write(join(sandbox.managed.folder, `shell.${shell}`), 'echo loaded\n');
  return (await execa(shell, [...flags, '-c', 'true'], { env: sandbox.env, extendEnv: false, detached: true })).stdout;
}

test.each([
  ['bash', ['-i'], ''],
  ['bash', ['-il'], AWKWARD],
  ['zsh', ['-i'], AWKWARD],
  ['fish', [], AWKWARD],
])('%s %j loads the hook', async (shell, flags, data) => {
  const sandbox = sandboxWithData(data);
  await sandbox.cli(['install', shell]);
  expect(await startUp(sandbox, shell, ...flags)).toContain('loaded');
});

test('a login file that reads .bashrc is left alone, and sh ignores the line in .profile', async () => {
  const sandbox = createSandbox();
  sandbox.write('.bash_profile', '[ -f ~/.bashrc ] && . ~/.bashrc\n');
  await sandbox.cli(['install', 'bash']);
  expect(read(sandbox, '.bash_profile')).not.toContain('alera');
  expect(existsSync(join(sandbox.home, '.profile'))).toBe(false);

  const other = createSandbox();
  await other.cli(['install', 'bash']);
  other.write(join(other.managed.folder, 'shell.bash'), 'echo loaded\n');
  expect((await execa('dash', [join(other.home, '.profile')], { env: other.env, extendEnv: false })).stdout).toBe('');
});

test('a ZDOTDIR that only ~/.zshenv knows is honoured', async () => {
  const sandbox = createSandbox();
  sandbox.write('.zshenv', 'echo hello\nZDOTDIR=$HOME/.config/zsh\n');
  await sandbox.cli(['install', 'zsh']);
  expect(read(sandbox, '.config/zsh/.zshrc')).toContain('shell.zsh');
  expect(await startUp(sandbox, 'zsh', '-i')).toContain('loaded');
});

test('the shell hooks follow agentCommands: at once by config set, and through the watcher by an editor', async () => {
  const sandbox = createSandbox();
  const script = () => read(sandbox, '.local/share/alera-titles/shell.zsh');
  await sandbox.cli(['install', 'zsh']);
  await sandbox.cli(['config', 'set', 'agentCommands', 'one,two']);
  expect(script()).toContain("'one two'");
  await sandbox.watch();
  sandbox.configure({ agentCommands: ['three', 'four'] });
  await expect.poll(script).toContain("'three four'");
  expect(existsSync(join(sandbox.managed.folder, 'shell.bash'))).toBe(false);
});

test.each(['', AWKWARD])('the line in tmux.conf sets up a new server and shows nothing (%s)', async (data) => {
  const sandbox = sandboxWithData(data);
  await sandbox.cli(['install', 'tmux']);
  const tmux = await Tmux.start(sandbox, { config: read(sandbox, '.tmux.conf') });
  await expect.poll(() => tmux.run('list-keys', '-T', 'prefix')).toContain('regenerate');
  expect(await tmux.format('%0', '#{pane_in_mode}')).toBe('0');
});

test('the line in tmux.conf does not undo a stop', async () => {
  const sandbox = createSandbox();
  await sandbox.cli(['install', 'tmux']);
  await sandbox.cli(['stop']);
  // Without -b, tmux waits for the line to finish.
  const tmux = await Tmux.start(sandbox, { config: read(sandbox, '.tmux.conf').replace(' -b ', ' ') });
  expect(await sandbox.watcherPid()).toBeUndefined();
  expect(await tmux.run('list-keys')).not.toContain('regenerate');
});

test('a tmux config that doubles as a shell script gets the line in its tmux part', async () => {
  const sandbox = createSandbox();
  const main = '# : << \'EOF\'\nsource -q ~/.tmux.conf.local\n# EOF\n# "$@"\n';
  const local = '# : << \'EOF\'\nset -g mouse on\n# EOF\n# "$@"\n';
  sandbox.write('.tmux.conf', main);
  sandbox.write('.tmux.conf.local', local);
  await sandbox.cli(['install', 'tmux']);
  expect(read(sandbox, '.tmux.conf')).toBe(main);
  expect(read(sandbox, '.tmux.conf.local')).toMatch(/mouse on\nrun-shell .*\n# EOF\n/);
  await sandbox.cli(['uninstall', 'tmux']);
  expect(read(sandbox, '.tmux.conf.local')).toBe(local);
});
