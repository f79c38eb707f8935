import type { Environment } from './environment.ts';

export interface ProcessIdentity {
  pid: number;
  /** Tells this process from a later one with the same pid. */
  started: string;
}

export interface ProcessInfo extends ProcessIdentity {
  parent: number;
  /** The leader of its job. */
  group: number;
  /** The leader of the job that has this process's terminal now. */
  foreground: number;
  /** A device path; empty without a controlling terminal. */
  tty: string;
  /** The `ps` route cannot see where arguments end, so it splits all but the program's path at spaces. */
  argv: string[];
}

/** Each answer is undefined for a process that has ended or cannot be read. */
export interface ProcessTable {
  /**
   * Without `/proc`, the watcher's answers notice only that a process has ended. Before it asks about new processes or
   * about the foreground, it calls this, to know all that happened up to `since` (by default, now). False if that
   * failed; the earlier knowledge then stays.
   */
  refresh(since?: number): Promise<boolean>;
  inspect(pid: number): ProcessInfo | undefined;
  isRunning(process: ProcessIdentity): boolean;
  environment(pid: number): Environment | undefined;
  executable(pid: number): string | undefined;
  /** Every process of a job that has its terminal now. */
  inForeground(): ProcessInfo[];
}

/** One system call, but blind to zombies and reused pids; `isRunning` is not. */
export function pidExists(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export function hasTerminalNow(info: ProcessInfo | undefined): info is ProcessInfo {
  return info !== undefined && info.tty !== '' && info.group === info.foreground;
}
