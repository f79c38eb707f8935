import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { agentNamed } from '../../agents/index.ts';
import type { AgentProcess } from '../../conversation/types.ts';
import type { Owner } from '../../generation/types.ts';
import type { Environment } from '../../system/environment.ts';
import { launchEnvironments, lentEnvironments } from '../../system/lent-environments.ts';
import { lookAtOpenFiles, workingFolderOf } from '../../system/open-files.ts';
import type { ProcessIdentity } from '../../system/process-table.ts';
import { ancestorsOf, isRunning, locatingVariables, pidExists, processes } from '../../system/processes.ts';
import { seesAnotherSystem } from '../../system/sandboxes.ts';
import { hasProc } from '../../system/system-root.ts';
import { isShell } from '../../text/command-line.ts';
import { terminalTitleOf } from '../panes/output.ts';
import type { Pane } from '../panes/pane.ts';
import { exactEnvironment } from './environment.ts';

/** The agent of a pane, as a provider needs it. Its environment is only ever held in memory. */
export async function ownerOf(pane: Pane): Promise<Owner | undefined> {
  const { agentProcess, naming } = pane;
  if (!agentProcess || !naming.current) return undefined;
  const { pid, started, cwd, id, transcript, route } = agentProcess;
  const { agent } = naming.current;
  if (agentProcess.far) return { agent, place: 'far', reportedTitle: () => pane.live.nativeTitle };
  if (isInSandbox(agentProcess)) {
    return { agent, place: 'sandbox', reportedTitle: () => pane.live.nativeTitle ?? nameInTerminalTitle(pane, agent) };
  }

  if (!hasProc && !hasStayed(agentProcess)) await lookAtOpenFiles(...processesInStartFolder(agentProcess));
  const process = processes.inspect(pid);
  const caller = modelCallerOf(agentProcess);
  const isAlive = process?.started === started && isRunning(caller);
  const env = isAlive ? await exactEnvironment(agent, caller.pid, cwd) : undefined;
  const startFolders = (): string[] => startFoldersOf(agentProcess);
  const facts = process && { pid, argv: process.argv, cwd, startFolders, id, transcript, route };
  const session = facts && env?.PATH ? { ...facts, env } : undefined;
  // The agent's own title is in its files, which can be found without its whole environment.
  const recordedTitle = (): string | undefined =>
    facts && agentNamed(agent)?.nativeTitle?.({ ...facts, env: locatingVariables(pid) ?? {} });
  return { agent, session, reportedTitle: () => pane.live.nativeTitle ?? (session ? undefined : recordedTitle()) };
}

/** What is known of a local agent's variables without running a program. Never use it to choose an account. */
export function knownVariablesOf({ agentProcess }: Pane): Environment | undefined {
  if (!agentProcess || agentProcess.far || isInSandbox(agentProcess)) return undefined;
  const caller = modelCallerOf(agentProcess);
  return isRunning(caller) ? processes.environment(caller.pid) : undefined;
}

/** For a provider that the user has named, where the agent's own environment is not known or does not suffice. */
export function environmentFor(pane: Pane | undefined, lentByClient: Environment | undefined): Environment {
  const agent = pane?.agentProcess ?? undefined;
  return lentByClient ?? (lentEnvironments.get(agent) ? undefined : launchEnvironments.get(agent)) ?? process.env;
}

/** The process that talks to the model: the agent's shared server, or else the agent itself. */
function modelCallerOf(agent: AgentProcess): ProcessIdentity {
  return agent.route?.server ?? agent;
}

/** A sandboxed agent's PATH and variables may name files that it has written for us to run outside the sandbox. */
function isInSandbox(agent: AgentProcess): boolean {
  return [agent, modelCallerOf(agent)].some(({ pid }) => pidExists(pid) && seesAnotherSystem(pid));
}

/** Where the agent may have moved, every sign of its first folder counts. */
function startFoldersOf(agent: AgentProcess): string[] {
  if (hasStayed(agent)) return firstFolders(agent);
  const present = realFolders(...processesInStartFolder(agent).map(workingFolderOf));
  return present.length > 0 || hasProc || agent.startedIn ? [...firstFolders(agent), ...present] : [];
}

function nameInTerminalTitle(pane: Pane, agent: string): string | undefined {
  return agentNamed(agent)?.titleShape?.read(terminalTitleOf(pane))?.name;
}

/**
 * `/proc` has the environment as it was at the start, so its `PWD` does not move with the agent, though only a shell is
 * sure to set it. A hook's `PWD` does move, and alone proves nothing.
 */
function hasStayed(agent: AgentProcess): boolean {
  const [present] = realFolders(agent.cwd);
  return (hasProc || agent.startedIn !== undefined) && firstFolders(agent).every((folder) => folder === present);
}

function firstFolders({ pid, startedIn }: AgentProcess): string[] {
  return realFolders(processes.environment(pid)?.PWD, startedIn);
}

/** The processes whose present folder may be the agent's first. The shell that started it stands in for `PWD`. */
function processesInStartFolder({ pid }: AgentProcess): number[] {
  const agent = hasProc ? undefined : processes.inspect(pid);
  const shell = agent && [...ancestorsOf(agent)].find(({ tty, argv }) => tty === agent.tty && isShell(argv));
  return shell ? [pid, shell.pid] : [pid];
}

function realFolders(...folders: (string | undefined)[]): string[] {
  return folders.flatMap((folder) => (folder && isAbsolute(folder) && existsSync(folder) ? realpathSync(folder) : []));
}
