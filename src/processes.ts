import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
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

let bootId: string | undefined;

export const procTable: ProcessTable = {
  inspect(pid) {
    const stat = readProc(`${pid}/stat`);
    // The name in brackets may itself hold brackets and spaces.
    const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (!fields || fields[0] === 'Z') return undefined;
    bootId ??= readProc('sys/kernel/random/boot_id')?.slice(0, 8) ?? '';
    return {
      pid,
      started: `${bootId}:${fields[19]}`,
      parent: Number(fields[1]),
      group: Number(fields[2]),
      foreground: Number(fields[5]),
      tty: pseudoTerminal(Number(fields[4])),
      argv: (readProc(`${pid}/cmdline`) ?? '').replace(/\0+$/, '').split('\0'),
    };
  },
  environment: (pid) => parseAssignments(readProc(`${pid}/environ`)?.split('\0')),
  executable(pid) {
    try {
      const path = readlinkSync(`/proc/${pid}/exe`);
      // After a package upgrade only the link still reaches the old program.
      return existsSync(path) ? path : `/proc/${pid}/exe`;
    } catch {
      return undefined;
    }
  },
  inForeground: () =>
    readdirSync('/proc')
      .map((name) => (/^\d/.test(name) ? procTable.inspect(Number(name)) : undefined))
      .filter(hasTerminalNow),
};

const PS_COLUMNS = ['pid', 'ppid', 'pgid', 'tpgid', 'state', 'tty', 'lstart', 'args'];

export const psTable: ProcessTable = {
  inspect: (pid) => parsePsRow(ps(['-p', String(pid)], PS_COLUMNS) ?? ''),
  environment(pid) {
    const command = ps(['-p', String(pid)], ['args']);
    const withEnvironment = ps([process.platform === 'darwin' ? '-E' : 'e', '-p', String(pid)], ['args']);
    if (command === undefined) return undefined;
    return parseAssignments(withEnvironment?.slice(command.length).split(/ (?=[A-Za-z_]\w*=)/));
  },
  executable(pid) {
    const command = ps(['-p', String(pid)], ['comm']);
    return command?.startsWith('/') ? command : undefined;
  },
  inForeground: () => (ps(['-A'], PS_COLUMNS) ?? '').split('\n').map(parsePsRow).filter(hasTerminalNow),
};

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

function readProc(path: string): string | undefined {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return undefined;
  }
}

function ps(selection: string[], columns: string[]): string | undefined {
  const args = [...selection, '-ww', ...columns.flatMap((column) => ['-o', `${column}=`])];
  const env = { PATH: '/bin:/usr/bin', LC_TIME: 'C', LC_CTYPE: 'C.UTF-8', TZ: 'UTC' };
  return (
    spawnSync('ps', args, { encoding: 'utf8', env, timeout: 2000, maxBuffer: Infinity }).stdout?.trim() || undefined
  );
}

function parsePsRow(row: string): ProcessInfo | undefined {
  const [pid, parent, group, foreground, state, tty, ...rest] = row.trim().split(/\s+/);
  if (!tty || state?.startsWith('Z')) return undefined;
  return {
    pid: Number(pid),
    started: rest.slice(0, 5).join(' '),
    parent: Number(parent),
    group: Number(group),
    foreground: Number(foreground),
    tty: tty.startsWith('?') ? '' : `/dev/${tty}`,
    argv: rest.slice(5),
  };
}

function hasTerminalNow(info: ProcessInfo | undefined): info is ProcessInfo {
  return info !== undefined && info.tty !== '' && info.group === info.foreground;
}

/** Panes are always pseudo-terminals, whose devices have the major numbers 136 to 143. */
function pseudoTerminal(device: number): string {
  const major = (device >> 8) & 0xfff;
  const minor = (device & 0xff) | ((device >>> 12) & 0xfff00);
  return major >= 136 && major <= 143 ? `/dev/pts/${(major - 136) * 256 + minor}` : '';
}

export function parseAssignments(assignments: readonly string[] = []): Environment | undefined {
  const pairs = assignments.flatMap((assignment) => {
    const equals = assignment.indexOf('=');
    return equals > 0 ? [[assignment.slice(0, equals), assignment.slice(equals + 1)] as const] : [];
  });
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}
