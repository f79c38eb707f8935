import { execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  closeSync,
  existsSync,
  linkSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { targets } from '../../src/setup/targets/index.ts';
import { CLI } from '../helpers/sandbox.ts';
import { createSandbox } from '../helpers/scene.ts';
import { filesOf, read } from './helpers.ts';

const SETTINGS = '.claude/settings.json';
const SUCCESS = { exitCode: 0, stderr: '' };

test('every target installs into an empty home, twice is once, and uninstall leaves nothing', async () => {
  const sandbox = createSandbox();
  const names = targets.map(({ name }) => name);
  expect(await sandbox.cli(['install', ...names])).toMatchObject(SUCCESS);
  const installed = filesOf(sandbox);
  expect(Object.keys(installed)).toEqual(expect.arrayContaining([SETTINGS, '.zshrc', '.tmux.conf']));
  expect((await sandbox.cli(['install', ...names])).stdout.match(/already installed/g)).toHaveLength(names.length);
  expect(filesOf(sandbox)).toEqual(installed);
  expect(await sandbox.cli(['uninstall'])).toMatchObject(SUCCESS);
  expect(filesOf(sandbox)).toEqual({});
  expect(readdirSync(sandbox.home).toSorted()).toEqual(['.local', 'project']);
});

test.each([
  ['claude', SETTINGS, ''],
  ['claude', SETTINGS, '{ }'],
  ['claude', SETTINGS, '\uFEFF{\r\n\t"hooks": {\r\n\t\t"Stop": [\r\n\t\t]\r\n\t},\r\n\t"é": "\\u00e9"\r\n}'],
  ['claude', SETTINGS, '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"say done"}]}]}}'],
  ['zsh', '.zshrc', ''],
  ['zsh', '.zshrc', 'alias a=b'],
  ['zsh', '.zshrc', Buffer.from('# caf\xe9\r\necho \\', 'latin1')],
  ['tmux', '.config/tmux/tmux.conf', "set -g mouse on\nrun '~/.tmux/plugins/tpm/tpm'\n"],
])('%s: %s gets its bytes back (%j)', async (target, path, content) => {
  const sandbox = createSandbox();
  const file = sandbox.write(path, content);
  expect(await sandbox.cli(['install', target])).toMatchObject(SUCCESS);
  expect(read(sandbox, path)).toContain('alera-titles');
  expect(await sandbox.cli(['uninstall', target])).toMatchObject(SUCCESS);
  expect(readFileSync(file)).toEqual(Buffer.from(content));
});

test("uninstall keeps the user's later edits, also in a file that we made", async () => {
  const sandbox = createSandbox();
  sandbox.write('.zshrc', 'first\n');
  await sandbox.cli(['install', 'claude', 'zsh']);
  const settings = JSON.parse(read(sandbox, SETTINGS));
  settings.hooks.Stop.push({ hooks: [{ type: 'command', command: 'say done' }] });
  sandbox.write(SETTINGS, JSON.stringify({ ...settings, model: 'opus' }, undefined, 2));
  sandbox.write('.zshrc', `${read(sandbox, '.zshrc')}last\n`);
  // An install in between must not take the edited file for the one that we made.
  await sandbox.cli(['install', 'claude', 'zsh']);
  await sandbox.cli(['uninstall']);
  const kept = { hooks: { Stop: settings.hooks.Stop.slice(1) }, model: 'opus' };
  expect(filesOf(sandbox)).toEqual({ [SETTINGS]: JSON.stringify(kept, undefined, 2), '.zshrc': 'first\nlast\n' });
});

test('a line that the user wrapped in a condition leaves a start-up file that still parses', async () => {
  const sandbox = createSandbox();
  await sandbox.cli(['install', 'bash']);
  const file = sandbox.write('.bashrc', `if [ -n "$TMUX" ]; then\n  ${read(sandbox, '.bashrc')}fi\n`);
  await sandbox.cli(['uninstall', 'bash']);
  expect(read(sandbox, '.bashrc')).not.toContain('alera-titles');
  expect(() => execFileSync('bash', ['-n', file], { stdio: 'ignore' })).not.toThrow();
});

test('symbolic links, hard links and modes survive, and no copy of the file is kept', async () => {
  const sandbox = createSandbox();
  const real = sandbox.write('dotfiles/claude.json', '{"env": {"KEY": "not-to-be-copied"}}', 0o640);
  sandbox.write('.claude/other', '');
  symlinkSync(real, join(sandbox.home, SETTINGS));
  linkSync(sandbox.write('dotfiles/zshrc', '# mine\n'), join(sandbox.home, '.zshrc'));
  await sandbox.cli(['install', 'claude', 'zsh']);
  expect(lstatSync(join(sandbox.home, SETTINGS)).isSymbolicLink()).toBe(true);
  expect(statSync(real).mode & 0o777).toBe(0o640);
  expect(read(sandbox, 'dotfiles/claude.json')).toContain('alera-titles/hook');
  expect(read(sandbox, 'dotfiles/zshrc')).toContain('shell.zsh');
  const holders = Object.entries(filesOf(sandbox)).filter(([, content]) => content.includes('not-to-be-copied'));
  expect(holders.map(([path]) => path).toSorted()).toEqual([SETTINGS, 'dotfiles/claude.json']);
});

test('two start-up files that are one file get one line, and their bytes back', async () => {
  const sandbox = createSandbox();
  symlinkSync(sandbox.write('.bashrc', 'alias a=b'), join(sandbox.home, '.bash_profile'));
  await sandbox.cli(['install', 'bash']);
  expect(read(sandbox, '.bashrc').match(/added by/g)).toHaveLength(1);
  await sandbox.cli(['uninstall', 'bash']);
  expect(read(sandbox, '.bashrc')).toBe('alias a=b');
});

test('one start-up file for two shells loads the hook of each', async () => {
  const sandbox = createSandbox();
  const shared = sandbox.write('dotfiles/rc', 'alias a=b\n');
  for (const name of ['.bashrc', '.zshrc']) symlinkSync(shared, join(sandbox.home, name));
  await sandbox.cli(['install', 'bash', 'zsh']);
  expect(read(sandbox, '.zshrc')).toMatch(/BASH_VERSION.*shell\.bash.*\n.*ZSH_VERSION.*shell\.zsh/);
  await sandbox.cli(['uninstall', 'bash']);
  expect(read(sandbox, '.zshrc')).toMatch(/^alias a=b\n.*shell\.zsh.*\n$/);
});

test.each(
  [
    ['{"a": 1,}', 'line 1 is not valid JSON'],
    ['// Claude Code skips a file with comments\n{}', 'line 1 is not valid JSON'],
    [Buffer.from('\uFEFF{}', 'utf16le'), 'it is not UTF-8 text'],
    [`{"a": "${'x'.repeat(5 * 2 ** 20)}"}`, 'it is larger than 4 MiB'],
  ].map(([content, cause]) => ({ content: content!, cause: cause as string })),
)('a file is left alone with the snippet, and other targets go on: $cause', async ({ content, cause }) => {
  const sandbox = createSandbox();
  const file = sandbox.write(SETTINGS, content);
  const { exitCode, stderr, stdout } = await sandbox.cli(['install', 'claude', 'tmux']);
  expect(exitCode).toBe(1);
  expect(stderr).toContain(`left ~/${SETTINGS} alone: ${cause}`);
  expect(Object.keys(JSON.parse(stderr.slice(stderr.indexOf('\n{'))).hooks)).toContain('UserPromptSubmit');
  expect(readFileSync(file).equals(Buffer.from(content))).toBe(true);
  expect(stdout).toContain('tmux: installed');
});

test('a link to a read-only file is left alone, and counts as installed once the snippet is in it', async () => {
  const sandbox = createSandbox();
  const real = sandbox.write('store/zshrc', '# mine\n', 0o444);
  symlinkSync(real, join(sandbox.home, '.zshrc'));
  const { stderr } = await sandbox.cli(['install', 'zsh']);
  expect(stderr).toContain('it is a link to the read-only ~/store/zshrc');
  expect(read(sandbox, '.zshrc')).toBe('# mine\n');

  chmodSync(real, 0o644);
  chmodSync(sandbox.write(real, `# mine\n${stderr.split('\n').at(-1)}\n`), 0o444);
  expect(await sandbox.cli(['install', 'zsh'])).toMatchObject(SUCCESS);
});

test('a file of the user at the path of one of ours is neither replaced nor removed', async () => {
  const sandbox = createSandbox();
  const path = '.config/fish/conf.d/alera-titles.fish';
  sandbox.write(path, 'abbr t alera-titles\n');
  expect((await sandbox.cli(['install', 'fish'])).stderr).toContain('a file that is not ours is there');
  await sandbox.cli(['uninstall']);
  expect(filesOf(sandbox)).toEqual({ [path]: 'abbr t alera-titles\n' });
});

test('uninstall finds the files that other environments chose', async () => {
  const sandbox = createSandbox();
  const env = { CLAUDE_CONFIG_DIR: join(sandbox.home, 'work/claude'), ZDOTDIR: join(sandbox.home, 'zsh') };
  await sandbox.cli(['install', 'claude', 'zsh'], { env });
  expect(Object.keys(filesOf(sandbox))).toEqual(expect.arrayContaining(['work/claude/settings.json', 'zsh/.zshrc']));
  expect(existsSync(join(sandbox.home, '.claude'))).toBe(false);
  await sandbox.cli(['uninstall']);
  expect(readdirSync(sandbox.home).toSorted()).toEqual(['.local', 'project']);
});

test('a WezTerm config that still loads our module after uninstall finds an empty one', async () => {
  const sandbox = createSandbox();
  const module = '.local/share/alera-titles/wezterm.lua';
  const line = (await sandbox.cli(['install', 'wezterm'])).stdout.split('\n').at(-1)!;
  expect(line.trim()).toBe(
    `local has_alera, alera = pcall(dofile, require("wezterm").home_dir .. "/${module}"); if has_alera then alera.apply_to_config(config) end`,
  );
  sandbox.write('.config/wezterm/parts/keys.lua', line);
  expect((await sandbox.cli(['uninstall'])).stdout).toContain(
    '~/.config/wezterm/parts/keys.lua still loads our module',
  );
  expect(read(sandbox, module)).toContain('was uninstalled');

  sandbox.write('.config/wezterm/parts/keys.lua', `--${line}`);
  await sandbox.cli(['uninstall']);
  expect(Object.keys(filesOf(sandbox))).toEqual(['.config/wezterm/parts/keys.lua']);
});

test('an unknown target stops the command before any edit', async () => {
  const sandbox = createSandbox();
  const { exitCode, stderr } = await sandbox.cli(['install', 'tmux', 'cluade']);
  expect({ exitCode, files: filesOf(sandbox) }).toEqual({ exitCode: 1, files: {} });
  expect(stderr).toContain('"cluade" is not a target (did you mean claude?)');
});

test('a relative config folder is found again from another folder', async () => {
  const sandbox = createSandbox();
  await sandbox.cli(['install', 'claude'], { env: { CLAUDE_CONFIG_DIR: '.work' } });
  const file = join(sandbox.project, '.work/settings.json');
  expect(existsSync(file)).toBe(true);
  execFileSync(process.execPath, [CLI, 'uninstall', 'claude'], { cwd: sandbox.home, env: sandbox.env });
  expect(existsSync(file)).toBe(false);
});

test('no file that people share between machines holds the home folder, and the commands work after a move', async () => {
  const sandbox = createSandbox();
  const { stdout } = await sandbox.cli(['install', ...targets.map(({ name }) => name)]);
  const shared = Object.entries(filesOf(sandbox)).filter(([path]) => !path.startsWith('.local/'));
  expect(shared.length).toBeGreaterThan(10);
  expect(shared.filter(([, content]) => content.includes(sandbox.home))).toEqual([]);
  expect(stdout).not.toContain(sandbox.home);

  const HOME = join(sandbox.root, "another user's home");
  sandbox.write(join(HOME, '.local/share/alera-titles/hook'), '#!/bin/sh\necho "$1"\n', 0o755);
  const { command } = JSON.parse(read(sandbox, SETTINGS)).hooks.Stop[0].hooks[0];
  for (const shell of ['sh', 'bash', 'zsh', 'fish']) {
    expect(execFileSync(shell, ['-c', command], { env: { ...sandbox.env, HOME }, encoding: 'utf8' })).toBe('claude\n');
  }
});

test('a file stays the same inode, which holds its owner, ACL and extended attributes', async () => {
  const sandbox = createSandbox();
  const files = [sandbox.write(SETTINGS, '{}', 0o600), sandbox.write('.zshrc', '', 0o664)];
  // While a file is open, a replacement cannot be given its inode number.
  for (const descriptor of files.map((file) => openSync(file, 'r'))) sandbox.onDispose(() => closeSync(descriptor));
  const identities = () => files.map((file) => statSync(file)).map(({ ino, mode, uid, gid }) => [ino, mode, uid, gid]);
  const before = identities();
  for (const command of ['install', 'uninstall']) {
    expect(await sandbox.cli([command, 'claude', 'zsh'])).toMatchObject(SUCCESS);
    expect(identities()).toEqual(before);
  }
});

test('a write that runs out of room leaves the old text', async () => {
  const sandbox = createSandbox();
  await sandbox.cli(['install', 'tmux']);
  const original = JSON.stringify({ hooks: {}, padding: 'x'.repeat(64 * 1024 - 100) });
  sandbox.write(SETTINGS, original);
  const limited = ['-c', 'ulimit -f 64; exec "$@"', 'bash', process.execPath, CLI, 'install', 'claude'];
  // The limit kills the command in the middle of its write, so it cannot tidy up.
  expect(spawnSync('bash', limited, { env: sandbox.env }).signal).toBe('SIGXFSZ');
  expect(read(sandbox, SETTINGS)).toBe(original.padEnd(64 * 1024));
});

test('two agents whose settings are at one path give it its bytes back', async () => {
  const sandbox = createSandbox();
  sandbox.env.QWEN_HOME = join(sandbox.home, '.claude');
  sandbox.write(SETTINGS, '{ "hooks": { } }');
  await sandbox.cli(['install', 'claude', 'qwen']);
  await sandbox.cli(['uninstall']);
  expect(filesOf(sandbox)).toEqual({ [SETTINGS]: '{ "hooks": { } }' });
});

test('an uninstall that would leave a start-up file that does not parse is refused', async () => {
  const sandbox = createSandbox();
  await sandbox.cli(['install', 'bash']);
  const wrapped = `load()\n${read(sandbox, '.bashrc')}`;
  sandbox.write('.bashrc', wrapped);
  const { exitCode, stderr } = await sandbox.cli(['uninstall', 'bash']);
  expect({ exitCode, text: read(sandbox, '.bashrc') }).toEqual({ exitCode: 1, text: wrapped });
  expect(stderr).toContain('our edit would break the text around it');
});
