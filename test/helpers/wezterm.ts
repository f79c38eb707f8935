import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { onTestFinished, vi } from 'vitest';
import which from 'which';
import { wezterm } from '../../src/multiplexers/wezterm/index.ts';
import { luaModule } from '../../src/setup/targets/wezterm/module.ts';

const server = which.sync('wezterm-mux-server', { nothrow: true });

/** The folder of the real programs, when they are on PATH. */
export const realWezterm = server ? dirname(realpathSync(server)) : undefined;

export const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 25 });

export function writeScript(path, body) {
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return path;
}

/** A short path, as sockets go inside. */
export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync('/tmp/alera-wez-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** With any other HOME or runtime folder, a config error would make a server replace the developer's own socket. */
export function isolatedEnv(folder, env = {}) {
  mkdirSync(join(folder, 'run'), { recursive: true, mode: 0o700 });
  return { PATH: process.env.PATH, LANG: 'C.UTF-8', HOME: folder, ...env, XDG_RUNTIME_DIR: join(folder, 'run') };
}

/** Starts a program that ends with the test. */
export function startProgram(program, args, options) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  const ended = once(child, 'exit');
  const stop = async () => {
    child.kill();
    await ended;
  };
  onTestFinished(stop);
  return { pid: child.pid, output: () => output, stop };
}

/** What a user does and sees in one server. */
export function weztermClient(programs, socket, env) {
  const variables = { WEZTERM_UNIX_SOCKET: socket, WEZTERM_EXECUTABLE_DIR: programs };
  const attempt = (...args) =>
    execa(join(programs, 'wezterm'), ['cli', '--no-auto-start', ...args], {
      env: { ...env, ...variables },
      extendEnv: false,
      reject: false,
    });
  const cli = async (...args) => {
    const result = await attempt(...args);
    if (result.failed) throw new Error(result.message);
    return result.stdout;
  };
  const list = async () => JSON.parse(await cli('list', '--format', 'json'));
  const listed = async (id) => (await list()).find((pane) => String(pane.pane_id) === id);
  return {
    socket,
    variables,
    attempt,
    cli,
    list,
    listed,
    ready: () => vi.waitUntil(async () => (await list().catch(() => [])).length > 0, { timeout: 30_000 }),
    newTab: async (...program) => cli('spawn', '--pane-id', String((await list())[0].pane_id), '--', ...program),
    split: (id, ...program) => cli('split-pane', '--pane-id', id, '--', ...program),
    tabTitle: async (id) => (await listed(id)).tab_title,
    renameTab: (id, title) => cli('set-tab-title', '--pane-id', id, '--', title),
    /** Types a line and presses Enter. */
    type: (id, line) => cli('send-text', '--no-paste', '--pane-id', id, '--', `${line}\n`),
    screen: (id) => cli('get-text', '--pane-id', id),
  };
}

/** A config file whose `lua` may change `config`. */
export function writeConfig(path, lua) {
  const base = `{ check_for_updates = false, default_prog = { '/bin/sh' }, initial_cols = 80, initial_rows = 24 }`;
  writeFileSync(path, `local wezterm = require 'wezterm'\nlocal config = ${base}\n${lua}\nreturn config\n`);
  return path;
}

/** Copies the Lua module as `install wezterm` does, and returns the Lua that loads it. */
export function installModule(folder, launcher) {
  writeFileSync(join(folder, 'module.lua'), luaModule(launcher));
  return `local alera = dofile('${folder}/module.lua')`;
}

/** A headless server with one shell, pane 0: the real one if it is on PATH, else the stand-in. */
export async function startWezterm({
  env = {},
  lua = '',
  folder = temporaryFolder(),
  real = Boolean(realWezterm),
} = {}) {
  const socket = join(folder, 'sock');
  const serverEnv = isolatedEnv(folder, env);
  const running = real ? startReal(folder, socket, serverEnv, lua) : await startStandIn(folder, socket, serverEnv);
  const client = weztermClient(running.programs, socket, serverEnv);
  await client.ready();
  return { ...client, ...running, folder };
}

/** A server and our adapter for it. The program is wrapped in a script that logs each call and runs the shell code in `before` and `after`. */
export async function openScripted() {
  const server = await startWezterm();
  const folder = temporaryFolder();
  const file = (name) => join(folder, name);
  const real = `'${server.programs}/wezterm'`;
  writeScript(
    file('wezterm'),
    `echo "$3" >>'${file('calls')}'; real=${real}
     . '${file('before')}'; ${real} "$@" || exit; . '${file('after')}'`,
  );
  const script = (name, code = '') => writeFileSync(file(name), code);
  for (const name of ['before', 'after', 'calls']) script(name);
  const { address } = wezterm.locate({ ...server.variables, WEZTERM_EXECUTABLE_DIR: folder });
  const host = { folder: file('state'), launcher: 'unused' };
  const open = () => wezterm.open(address, host);
  const takeCalls = () => {
    const calls = readFileSync(file('calls'), 'utf8').split('\n').filter(Boolean);
    script('calls');
    return calls;
  };
  return { server, host, open, mux: open(), script, takeCalls, program: file('wezterm') };
}

function startReal(folder, socket, env, lua) {
  const domain = `config.unix_domains = { { name = 'test', socket_path = '${socket}' } }`;
  const config = writeConfig(join(folder, 'server.lua'), `${domain}\n${lua}`);
  const running = startProgram(server, ['--config-file', config], { env, cwd: folder });
  return { ...running, programs: realWezterm };
}

async function startStandIn(folder, socket, env) {
  const tmux = which.sync('tmux');
  const programs = join(folder, 'stand-in');
  mkdirSync(programs, { recursive: true });
  // A pane gets WezTerm's variables, and of tmux's only those that the server itself was started with.
  const inherited = ['TMUX', 'TMUX_PANE'].map((name) =>
    env[name] ? `export ${name}='${env[name]}'` : `unset ${name}`,
  );
  const pane = writeScript(
    join(programs, 'pane'),
    `export WEZTERM_PANE="\${TMUX_PANE#%}" WEZTERM_UNIX_SOCKET='${socket}' WEZTERM_EXECUTABLE_DIR='${programs}'
     ${inherited.join('\n')}
     exec "$@"`,
  );
  const script = fileURLToPath(new URL('wezterm-stand-in.mjs', import.meta.url));
  writeScript(
    join(programs, 'wezterm'),
    `STAND_IN_TMUX='${tmux}' STAND_IN_PANE='${pane}' exec '${process.execPath}' '${script}' "$@"`,
  );
  const running = startProgram(tmux, ['-D', '-S', socket, '-f', '/dev/null'], { env, cwd: folder });
  const session = ['-N', '-S', socket, 'new-session', '-d', '-x', '80', '-y', '24', pane, '/bin/sh'];
  await eventually(() => execa(tmux, session, { env, extendEnv: false, cwd: folder }));
  return { ...running, programs };
}
