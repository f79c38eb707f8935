import { accountVariablesIn, withoutSkipping } from '../../agents/shared/account.ts';
import { firstOption, optionValues } from '../../agents/shared/arguments.ts';
import { launchNoteIn } from '../../agents/shared/launch-note.ts';
import type { Agent } from '../../agents/types.ts';
import type { ProcessIdentity, ProcessInfo } from '../../system/process-table.ts';
import { ancestorsOf, processes } from '../../system/processes.ts';
import { isShell, programOf } from '../../text/command-line.ts';
import type { Account } from '../store/history-store.ts';

/** What must be the same at a resume for the conversation to keep its account. Undefined where that cannot be read. */
export function accountOf({ resume, commands }: Agent, running: ProcessIdentity): Account | undefined {
  const own = processes.inspect(running.pid);
  if (!resume || own?.started !== running.started) return undefined;
  const job = jobOf(own);
  // Some agents start themselves again with more variables, which no shell would have.
  const { pid, argv } = job.findLast((each) => !isShell(each.argv) && commands.includes(programOf(each.argv))) ?? own;
  const env = processes.environment(pid) ?? processes.environment(own.pid);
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
  return {
    command,
    options: keptOptions.flatMap((name) => kept(name).flatMap((value) => [name, value])),
    ...accountVariablesIn(env, resume),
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
