import { accountVariablesIn, withoutSkipping } from '../../agents/shared/account.ts';
import { firstOption, optionValues } from '../../agents/shared/arguments.ts';
import { launchNoteIn } from '../../agents/shared/launch-note.ts';
import type { Agent } from '../../agents/types.ts';
import type { AgentProcess } from '../../conversation/types.ts';
import { ByProcess } from '../../system/by-process.ts';
import type { ProcessInfo } from '../../system/process-table.ts';
import { ancestorsOf, isRunning, processes } from '../../system/processes.ts';
import { roughVariablesOf } from '../../system/ps-table.ts';
import { hasProc } from '../../system/system-root.ts';
import { isShell, programOf } from '../../text/command-line.ts';
import type { Account } from '../store/history-store.ts';

/** Without `/proc`: by process, the hashes of the account variables that `ps` shows for it. */
const routesShownByPs = new ByProcess<Account['route']>();

/**
 * Without `/proc` an agent's variables come from its hooks, and some agents keep their keys from those. `ps -E` shows
 * them, though it cannot tell where a value ends. A value that is misread only makes a resume show the command.
 */
export async function lookForWithheldVariables(agent: Agent | undefined, running: AgentProcess): Promise<void> {
  if (hasProc || !agent?.resume || !agent.withholdsFromHooks) return;
  const env = processes.environment(running.pid);
  if (!env || routesShownByPs.get(running)) return;
  const shown = await roughVariablesOf(running);
  if (!shown) return;
  routesShownByPs.dropEnded();
  routesShownByPs.set(running, accountVariablesIn({ ...shown, ...env }, agent.resume).route);
}

/** What must be the same at a resume for the conversation to keep its account. Undefined where that cannot be read. */
export function accountOf({ resume, commands }: Agent, running: AgentProcess): Account | undefined {
  const own = processes.inspect(running.pid);
  if (!resume || own?.started !== running.started) return undefined;
  const job = jobOf(own);
  // Some agents start themselves again with more variables, which no shell would have.
  const { pid, argv } = job.findLast((each) => !isShell(each.argv) && commands.includes(programOf(each.argv))) ?? own;
  // Without `/proc` only a process that runs hooks hands its variables over, which for a client is its shared server.
  const server = running.route?.server && isRunning(running.route.server) ? running.route.server.pid : own.pid;
  const env = processes.environment(pid) ?? processes.environment(own.pid) ?? processes.environment(server);
  if (!env) return undefined;
  const command = commands.find((each) => each === programOf(argv)) ?? commands[0];

  // A profile sets its own variables and options again. Its note is also inherited by whatever its agent starts.
  const note = launchNoteIn(env);
  if (note && job.some((each) => each.pid === note.pid)) {
    const { name, commandHash, folders, route } = note;
    const skippedPermissions = withoutSkipping(argv.join(' '), resume) !== argv.join(' ');
    return { command, options: [], folders, route, profile: { name, commandHash, skippedPermissions } };
  }
  const { keptOptions = [], routeOptions = [] } = resume;
  // Without `/proc` a prompt on the command line is split into words, so only a plain name counts as a value.
  const kept = (name: string): string[] => optionValues(argv, name).filter((value) => /^\w[\w.-]{0,63}$/.test(value));
  const { folders, route } = accountVariablesIn({ ...env, PWD: running.startedIn || running.cwd }, resume);
  return {
    command,
    options: keptOptions.flatMap((name) => kept(name).flatMap((value) => [name, value])),
    folders,
    route: { ...routesShownByPs.get(running), ...route },
    routeOption: routeOptions.find((name) => firstOption(argv, name) ?? optionValues(argv, name)[0]),
  };
}

/** The process and its ancestors in the same job, nearest first. */
function jobOf(process: ProcessInfo): ProcessInfo[] {
  const job = [process];
  for (const ancestor of ancestorsOf(process)) {
    if (ancestor.group !== process.group) break;
    job.push(ancestor);
  }
  return job;
}
