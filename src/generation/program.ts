import { basename, dirname, isAbsolute, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import {
  WORK_FOLDER,
  type Agent,
  type AgentSession,
  type OneShot,
  type OneShotRequest,
  type ServerCall,
} from '../agents/types.ts';
import { UserError } from '../errors.ts';
import type { Environment } from '../system/environment.ts';
import { findProgram } from '../system/find-program.ts';
import { makePrivateFolder } from '../system/paths.ts';
import { isShell, programPathOf } from '../text/command-line.ts';
import { replyOf } from './failure.ts';
import { answerOf, post } from './post.ts';
import { runProvider, type ProviderRun } from './run.ts';
import { sendAtMostTwice, type Attempt, type Sendable } from './second-try.ts';
import { inWorkFolder } from './work-folder.ts';

export async function askAgent(agent: Agent, request: OneShotRequest, attempt: Attempt): Promise<string> {
  const toOwnModel = (): Sendable => prepare(agent, { ...request, wantsOwnModel: true }, attempt.signal);
  return sendAtMostTwice(prepare(agent, request, attempt.signal), attempt, toOwnModel);
}

function prepare(agent: Agent, request: OneShotRequest, signal: AbortSignal): Sendable {
  const call = agent.serverCall?.(request);
  if (call) return { model: call.model, send: () => askServer(call, signal) };
  const onPath = agent.commands.map((command) => findProgram(command, request.env)).find(Boolean);
  const program = onPath ?? (request.session && startedAs(agent, request.session));
  if (!program) throw new UserError(`"${agent.commands[0]}" was not found on the PATH`);
  if (!agent.oneShot) throw new UserError('it cannot answer without saving the chat');
  const shot = agent.oneShot(request);
  const env = { ...request.env, ...shot.env };
  return {
    model: shot.model,
    retriesItself: shot.retriesItself,
    send: () => runShot(agent, shot, { program, env, signal }),
  };
}

async function askServer(call: ServerCall, signal: AbortSignal): Promise<string> {
  return call.replyIn(answerOf(await post(call, call.body, signal))) ?? '';
}

function runShot(agent: Agent, shot: OneShot, how: Pick<ProviderRun, 'program' | 'env' | 'signal'>): Promise<string> {
  return inWorkFolder(shot.fixedFolder ? agent.name : undefined, async (folder) => {
    for (const [name, content] of Object.entries(shot.files ?? {})) {
      makePrivateFolder(dirname(join(folder, name)));
      // The write is atomic because another run may be reading the files of a fixed folder.
      writeFileAtomic.sync(join(folder, name), content, { mode: 0o600, fsync: false });
    }
    const run = {
      ...how,
      input: shot.input,
      folder,
      folderIsTemporary: !shot.fixedFolder,
      failureNotice: shot.retryNotice,
    };
    for (const args of shot.commandLines) {
      const output = await runProvider({ ...run, args: args.map((arg) => arg.replace(WORK_FOLDER, () => folder)) });
      const complaint = output.stderr.replaceAll(shot.input.trim(), '');
      if (output.exitCode === 0 || !shot.rejectedArguments?.test(complaint)) return replyOf(output, shot.input);
    }
    throw new UserError(shot.whenRejected ?? 'this version rejects the options that keep a title request safe');
  });
}

/** An agent that was started by an alias or a full path need not be on its own PATH. */
function startedAs(agent: Agent, { argv, startFolders }: AgentSession): string | undefined {
  const path = isShell(argv) ? '' : programPathOf(argv);
  if (!path.includes('/') || !agent.commands.includes(basename(path))) return undefined;
  if (isAbsolute(path)) return path;
  const [folder, ...others] = new Set(startFolders());
  return folder && others.length === 0 ? join(folder, path) : undefined;
}

/** The command line is the user's own, so a shell reads it. The request only ever travels on stdin. */
export async function askCommand(
  command: string,
  input: string,
  env: Environment,
  signal: AbortSignal,
): Promise<string> {
  if (!command.trim()) throw new UserError('no command is set; run `alera-titles config set command "…"`');
  return inWorkFolder(undefined, async (folder) => {
    const run = { program: '/bin/sh', args: ['-c', command], input, env, folder, folderIsTemporary: true, signal };
    return replyOf(await runProvider(run), input);
  });
}
