import { existsSync } from 'node:fs';
import { procTable } from './proc-table.ts';
import type { ProcessIdentity, ProcessInfo, ProcessTable } from './process-table.ts';
import { psTable } from './ps-table.ts';

export const processes: ProcessTable = existsSync('/proc/self/stat') ? procTable : psTable;

/** One system call, but blind to zombies and reused pids; `isRunning` is not. */
export function pidExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export function isRunning({ pid, started }: ProcessIdentity): boolean {
  return processes.inspect(pid)?.started === started;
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
