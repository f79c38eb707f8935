import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { agents } from '../agents/index.ts';
import { causeOf, UserError } from '../errors.ts';
import { isMultiplexerVariable } from '../multiplexers/catalog.ts';
import type { Environment } from '../system/environment.ts';
import type { ProviderOutput } from './types.ts';

const LONGEST_OUTPUT = 256 * 1024;

/**
 * A guard process runs beside the provider and waits on a pipe from us. If we die, even by `kill -9`, the pipe closes and the guard
 * removes the temporary folder and ends the whole process group.
 */
const GUARDED = `{
  read -r _ <&3; trap '' TERM; kill 0; [ -z "$0" ] || /bin/rm -rf -- "$0"; kill -s KILL 0
} </dev/null >/dev/null 2>&1 &
exec "$@" 3<&-`;

export interface ProviderRun {
  program: string;
  args: readonly string[];
  input: string;
  env: Environment;
  folder: string;
  folderIsTemporary: boolean;
  signal: AbortSignal;
  /** Text on stderr at which the program is ended and counts as failed. */
  failureNotice?: RegExp;
}

/** Runs a program in a process group of its own, and leaves nothing of that group behind. */
export async function runProvider(run: ProviderRun): Promise<ProviderOutput> {
  run.signal.throwIfAborted();
  const output = await runGuarded(run).catch((error) => {
    throw new UserError(`it could not be started: ${causeOf(error)}`);
  });
  run.signal.throwIfAborted();
  if (isTooLong(output)) throw new UserError(`it printed more than ${LONGEST_OUTPUT / 1024} KiB`);
  return output;
}

/** Not execa, which would add a megabyte to the watcher and two milliseconds to each title. */
async function runGuarded(run: ProviderRun): Promise<ProviderOutput> {
  const inherited = Object.entries(run.env).filter(([name]) => !tiesToPane(name));
  const args = ['-c', GUARDED, run.folderIsTemporary ? run.folder : '', run.program, ...run.args];
  const child = spawn('/bin/sh', args, {
    cwd: run.folder,
    env: { ...Object.fromEntries(inherited), PWD: run.folder, ALERA_TITLES_PROVIDER: '1' },
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    detached: true,
  });
  const endGroup = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };
  const abandon = (): void => {
    endGroup();
    // A process that left the group could hold these open for good.
    for (const stream of child.stdio) stream?.destroy();
  };
  const output = { stdout: '', stderr: '' };
  const hasFailed = (): boolean => run.failureNotice?.test(output.stderr) ?? false;
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]?.setEncoding('utf8').on('data', (chunk: string) => {
      output[name] += chunk;
      if (isTooLong(output)) abandon();
      else if (name === 'stderr' && hasFailed()) endGroup();
    });
  }
  // A program need not read its input.
  child.stdin?.on('error', () => undefined).end(run.input);
  child.once('exit', endGroup);
  run.signal.addEventListener('abort', abandon);
  const [exitCode] = await once(child, 'close').finally(() => run.signal.removeEventListener('abort', abandon));
  return { ...output, exitCode: exitCode ?? (hasFailed() ? 1 : undefined) };
}

function isTooLong({ stdout, stderr }: Pick<ProviderOutput, 'stdout' | 'stderr'>): boolean {
  return Math.max(stdout.length, stderr.length) > LONGEST_OUTPUT;
}

/** Whether the variable would make a provider act as, or report to, the pane that it came from. */
function tiesToPane(name: string): boolean {
  return (
    /^(ALERA_TITLES_|NODE_CHANNEL_|OLDPWD$)/.test(name) ||
    isMultiplexerVariable(name) ||
    agents.some(({ paneVariables }) => paneVariables?.test(name))
  );
}
