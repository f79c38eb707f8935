import { readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { lazy } from '../text/lazy.ts';
import { namespacesOf } from './namespaces.ts';
import { pseudoTerminal } from './proc-table.ts';
import type { ProcessInfo } from './process-table.ts';
import { processes } from './processes.ts';
import { hasProc, PROC } from './system-root.ts';

/** Looks into Linux sandboxes from outside. A system without `/proc` has none of them. */

const KEPT_PIDS = 100;
const TICK_MS = 10;
/** Our own start, from which other starts are reckoned, is known only this exactly. */
const START_SLACK_MS = 1000;
/** The kernel's own file systems, which hold no settings and no programs. */
const KERNEL_MOUNT = /^\/(proc|sys|dev)(\/|$)/;

const ownTerminals = lazy(() => statSync('/dev/pts').dev);

/** By namespace and inner pid, so that only a process's first event costs a search. */
const outerPids = new Map<string, number>();

/** The process that had this pid, at that time, in another pid namespace. */
export function processInSandbox(namespace: string, innerPid: number, at: number): ProcessInfo | undefined {
  const key = `${namespace} ${innerPid}`;
  const isIt = (pid: number | undefined): boolean =>
    orUndefined(() => readlinkSync(`${PROC}/${pid}/ns/pid`)) === namespace && innerPidOf(pid) === innerPid;
  const known = outerPids.get(key);
  const pid = isIt(known) ? known : allPids().find(isIt);
  if (pid === undefined) return undefined;
  if (outerPids.size >= KEPT_PIDS) outerPids.clear();
  outerPids.set(key, pid);
  const found = processes.inspect(pid);
  return found && !beganAfter(found, at) ? found : undefined;
}

/** Whether its terminal was made inside a sandbox. Those are numbered from 0 again, and so have our terminals' names. */
export function hasSandboxTerminal({ pid, tty }: ProcessInfo): boolean {
  if (!hasProc) return false;
  return [0, 1, 2].some((descriptor) =>
    orUndefined(() => {
      // One look answers both questions, as the process may redirect the descriptor at any moment.
      const { rdev, dev } = statSync(`${PROC}/${pid}/fd/${descriptor}`);
      return pseudoTerminal(rdev) === tty && dev !== ownTerminals();
    }),
  );
}

/** Whether a path or an address may lead somewhere else for this process than for us, or give it fewer rights. */
export function seesAnotherSystem(pid: number): boolean {
  const [own, other] = [namespacesOf('self'), namespacesOf(pid)];
  if (!own) return false;
  if (own.net !== other?.net) return true;
  return own.mnt !== other.mnt && mountsOf(pid) !== mountsOf('self');
}

/** A new sandbox gets the namespace number and the pids of one that has ended, whose events may still be waiting. */
function beganAfter(other: ProcessInfo, at: number): boolean {
  const self = at < performance.timeOrigin ? processes.inspect(process.pid) : undefined;
  const ticksOf = ({ started }: ProcessInfo): number => Number(started.split(':')[1]);
  return (
    self !== undefined && performance.timeOrigin + (ticksOf(other) - ticksOf(self)) * TICK_MS > at + START_SLACK_MS
  );
}

function allPids(): number[] {
  return (orUndefined(() => readdirSync(PROC)) ?? []).map(Number).filter(Boolean);
}

function innerPidOf(pid: number | undefined): number {
  const status = orUndefined(() => readFileSync(`${PROC}/${pid}/status`, 'utf8')) ?? '';
  return Number(/^NSpid:.*\s(\d+)$/m.exec(status)?.[1]);
}

/** For each mount: its device, the folder of that device, where it is mounted, and whether it can be written. */
function mountsOf(pid: number | 'self'): string {
  const table = orUndefined(() => readFileSync(`${PROC}/${pid}/mountinfo`, 'utf8')) ?? '';
  const mounts = table.split('\n').flatMap((line) => {
    const [, , device, root, place, options = ''] = line.split(' ');
    return place && !KERNEL_MOUNT.test(place) ? `${device} ${root} ${place} ${options.slice(0, 2)}` : [];
  });
  return mounts.toSorted().join('\n');
}

/** A process may end, or belong to another user. */
function orUndefined<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
