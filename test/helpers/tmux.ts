import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { isRunning, processes } from '../../src/system/processes.ts';
import type { Sandbox } from './sandbox.ts';
import { until, whileStopped } from './wait.ts';

/** A real tmux server on a private socket. Its panes run `sh`. */
export class Tmux {
  sandbox: Sandbox;
  socket: string;
  pid = 0;
  #typedIn = new Set<string>();

  constructor(sandbox: Sandbox, socket: string) {
    this.sandbox = sandbox;
    this.socket = socket;
  }

  /** The first pane is `%0`, in the session `work`. */
  static async start(sandbox: Sandbox, { name = 'tmux', config = '', columns = 120, rows = 40 } = {}) {
    const tmux = new Tmux(sandbox, join(sandbox.root, name));
    const file = sandbox.write(
      `${tmux.socket}.conf`,
      `set -g default-command 'exec sh'\nset -s escape-time 0\n${config}`,
    );
    const size = ['-x', String(columns), '-y', String(rows)];
    tmux.pid = Number(await tmux.run('-f', file, 'new-session', '-d', '-s', 'work', ...size, '-P', '-F', '#{pid}'));
    sandbox.onDispose(() => tmux.kill());
    return tmux;
  }

  async run(...args: string[]) {
    const { env, project: cwd } = this.sandbox;
    const { stdout } = await promisify(execFile)('tmux', ['-u', '-S', this.socket, ...args], { env, cwd });
    return stdout.replace(/\n$/, '');
  }

  /** What a program in the pane would see. */
  env(pane = '%0') {
    return { TMUX: `${this.socket},${this.pid},0`, TMUX_PANE: pane };
  }

  /** The CLI, as if typed in the pane. */
  cli(pane: string, ...args: string[]) {
    return this.sandbox.cli(args, { env: this.env(pane) });
  }

  /** A background window; returns its pane. */
  newWindow(...args: string[]) {
    return this.run('new-window', '-d', '-P', '-F', '#{pane_id}', ...args);
  }

  split(pane: string) {
    return this.run('split-window', '-d', '-t', pane, '-P', '-F', '#{pane_id}');
  }

  format(pane: string, format: string) {
    return this.run('display', '-p', '-t', pane, format);
  }

  windowName(pane: string) {
    return this.format(pane, '#{window_name}');
  }

  title(pane: string) {
    return this.format(pane, '#{@alera_title}');
  }

  /** tmux 3.8 binds `T` itself. */
  async regenerateKey() {
    return (await this.run('list-keys', '-N')).includes('Change the pane title') ? 'G' : 'T';
  }

  screen(pane: string) {
    return this.run('capture-pane', '-p', '-t', pane);
  }

  keys(pane: string, ...keys: string[]) {
    return this.run('send-keys', '-t', pane, ...keys);
  }

  /** Types a line and presses Enter. */
  async type(pane: string, line: string) {
    // Typed before the first prompt of `sh`, a line has that prompt in front of its output.
    const isStarting = '#{&&:#{m:*exec sh*,#{pane_start_command}},#{==:#{cursor_x}#{cursor_y}#{history_size},000}}';
    if (!this.#typedIn.has(pane)) await until('the prompt', async () => (await this.format(pane, isStarting)) === '0');
    this.#typedIn.add(pane);
    return this.run('send-keys', '-t', pane, '-l', '--', line, ';', 'send-keys', '-t', pane, 'Enter');
  }

  /** A real client, shown in a pane of a second server: its keys pass the prefix table, and its screen has a status line. */
  async attach({ columns = 120, rows = 40 } = {}) {
    const clients = async () => (await this.run('list-clients', '-F', 'x')).length;
    const before = await clients();
    const name = `outer-${this.pid}-${before}`;
    const outer = await Tmux.start(this.sandbox, { name, config: 'set -g status off', columns, rows });
    // tmux 3.2a ignores the size of a new session that has no client.
    await outer.run('resize-window', '-x', String(columns), '-y', String(rows));
    await outer.type('%0', `exec env -u TMUX -u TMUX_PANE tmux -u -S ${this.socket} attach`);
    await until('a client', async () => (await clients()) > before);
    return { outer, keys: (...keys: string[]) => outer.keys('%0', ...keys), screen: () => outer.screen('%0') };
  }

  /** The server answers nothing until `work` has ended. */
  whileStalled(work: () => Promise<unknown>) {
    return whileStopped(this.pid, work);
  }

  async kill() {
    if (!processes.inspect(this.pid)) return;
    const terminals = (await this.run('list-panes', '-a', '-F', '#{pane_tty}').catch(() => '')).split('\n');
    const inPanes = processes.inForeground().filter(({ tty }) => terminals.includes(tty));
    await this.run('kill-server').catch(() => undefined);
    await until('tmux to exit', () => !processes.inspect(this.pid));
    // An agent saves its files on the way out, which would race the removal of its HOME.
    const gone = () => !inPanes.some(isRunning);
    await until('the panes to end', gone, 3000).catch(() => {
      for (const { pid } of inPanes.filter(isRunning)) process.kill(pid, 'SIGKILL');
      return until('the panes to be killed', gone);
    });
  }
}
