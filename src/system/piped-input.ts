import { spawnSync } from 'node:child_process';
import { existsSync, readlinkSync, statSync } from 'node:fs';

const REMEMBERED_MS = 60_000;
const askedLsof = new Map<number, { input: string | undefined; at: number }>();

/** Whether the process was started as in `a | b` or `b <file`. */
export function hasPipedInput(pid: number, inputOf = existsSync('/proc/self/fd') ? inputByProc : inputByLsof): boolean {
  const input = inputOf(pid);
  if (input === undefined) return false;
  // A pipe or a socket has no path.
  return !input.startsWith('/') || statSync(input, { throwIfNoEntry: false })?.isFile() === true;
}

export function inputByProc(pid: number): string | undefined {
  try {
    return readlinkSync(`/proc/${pid}/fd/0`);
  } catch {
    return undefined;
  }
}

/** `ps` cannot tell. As `lsof` is slow, a turn's many hooks share one answer. */
export function inputByLsof(pid: number): string | undefined {
  for (const [other, { at }] of askedLsof) if (Date.now() - at > REMEMBERED_MS) askedLsof.delete(other);
  if (!askedLsof.has(pid)) {
    const options = { encoding: 'utf8', env: { PATH: '/usr/sbin:/usr/bin' }, timeout: 2000 } as const;
    const { stdout } = spawnSync('lsof', ['-nPw', '-a', '-p', String(pid), '-d', '0', '-Fn'], options);
    askedLsof.set(pid, { input: /^n(.*)/m.exec(stdout ?? '')?.[1], at: Date.now() });
  }
  return askedLsof.get(pid)?.input;
}
