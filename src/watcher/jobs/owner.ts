import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { AgentProcess } from '../../conversation/types.ts';
import type { Owner } from '../../generation/types.ts';
import type { Environment } from '../../system/environment.ts';
import { isRunning, processes } from '../../system/processes.ts';
import { workingFolderOf } from '../../system/working-folder.ts';
import type { Pane } from '../panes/pane.ts';

/** The agent of a pane, as a provider needs it. Its environment is read now, and is held only for the job. */
export function ownerOf(pane: Pane): Owner | undefined {
  const { agentProcess, naming } = pane;
  if (!agentProcess || !naming.current) return undefined;
  const { pid, started, cwd, id, transcript, route } = agentProcess;
  const process = processes.inspect(pid);
  const caller = route?.server ?? agentProcess;
  const env = process?.started === started && isRunning(caller) ? processes.environment(caller.pid) : undefined;
  const startFolders = (): string[] => startFoldersOf(agentProcess, route?.server ? processes.environment(pid) : env);
  return {
    agent: naming.current.agent,
    session:
      process && env?.PATH ? { pid, argv: process.argv, env, cwd, startFolders, id, transcript, route } : undefined,
    reportedTitle: () => pane.live.nativeTitle,
  };
}

/**
 * The system keeps a process's environment as it was at its start, so its `PWD` does not move with the agent. But only
 * a shell is sure to set `PWD`. Where it is not the folder that the agent reports, every other sign counts as well.
 */
function startFoldersOf({ pid, cwd, startedIn }: AgentProcess, env: Environment | undefined): string[] {
  const witnessed = realFolders(env?.PWD, startedIn);
  const hasStayed = witnessed.every((folder) => folder === realFolders(cwd)[0]);
  return hasStayed ? witnessed : [...witnessed, ...realFolders(workingFolderOf(pid))];
}

function realFolders(...folders: (string | undefined)[]): string[] {
  return folders.flatMap((folder) => (folder && isAbsolute(folder) && existsSync(folder) ? realpathSync(folder) : []));
}
