import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { causeOf, NoAnswerError, UserError } from '../../errors.ts';
import { setAwakeTimeout } from '../../system/awake-timeout.ts';
import type { ServerAddress } from '../types.ts';

const TIMEOUT_MS = 5000;

/** The way to one server, for the parts that send it scripts. */
export interface Scripts {
  /** As `runScript`. */
  run(script: string, answer?: RegExp): Promise<string>;
  /** The commands, guarded so that they run only while this pane exists. */
  inPane(id: string, commands: string): string;
}

export class TmuxError extends UserError {
  /** No server listens at the socket any more. */
  readonly serverGone: boolean;

  constructor(message: string, serverGone = false) {
    super(message);
    this.serverGone = serverGone;
  }
}

/** Not execa: this is on the path from Enter to the draft, and its extras cost a millisecond or two. */
export function spawnTmux({ program, socket }: ServerAddress, args: string[]): ChildProcessWithoutNullStreams {
  // `-u`, or a C locale turns tabs and all that is not ASCII into underscores.
  return spawn(program ?? 'tmux', ['-u', '-S', socket, ...args], { env: { PATH: process.env.PATH } });
}

/**
 * Runs a tmux script and returns what it printed. Scripts travel on stdin, where no title shows in a process list.
 * A short-lived client is used because a control client counts as attached, and can crash a busy server.
 * A hook of the user's may keep the client waiting. Output that matches `answer` then counts as success at the timeout.
 */
export function runScript(address: ServerAddress, script: string, answer?: RegExp): Promise<string> {
  return runCommand(address, ['source-file', '-'], `${script}\n`, answer);
}

/** Arguments show in a process list, so they are for our own words only. */
export function runCommand(address: ServerAddress, args: string[], input = '', answer?: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawnTmux(address, args);
    let stdout = '';
    let stderr = '';
    const cancelTimeout = setAwakeTimeout(() => {
      // The client stays, since the rest of the hook runs in it.
      if (answer?.test(stdout)) return resolve(stdout);
      child.kill('SIGKILL');
      // The server holds copies of these streams, so they would not close by themselves.
      for (const stream of child.stdio) stream?.destroy();
      reject(new NoAnswerError('tmux does not answer'));
    }, TIMEOUT_MS);
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => (stdout += chunk));
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => (stderr += chunk));
    child.stdin.on('error', () => undefined).end(input);
    child.once('error', (error) => reject(new TmuxError(`cannot run tmux: ${causeOf(error)}`)));
    child.once('close', (code) => {
      cancelTimeout();
      if (code === 0) resolve(stdout);
      else reject(failureFrom(stderr));
    });
  });
}

/** tmux quotes the command that failed, which may hold a title, so its words are not passed on. */
function failureFrom(stderr: string): TmuxError {
  if (/^(no server running|server exited|lost server)/m.test(stderr)) return new TmuxError('tmux has exited', true);
  if (/^error connecting/m.test(stderr)) return new TmuxError('cannot connect to the tmux socket');
  if (/protocol version mismatch/.test(stderr)) return new TmuxError('the tmux server is of another version');
  return new TmuxError('tmux refused a command');
}
