import { agentNamed } from '../../agents/index.ts';
import type { Environment } from '../../system/environment.ts';
import { findProgram } from '../../system/find-program.ts';
import { launchEnvironments, plainLaunches } from '../../system/lent-environments.ts';
import type { ProcessIdentity, ProcessInfo } from '../../system/process-table.ts';
import { ancestorsOf, processes } from '../../system/processes.ts';
import { roughVariablesOf } from '../../system/ps-table.ts';
import { hasProc } from '../../system/system-root.ts';
import { isShell, programPathOf } from '../../text/command-line.ts';

/** The environment of an agent's process. Undefined unless all that may choose its account is known exactly. */
export async function exactEnvironment(agent: string, pid: number, cwd: string): Promise<Environment | undefined> {
  const env = processes.environment(pid);
  const process = processes.inspect(pid);
  if (hasProc || !env || !process) return env;

  // Without `/proc`, `env` is what a hook got, and some agents give their hooks less than they have themselves.
  const lineage = [process, ...ancestorsOf(process)];
  const isHiding = (variables: RegExp): Promise<boolean | undefined> => hasMoreThan(env, variables, process, lineage);
  const isIncomplete = await agentNamed(agent)?.withholdsFromHooks?.(env, { cwd, isHiding });
  return isIncomplete ? inheritedFromShell(agent, lineage) : env;
}

/** Whether the process may have one of these variables although its hook had not. Undefined where nothing shows it. */
async function hasMoreThan(
  hookEnv: Environment,
  variables: RegExp,
  process: ProcessIdentity,
  lineage: ProcessInfo[],
): Promise<boolean | undefined> {
  const isMissing = (name: string): boolean => variables.test(name) && hookEnv[name] === undefined;
  const shell = lineage.map((each) => launchEnvironments.get(each)).find(Boolean) ?? {};
  if (Object.keys(shell).some((name) => shell[name] && isMissing(name))) return true;
  const shown = await roughVariablesOf(process);
  if (!shown || Object.keys(shown).some(isMissing)) return true;
  // `ps` shows no variables at all of a restricted program, or of one that has changed its process title.
  return shown.PATH ? false : undefined;
}

/** The shell's environment is the agent's if its bare name was typed, and no script or shim has come between. */
function inheritedFromShell(agent: string, lineage: ProcessInfo[]): Environment | undefined {
  const index = lineage.findIndex((each) => plainLaunches.get(each));
  const launch = plainLaunches.get(lineage[index]);
  const started = lineage[launch?.inPlace ? index : index - 1];
  if (!launch || !started || isShell(started.argv) || !agentNamed(agent)?.commands.includes(launch.program))
    return undefined;
  const isDirect = [launch.program, findProgram(launch.program, launch.env)].includes(programPathOf(started.argv));
  return isDirect ? launch.env : undefined;
}
