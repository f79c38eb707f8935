import { agentNamed } from '../../agents/index.ts';
import { ByProcess } from '../../system/by-process.ts';
import type { Environment } from '../../system/environment.ts';
import { findProgram } from '../../system/find-program.ts';
import { launchEnvironments, plainLaunches } from '../../system/lent-environments.ts';
import type { ProcessIdentity, ProcessInfo } from '../../system/process-table.ts';
import { ancestorsOf, processes } from '../../system/processes.ts';
import { commandWithEnvironment } from '../../system/ps-table.ts';
import { hasProc } from '../../system/system-root.ts';
import { isShell, programPathOf } from '../../text/command-line.ts';

const startedWithCredential = new ByProcess<boolean>();

/** The environment of an agent's process. Undefined unless all that may choose its account is known exactly. */
export function exactEnvironment(agent: string, pid: number, cwd: string): Environment | undefined {
  const env = processes.environment(pid);
  const process = processes.inspect(pid);
  if (hasProc || !env || !process) return env;
  const lineage = [process, ...ancestorsOf(process)];
  const shell = lineage.map((each) => launchEnvironments.get(each)).find(Boolean);
  const { hiddenCredential, withholdsFromHooks } = agentNamed(agent) ?? {};
  const mayHide = hiddenCredential && (shell?.[hiddenCredential] || startedWithCredential.get(process) !== false);
  return mayHide || withholdsFromHooks?.(env, { shell, cwd }) ? inheritedFromShell(agent, lineage) : env;
}

/**
 * Finds out whether the process was started with the credential that its hooks never see. `ps -E` cannot give a value
 * exactly, so a mention of the name only ever keeps the agent from being asked.
 */
export async function lookForHiddenCredential(agent: string, process: ProcessIdentity): Promise<void> {
  const name = agentNamed(agent)?.hiddenCredential;
  if (hasProc || !name || startedWithCredential.get(process) !== undefined) return;
  const listing = await commandWithEnvironment(process);
  startedWithCredential.dropEnded();
  if (listing !== undefined) startedWithCredential.set(process, new RegExp(` ${name}=\\S`).test(listing));
}

/** The shell's environment is the agent's if its bare name was typed, and no script or shim has come between. */
function inheritedFromShell(agent: string, lineage: ProcessInfo[]): Environment | undefined {
  const index = lineage.findIndex((each) => plainLaunches.get(each));
  const [launch, started] = [plainLaunches.get(lineage[index]), lineage[index - 1]];
  if (!launch || !started || isShell(started.argv) || !agentNamed(agent)?.commands.includes(launch.program))
    return undefined;
  const isDirect = [launch.program, findProgram(launch.program, launch.env)].includes(programPathOf(started.argv));
  return isDirect ? launch.env : undefined;
}
