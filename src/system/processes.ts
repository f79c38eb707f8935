import type { Environment } from './environment.ts';
import { eventVariables, launchEnvironments } from './lent-environments.ts';
import { procTable } from './proc-table.ts';
import type { ProcessIdentity, ProcessInfo, ProcessTable } from './process-table.ts';
import { PsTable } from './ps-table.ts';
import { hasProc } from './system-root.ts';

export { pidExists } from './process-table.ts';

export const processes: ProcessTable = hasProc ? procTable : new PsTable();

export function isRunning(process: ProcessIdentity): boolean {
  return processes.isRunning(process);
}

/** The best that is known of the variables by which a process finds its files. Never use it to choose an account. */
export function locatingVariables(pid: number): Environment | undefined {
  const info = processes.inspect(pid);
  return processes.environment(pid) ?? eventVariables.get(info) ?? launchEnvironments.get(info);
}

/** Parents, nearest first. */
export function* ancestorsOf(child: ProcessInfo): Generator<ProcessInfo> {
  let parent = child.parent > 0 ? processes.inspect(child.parent) : undefined;
  while (parent) {
    yield parent;
    parent = parent.parent > 0 ? processes.inspect(parent.parent) : undefined;
  }
}

/** Whether `ancestor` started this process, directly or through others on the same terminal. */
export function descendsOnTerminal(child: ProcessInfo, ancestor: number): boolean {
  for (const { pid, tty } of ancestorsOf(child)) {
    if (pid === ancestor) return true;
    if (tty !== child.tty) break;
  }
  return false;
}
