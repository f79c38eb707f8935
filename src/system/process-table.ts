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
  /** The `ps` route cannot see where arguments end, so it splits at spaces. */
  argv: string[];
}

/** Each answer is undefined for a process that has ended or cannot be read. */
export interface ProcessTable {
  inspect(pid: number): ProcessInfo | undefined;
  environment(pid: number): Environment | undefined;
  executable(pid: number): string | undefined;
  /** Every process of a job that has its terminal now. */
  inForeground(): ProcessInfo[];
}

export function hasTerminalNow(info: ProcessInfo | undefined): info is ProcessInfo {
  return info !== undefined && info.tty !== '' && info.group === info.foreground;
}
