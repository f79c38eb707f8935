import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { agentNamed } from '../../agents/index.ts';
import type { AgentProcess } from '../../conversation/types.ts';
import type { Owner } from '../../generation/types.ts';
import type { Environment } from '../../system/environment.ts';
import { launchEnvironments, lentEnvironments } from '../../system/lent-environments.ts';
import { lookAtOpenFiles, workingFolderOf } from '../../system/open-files.ts';
import { ancestorsOf, isRunning, locatingVariables, pidExists, processes } from '../../system/processes.ts';
import { seesAnotherSystem } from '../../system/sandboxes.ts';
import { hasProc } from '../../system/system-root.ts';
import { isShell } from '../../text/command-line.ts';
import { terminalTitleOf } from '../panes/output.ts';
import type { Pane } from '../panes/pane.ts';
import { exactEnvironment, lookForHiddenCredential } from './environment.ts';

/** The agent of a pane, as a provider needs it. Its environment is only ever held in memory. */
export function ownerOf(pane: Pane): Owner | undefined {
  const { agentProcess, naming } = pane;
  if (!agentProcess || !naming.current) return undefined;
  const { pid, started, cwd, id, transcript, route } = agentProcess;
  const { agent } = naming.current;
  const process = processes.inspect(pid);
  const caller = route?.server ?? agentProcess;
  if (agentProcess.far) return { agent, place: 'far', reportedTitle: () => pane.live.nativeTitle };
  // Its PATH and variables name files that may be others here, and that it may have written for us to run outside.
  if ([pid, caller.pid].some((each) => pidExists(each) && seesAnotherSystem(each))) {
    return { agent, place: 'sandbox', reportedTitle: () => pane.live.nativeTitle ?? nameInTerminalTitle(pane, agent) };
  }
  const env = process?.started === started && isRunning(caller) ? exactEnvironment(agent, caller.pid, cwd) : undefined;
  const startFolders = (): string[] => startFoldersOf(agentProcess);
  const facts = process && { pid, argv: process.argv, cwd, startFolders, id, transcript, route };
  const session = facts && env?.PATH ? { ...facts, env } : undefined;
  // The agent's own title is in its files, which can be found without its whole environment.
  const recordedTitle = (): string | undefined =>
    facts && agentNamed(agent)?.nativeTitle?.({ ...facts, env: locatingVariables(pid) ?? {} });
  return { agent, session, reportedTitle: () => pane.live.nativeTitle ?? (session ? undefined : recordedTitle()) };
}

/** The pane's agent, once all is known that its route may depend on. */
export async function ownerToAsk(pane: Pane): Promise<Owner | undefined> {
  const agent = pane.agentProcess;
  if (agent && !hasProc && !hasStayed(agent)) await lookAtOpenFiles(...witnessesOf(agent));
  if (agent && pane.naming.current)
    await lookForHiddenCredential(pane.naming.current.agent, agent.route?.server ?? agent);
  return ownerOf(pane);
}

/** For a provider that the user has named, where the agent's own environment is not known or does not suffice. */
export function environmentFor(pane: Pane | undefined, lentByClient: Environment | undefined): Environment {
  const agent = pane?.agentProcess ?? undefined;
  return lentByClient ?? (lentEnvironments.get(agent) ? undefined : launchEnvironments.get(agent)) ?? process.env;
}

/** Where the agent may have moved, every sign of its first folder counts. */
function startFoldersOf(agent: AgentProcess): string[] {
  if (hasStayed(agent)) return firstFolders(agent);
  const present = realFolders(...witnessesOf(agent).map(workingFolderOf));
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
function witnessesOf({ pid }: AgentProcess): number[] {
  const agent = hasProc ? undefined : processes.inspect(pid);
  const shell = agent && [...ancestorsOf(agent)].find(({ tty, argv }) => tty === agent.tty && isShell(argv));
  return shell ? [pid, shell.pid] : [pid];
}

function realFolders(...folders: (string | undefined)[]): string[] {
  return folders.flatMap((folder) => (folder && isAbsolute(folder) && existsSync(folder) ? realpathSync(folder) : []));
}
