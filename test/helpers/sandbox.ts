import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { packageRoot } from '../../src/package.ts';
import { connect } from '../../src/protocol/client.ts';
import { makePrivateFolder, managedPaths, settingsFile, statePaths } from '../../src/system/paths.ts';
import { pidExists, processes } from '../../src/system/processes.ts';
import { until } from './wait.ts';
import { simulatesMac, SystemWithoutProc } from './without-proc.ts';

export const CLI = join(packageRoot, 'bin', 'alera-titles.js');

/** A socket's path has at most 104 bytes, and the temporary folder of macOS would take more than half of them. */
const SHORT_TMP = process.platform === 'darwin' ? '/tmp' : tmpdir();

/** A temporary HOME and an emptied environment, in which the built CLI runs. */
export class Sandbox {
  root = realpathSync(mkdtempSync(join(SHORT_TMP, 'alera-')));
  home = join(this.root, 'home');
  /** First on the PATH. */
  bin = join(this.root, 'bin');
  project = join(this.home, 'project');
  system = simulatesMac ? new SystemWithoutProc(join(this.root, 'system')) : undefined;
  env: Record<string, string> = {
    HOME: this.home,
    PATH: `${this.bin}:${process.env.ALERA_TEST_TOOLS}`,
    SHELL: '/bin/sh',
    LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    TERM: 'xterm-256color',
    TMUX_TMPDIR: this.root,
    ...(this.system && { ALERA_TITLES_SYSTEM_ROOT: this.system.root }),
  };
  #cleanups: (() => unknown)[] = [];

  constructor() {
    for (const folder of [this.bin, this.project]) mkdirSync(folder, { recursive: true });
  }

  get state() {
    return statePaths(this.env);
  }

  get managed() {
    return managedPaths(this.env);
  }

  get settingsFile() {
    return settingsFile(this.env);
  }

  /** Relative paths start at HOME. */
  write(path: string, content: string | Uint8Array, mode?: number) {
    const file = path.startsWith('/') ? path : join(this.home, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode });
    return file;
  }

  /** Replaces the settings file. */
  configure(settings: object) {
    this.write(this.settingsFile, JSON.stringify(settings));
  }

  /** Never rejects: look at `exitCode`. */
  cli(args: string[], { env, input = '' }: { env?: Record<string, string>; input?: string | Uint8Array } = {}) {
    return execa(process.execPath, [CLI, ...args], {
      env: { ...this.env, ...env },
      extendEnv: false,
      cwd: this.project,
      input,
      reject: false,
    });
  }

  /** Starts the watcher, which also puts the hook in place. */
  async watch(env?: Record<string, string>) {
    this.#shareCodeCache();
    const { exitCode, stderr } = await this.cli(['watch', '--daemon'], { env });
    if (exitCode !== 0) throw new Error(stderr);
  }

  /** Or each test would compile the same code again, and none would run it from the cache as users do. */
  #shareCodeCache() {
    const { folder, codeCache } = this.managed;
    if (existsSync(folder)) return;
    const shared = join(process.env.ALERA_TEST_TOOLS!, 'code-cache');
    for (const path of [shared, folder]) makePrivateFolder(path);
    symlinkSync(shared, codeCache);
  }

  async client() {
    const client = await until('the watcher', () => connect(this.env));
    // The test runner's environment is the developer's own.
    client.lender = undefined;
    this.onDispose(() => client.close());
    return client;
  }

  /** Every event that a hook has delivered is handled before this answers. */
  async tabs() {
    const client = await until('the watcher', () => connect(this.env));
    return client.request('tabs.list').finally(() => client.close());
  }

  async watcherPid() {
    const client = await connect(this.env);
    const hello = await client?.request('hello').catch(() => undefined);
    client?.close();
    return hello?.pid;
  }

  async killWatcher() {
    const pid = await this.watcherPid();
    if (!pid) return;
    process.kill(pid, 'SIGKILL');
    // Without /proc, the hook takes a watcher for alive until its parent has collected it.
    const isGone = () => (simulatesMac ? !pidExists(pid) : !processes.inspect(pid));
    await until('the watcher to die', async () => isGone() && (await this.#closed(pid)));
  }

  /** A killed process's other threads keep its socket open a moment longer than it shows as alive. */
  async #closed(pid: number) {
    const client = await connect(this.env);
    const hello = await client?.request('hello').catch(() => ({ pid }));
    client?.close();
    return hello?.pid !== pid;
  }

  /** Also those that a hook has yet to finish. */
  inboxFiles() {
    const { inbox } = this.state;
    const entries = existsSync(inbox) ? readdirSync(inbox, { recursive: true, withFileTypes: true }) : [];
    return entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  }

  log() {
    return existsSync(this.state.log) ? readFileSync(this.state.log, 'utf8') : '';
  }

  /** For a test that has failed, which may not fail again. */
  async describeWatcher() {
    const client = await connect(this.env).catch(() => undefined);
    const asked = await Promise.allSettled([client?.request('tabs.list'), client?.request('watcher.diagnostics')]);
    client?.close();
    return `The watcher: ${JSON.stringify({ inbox: this.inboxFiles(), asked })}\n${this.log()}`;
  }

  /** Runs last first. */
  onDispose(cleanup: () => unknown) {
    this.#cleanups.unshift(cleanup);
  }

  /** As `stop` does, without the time to start a command. A test may have left the folder in any state. */
  async #stopWatcher() {
    try {
      writeFileSync(this.state.stopped, '');
    } catch {
      return;
    }
    await connect(this.env)
      .then((client) => client?.stopWatcher())
      .catch(() => undefined);
  }

  async dispose() {
    // First, so that no dying agent's hook starts another watcher.
    await this.#stopWatcher();
    for (const cleanup of this.#cleanups) await cleanup();
    await this.killWatcher();
    // A process that is ending may still add a file. Unlike `rmSync`, `rm` lists a folder anew at each try.
    await rm(this.root, { recursive: true, force: true, maxRetries: 10 });
  }
}
