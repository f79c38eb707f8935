import { execa } from 'execa';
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
  const inherited = Object.entries(run.env).filter(([name]) => !tiesToPane(name));
  const child = execa('/bin/sh', ['-c', GUARDED, run.folderIsTemporary ? run.folder : '', run.program, ...run.args], {
    cwd: run.folder,
    env: { ...Object.fromEntries(inherited), PWD: run.folder, ALERA_TITLES_PROVIDER: '1' },
    extendEnv: false,
    input: run.input,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    detached: true,
    maxBuffer: LONGEST_OUTPUT,
    reject: false,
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
  child.once('exit', endGroup);
  for (const stream of [child.stdout, child.stderr]) {
    // execa closes a stream that passes `maxBuffer`, but a program may ignore that and run on.
    stream?.once('close', () => stream.readableEnded || abandon());
  }
  let complaints = '';
  const hasFailed = (): boolean => run.failureNotice?.test(complaints) ?? false;
  child.stderr?.on('data', (chunk) => {
    complaints += chunk;
    if (hasFailed()) endGroup();
  });
  run.signal.addEventListener('abort', abandon);
  const result = await child;
  run.signal.removeEventListener('abort', abandon);

  run.signal.throwIfAborted();
  if (result.isMaxBuffer) throw new UserError(`it printed more than ${LONGEST_OUTPUT / 1024} KiB`);
  if (child.pid === undefined) throw new UserError(`it could not be started: ${causeOf(result)}`);
  return {
    exitCode: result.exitCode ?? (hasFailed() ? 1 : undefined),
    stdout: String(result.stdout),
    stderr: String(result.stderr),
  };
}

/** Whether the variable would make a provider act as, or report to, the pane that it came from. */
function tiesToPane(name: string): boolean {
  return (
    /^(ALERA_TITLES_|NODE_CHANNEL_|OLDPWD$)/.test(name) ||
    isMultiplexerVariable(name) ||
    agents.some(({ paneVariables }) => paneVariables?.test(name))
  );
}
