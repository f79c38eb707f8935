import { execFile, type ExecFileException } from 'node:child_process';
import { existsSync } from 'node:fs';
import { causeOf, NoAnswerError, UserError } from '../../errors.ts';
import { setAwakeTimeout } from '../../system/awake-timeout.ts';
import type { ServerAddress } from '../types.ts';
import { isCurrent } from './address.ts';

const TIMEOUT_SECONDS = 5;
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;

export class ServerEndedError extends UserError {
  constructor() {
    super('WezTerm is no longer running');
  }
}

export class PaneClosedError extends UserError {
  constructor() {
    super('the pane has closed');
  }
}

/** Runs `wezterm cli` against one server, and never against its successor. */
export class Cli {
  readonly #address: ServerAddress;
  /** A mux server leaves its socket behind and does not tell its pid, so only a call shows that it ended. */
  #refused = false;

  constructor(address: ServerAddress) {
    this.#address = address;
  }

  isRunning(): boolean {
    return !this.#refused && isCurrent(this.#address);
  }

  async run(command: string, ...args: string[]): Promise<string> {
    if (!this.isRunning()) throw new ServerEndedError();
    const { program, socket } = this.#address;
    return new Promise((resolve, reject) => {
      const child = execFile(
        // An upgrade may remove the folder of a server that still runs.
        program && existsSync(program) ? program : 'wezterm',
        // Without the flag, a dead socket makes the program start a hidden server.
        ['cli', '--no-auto-start', command, ...args],
        {
          cwd: '/',
          env: { ...process.env, WEZTERM_UNIX_SOCKET: socket, WEZTERM_LOG: 'error' },
          killSignal: 'SIGKILL',
          maxBuffer: MAX_OUTPUT_BYTES,
        },
        (error, stdout, stderr) => {
          cancelTimeout();
          if (error) reject(this.#explain(command, error, stderr));
          else resolve(stdout);
        },
      );
      const cancelTimeout = setAwakeTimeout(() => {
        child.kill('SIGKILL');
        // A process that it started could hold these streams open.
        for (const stream of child.stdio) stream?.destroy();
      }, TIMEOUT_SECONDS * 1000);
    });
  }

  /** The program's own message is not passed on: it may quote a title. */
  #explain(command: string, error: ExecFileException, stderr: string): UserError {
    if (error.code === 'ENOENT') return new UserError('the wezterm program is neither beside its server nor on PATH');
    if (typeof error.code === 'string') return new UserError(`cannot run wezterm: ${causeOf(error)}`);
    if (error.killed) return new NoAnswerError(`WezTerm did not answer within ${TIMEOUT_SECONDS} seconds`);
    if (stderr.includes('failed to connect to Socket(')) this.#refused = true;
    if (!this.isRunning()) return new ServerEndedError();
    if (/no such (?:tab|pane)|pane \d+ not found/.test(stderr)) return new PaneClosedError();
    return new UserError(`wezterm cli ${command} failed; if WezTerm was upgraded, restart it`);
  }
}
