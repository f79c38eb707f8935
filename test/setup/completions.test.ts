import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { expect, test } from 'vitest';
import { EXAMPLES } from '../../src/cli/examples.ts';
import { createProgram } from '../../src/cli/program.ts';
import { CLI } from '../helpers/sandbox.ts';
import { createSandbox, createScene } from '../helpers/scene.ts';
import { Tmux } from '../helpers/tmux.ts';

test('candidates come from the commands, the settings and the open panes', async () => {
  const { sandbox, titledAgent } = await createScene({ settings: { profiles: { review: { command: 'claude' } } } });
  const after = async (line: string) => {
    const { stdout } = await sandbox.cli(['complete', '--', ...line.split(' ')]);
    return stdout.split('\n').map((row) => row.split('\t')[0]);
  };
  expect(await after('re')).toEqual(['regenerate', 'rename', 'reset', 'resume', 'restore']);
  expect(await after('watch --')).toEqual(['--daemon', '--help']);
  expect(await after('config set draft ')).toEqual(['true', 'false']);
  expect(await after('config get agents.claude.')).toEqual(['agents.claude.hooks', 'agents.claude.model']);
  expect(await after('title --provider b')).toEqual(['builtin']);
  expect(await after('install zsh z')).toEqual(['']);
  expect(await after('help doc')).toEqual(['doctor']);
  const { pane } = await titledAgent('Login loop');
  expect(await after('reset --pane ')).toEqual([pane]);
});

test.each([
  ['bash --norc', 'eval "$(alera-titles completions bash)"'],
  ['zsh -f', 'autoload compinit; compinit -u -D; eval "$(alera-titles completions zsh)"'],
  ['zsh -f', 'alera-titles completions zsh > ~/_alera-titles; fpath+=~; autoload compinit; compinit -u -D'],
  ['fish', 'alera-titles completions fish | source'],
])('Tab completes in %s after: %s', async (shell, load) => {
  const sandbox = createSandbox();
  symlinkSync(CLI, join(sandbox.bin, 'alera-titles'));
  sandbox.write('project/exported.json', '');
  sandbox.configure({ profiles: { 'code review': { command: 'claude' } } });
  // With this folder there, fish does not index the manual pages in the background.
  sandbox.write('.local/share/fish/generated_completions/none', '');
  const tmux = await Tmux.start(sandbox);
  const pane = await tmux.newWindow(shell);
  await tmux.type(pane, `${load}; echo load''ed`);
  await expect.poll(() => tmux.screen(pane)).toContain('loaded');
  for (const [typed, completed] of [
    ['doc', 'doctor'],
    ['config set provider buil', 'config set provider builtin'],
    ['title --provider=buil', 'title --provider=builtin'],
    ['launch cod', 'launch code\\ review'],
    ['config import expo', 'config import exported.json'],
  ]) {
    await tmux.keys(pane, 'C-u', `alera-titles ${typed}`, 'Tab');
    await expect.poll(() => tmux.screen(pane)).toContain(`alera-titles ${completed}`);
  }
});

test('the script starts on a line of its own in a file that lacks its last line end', () => {
  const file = createSandbox().write('.bashrc', 'export EDITOR=vim');
  execFileSync('sh', ['-c', '"$0" "$1" completions bash >>"$2"', process.execPath, CLI, file], { env: {} });
  expect(readFileSync(file, 'utf8')).toMatch(/^export EDITOR=vim\n#/);
});

test('every example in the help is a command line that parses', async () => {
  const disarm = (command: Command) => {
    command.exitOverride().configureOutput({ writeOut: () => undefined });
    if (command.commands.length === 0) command.action(() => undefined);
    command.commands.forEach(disarm);
    return command;
  };
  for (const [args] of Object.values(EXAMPLES).flat()) {
    const words = args.replace(/ [<>].*/, '').match(/'[^']*'|\S+/g)!;
    if (words[0] !== 'help') expect(() => disarm(createProgram()).parse(words, { from: 'user' }), args).not.toThrow();
  }
  expect((await createSandbox().cli(['--help'])).stdout).toMatch(/Examples:\n {2}alera-titles setup +# /);
});
