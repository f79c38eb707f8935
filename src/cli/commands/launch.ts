import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { agentNamed } from '../../agents/index.ts';
import { accountVariablesIn, shortHash } from '../../agents/shared/account.ts';
import { asVariable } from '../../agents/shared/launch-note.ts';
import { causeOf, errorCode, UserError } from '../../errors.ts';
import { isInPane } from '../../multiplexers/catalog.ts';
import { commandLineOf, resumeLineOf, type CommandLine } from '../../profiles/command-line.ts';
import { instructionsFor } from '../../profiles/instructions.ts';
import { readSettings } from '../../settings/read.ts';
import type { Profile } from '../../settings/schema.ts';
import { refreshManagedFiles } from '../../setup/managed/scripts.ts';
import type { Environment } from '../../system/environment.ts';
import { managedPaths } from '../../system/paths.ts';

export async function launch(name: string, words: string[], { resume }: { resume?: string }): Promise<void> {
  const profile = profileNamed(name);
  const prompt = words.join(' ');
  const instructions = instructionsFor(profile, process.cwd());
  const line = resume ? resumeLineOf(profile, resume, instructions) : commandLineOf(profile, prompt, instructions);
  const inPane = isInPane(process.env);
  const { hook } = managedPaths();
  if (inPane && !existsSync(hook)) refreshManagedFiles();

  // The terminal sends these to the agent as well, which decides what they mean.
  for (const signal of ['SIGINT', 'SIGQUIT']) process.on(signal, () => undefined);
  const agent = start(line, noteFor(name, profile, line.agent));
  for (const signal of ['SIGTERM', 'SIGHUP'] as const) process.on(signal, () => agent.kill(signal));
  // A bare command gets our own environment, which the hook hands over where there is no `/proc`.
  const payload = { prompt, plain: line.script.startsWith(`exec ${line.agent} `), inPlace: true };
  if (inPane) spawnSync(hook, [line.agent, 'launch', String(agent.pid)], { input: JSON.stringify(payload) });

  const [code, signal] = (await once(agent, 'exit')) as [number | null, NodeJS.Signals];
  process.exitCode = code ?? 128 + constants.signals[signal];
}

function profileNamed(name: string): Profile {
  const { profiles } = readSettings();
  const profile = Object.hasOwn(profiles, name) ? profiles[name] : undefined;
  if (profile) return profile;
  const names = Object.keys(profiles).join(', ');
  // Not quoted back, since it may be a prompt that was typed without a profile.
  throw new UserError(
    names
      ? `there is no such profile; the profiles are ${names}`
      : `there are no profiles; add one with: alera-titles config set profiles '{"review": {"command": "claude"}}'`,
  );
}

/** The variable that lets the conversation be resumed with this profile. */
function noteFor(name: string, { command }: Profile, agent: string): Environment {
  const resume = agentNamed(agent)?.resume;
  if (!resume) return {};
  return asVariable({
    pid: process.pid,
    name,
    commandHash: shortHash(command),
    ...accountVariablesIn(process.env, resume),
  });
}

function start({ script, args, input }: CommandLine, variables: Environment): ChildProcess {
  try {
    const agent = spawn('/bin/sh', ['-c', script, 'alera-titles', ...args], {
      stdio: [input ? 'pipe' : 'inherit', 'inherit', 'inherit'],
      env: { ...process.env, ...variables },
    });
    agent.stdin?.on('error', () => undefined).end(input);
    return agent;
  } catch (error) {
    const cause =
      errorCode(error) === 'E2BIG' ? 'the prompt and instructions are too long for a command line' : causeOf(error);
    throw new UserError(`cannot start the agent: ${cause}`);
  }
}
