import { readlinkSync, statSync } from 'node:fs';
import type { ProcessInfo } from './process-table.ts';
import { ancestorsOf, processes } from './processes.ts';
import { PROC } from './system-root.ts';

/** The Linux namespaces that change what a watcher can see or reach, each as `/proc` names it: `pid:[4026531836]`. */
export type Namespaces = Record<'pid' | 'user' | 'mnt' | 'net', string>;

/** The kernel gives the machine's first pid and user namespaces these fixed numbers. */
const FIRST = { pid: 'pid:[4026531836]', user: 'user:[4026531837]' };

/** Undefined on systems without `/proc`, and for a process that we may not inspect. */
export function namespacesOf(pid: number | 'self'): Namespaces | undefined {
  const read = (kind: string): string => readlinkSync(`${PROC}/${pid}/ns/${kind}`);
  try {
    return { pid: read('pid'), user: read('user'), mnt: read('mnt'), net: read('net') };
  } catch {
    return undefined;
  }
}

export function areSame(a: Namespaces | undefined, b: Namespaces | undefined): boolean {
  return a?.pid === b?.pid && a?.user === b?.user && a?.mnt === b?.mnt && a?.net === b?.net;
}

/**
 * Whether this process runs in a sandbox, where a watcher could not serve the user's other panes. `usual` holds the
 * namespaces of the last watcher or `setup`. Other ones do not prove a sandbox, as a restart of WSL or of a container
 * renews them all. With no evidence either way, the answer is undefined.
 */
export function isSandboxed(usual: Namespaces | undefined): boolean | undefined {
  const own = namespacesOf('self');
  if (!own) return usual !== undefined;
  if (areSame(own, usual)) return false;
  const seesForeignPids = readlinkSync(`${PROC}/self`) !== String(process.pid);
  const kinds = ['pid', 'user'] as const;
  if (seesForeignPids || kinds.some((kind) => usual?.[kind] === FIRST[kind] && own[kind] !== FIRST[kind])) return true;

  // A sandbox that was entered from a terminal has a border between this process and the one that made the terminal.
  const callers = callersOnTerminal();
  if (callers.length > 0) {
    return callers.some(({ pid, parent }) => parent === 0 || (isOurs(pid) && !areSame(namespacesOf(pid), own)));
  }
  return !usual || kinds.every((kind) => own[kind] === FIRST[kind]) ? false : undefined;
}

/** From the nearest process that has a terminal, as hooks may have none, up to the first process of its pane. */
function callersOnTerminal(): ProcessInfo[] {
  const self = processes.inspect(process.pid);
  const callers: ProcessInfo[] = [];
  for (const caller of self ? [self, ...ancestorsOf(self)] : []) {
    if (caller.tty) callers.push(caller);
    else if (callers.length > 0) break;
  }
  return callers;
}

/** The namespaces of another user's process, such as `login`, are hidden from us and so say nothing. */
function isOurs(pid: number): boolean {
  return statSync(`${PROC}/${pid}/stat`, { throwIfNoEntry: false })?.uid === process.geteuid?.();
}
